"""Finds what a mirror lacks, and packs it as one push.

A push brings all that the mirror already holds up to date, and adds at most one round. So the mirror is a whole
tournament after each of them, and a long event reaches it in steps that a poor connection can carry.
"""

import gzip
import json
from dataclasses import dataclass
from itertools import chain

from files.archive.parts import VERSION
from gameplay.models import Game
from publishing.mirror import allowed, public_rows
from publishing.mirror.pieces import Digests, Values, digest_of_piece, held_by_mirror
from publishing.mirror.public_rows import Pieces
from publishing.models import Mirror
from scoring.scoreboard import MOST_CHANGES_FOLLOWED
from tournaments.models import Tournament
from tournaments.snapshot import snapshot_of


@dataclass(frozen=True)
class Parcel:
    body: bytes
    unzipped_size: int
    digests: Digests
    more: bool
    # Where the tournament stood when it was read.
    revision: int
    log_mark: int


def pack(mirror: Mirror) -> Parcel:
    """It only reads, and takes no lock."""
    with snapshot_of(mirror.tournament_id) as tournament:
        held = held_by_mirror(tournament.pk)
        put, drop, more = _difference(tournament, mirror, held) if tournament.public else ({}, list(held), False)
        log_mark = tournament.log.values_list("pk", flat=True).first() or 0
    push = {"version": VERSION, "after": mirror.stamp, "put": put, "drop": drop, "more": more}
    text = json.dumps(push, separators=(",", ":")).encode()
    digests = dict.fromkeys(drop, "") | {name: digest_of_piece(values) for name, values in put.items()}
    return Parcel(gzip.compress(text, compresslevel=6), len(text), digests, more, tournament.revision, log_mark)


def _difference(tournament: Tournament, mirror: Mirror, held: Digests) -> tuple[dict[str, Values], list[str], bool]:
    """Returns the pieces to put, the names of those to drop, and whether rounds are left over."""
    rounds = list(tournament.round_set.published())
    new = [round for round in rounds if allowed.ROUND.name(round.number) not in held]
    old = [round for round in rounds if round not in new]
    matches = _only_matches_changed(tournament, mirror) if held else None
    pieces: list[Pieces]
    if matches is None:
        pieces, unseen = [public_rows.before_the_rounds(tournament), *map(public_rows.of_round, old)], set(held)
    else:
        pieces, unseen = [public_rows.of_matches([pk for pk in matches if allowed.MATCH.name(pk) in held])], set()
    put = {}
    for name, values in chain(*pieces, *map(public_rows.of_round, new[:1])):
        unseen.discard(name)
        if held.get(name) != digest_of_piece(values):
            put[name] = values
    return put, sorted(unseen), len(new) > 1


def _only_matches_changed(tournament: Tournament, mirror: Mirror) -> set[int] | None:
    """Reads the log as the scoreboard does. Returns None unless all that has happened was about games."""
    logged = list(
        tournament.log.filter(pk__gt=mirror.log_mark).values_list("game_uuid", flat=True)[:MOST_CHANGES_FOLLOWED]
    )
    changes = tournament.revision - mirror.revision
    if mirror.in_doubt or not 0 <= changes <= len(logged) < MOST_CHANGES_FOLLOWED or None in logged:
        return None
    games = Game.objects.filter(uuid__in=list(filter(None, logged)), match__round__tournament=tournament)
    matches = dict(games.values_list("uuid", "match"))
    return set(matches.values()) if len(matches) == len(set(logged)) else None
