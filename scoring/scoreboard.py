"""All that the public may know of a tournament at one revision, kept in memory and shared by every page.

Most changes are a hand. The log tells when that is all that happened, and then only those matches are read again.
What a scoreboard holds is shared between threads, so it is for reading only.
"""

import threading
import time
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from common.memo import Memo
from common.prepared import prepared
from gameplay.models import OPEN_STATES, UNFINISHED_STATES, Game
from scoring import ranking
from scoring.loading import plain_game, results_of
from scoring.programme import Programme
from tournaments.models import LogEntry, Round, Team, Tournament
from tournaments.snapshot import once

# A server may have a hundred events on at once. The scoreboard of one that nobody has looked at for a while is let go.
TOURNAMENTS_KEPT = 256
UNSEEN_SECONDS = 600
TABLES_KEPT = 200
# After more changes than this it is as quick to read everything.
MOST_CHANGES_FOLLOWED = 300
RECENT_SECONDS = 0.2
# Kinds of log entry that change nothing on a scoreboard.
NOT_SHOWN = ("alert.", "clock.")


class GameRow(NamedTuple):
    """Reads like a `Game`, and is many times quicker to load."""

    id: int
    match_id: int
    rotation: int
    table: int
    home_pair: int
    away_pair: int
    deciding: bool
    state: str
    home_points: int
    away_points: int
    winner: str
    absent: str
    disputed: bool
    seat_0_id: int | None
    seat_1_id: int | None
    seat_2_id: int | None
    seat_3_id: int | None
    changed_at: datetime | None

    @property
    def pk(self) -> int:
        return self.id

    def get_state_display(self) -> str:
        return str(Game.State(self.state).label)


Games = dict[int, tuple[GameRow, ...]]


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.programme = Programme(tournament)
        # Two memos: one for this revision, and one that lasts until an official result or the programme changes.
        self.once = Memo(TABLES_KEPT)
        self.official = Memo(TABLES_KEPT)
        self.official_revision = tournament.revision
        self.checked_at = time.monotonic()
        self.games_followed = False

    @cached_property
    def results(self) -> ranking.Results:
        return results_of(self.tournament)

    @cached_property
    def games(self) -> Games:
        """Returns the published games by match."""
        games = Game.objects.filter(match__round__in=self.tournament.round_set.published())
        return _by_match(games.values_list(*GameRow._fields))

    @property
    def teams(self) -> dict[int, Team]:
        return self.programme.teams

    @property
    def current_round(self) -> Round | None:
        """Returns the round in play. It moves on when a round's date comes, though the revision stays the same."""
        now, dates = timezone.now(), self.programme.round_dates

        def work_out() -> int | None:
            return ranking.round_in_play(dates, self._to_play(), now, league=self.tournament.ranks_by_match_points)

        come = sum(date <= now for date in dates.values() if date)
        return self.programme.rounds.get(self.once("round in play", work_out, come) or 0)

    def _to_play(self) -> Iterator[ranking.MatchToPlay]:
        for match in self.programme.matches.values():
            if not match.postponed and any(game.state in UNFINISHED_STATES for game in self.games.get(match.pk, ())):
                yield ranking.MatchToPlay(match.round.number, match.starts_at or match.round.starts_at)

    @property
    def walkovers_ahead(self) -> set[int]:
        """Returns the matches won by a walkover that does not count yet."""
        return self.official("walkovers ahead", lambda: ranking.walkovers_ahead(self.results))

    def is_open(self, match: int) -> bool:
        return self.programme.memo(
            ("open", match),
            lambda: any(game.state in OPEN_STATES for game in self.games.get(match, ())),
            self.games.get(match),
        )

    def after_games(self, tournament: Tournament, changed: Games) -> "Scoreboard":
        """Returns the next scoreboard, in which nothing differs but the games of these matches."""
        board = Scoreboard(tournament)
        board.programme = self.programme
        if "games" in vars(self):
            board.games, board.games_followed = self.games | changed, True
        # Games that were loaded on demand may be newer than what was worked out before, so they prove nothing.
        if self.games_followed and all(
            _settled(changed[match]) == _settled(self.games.get(match, ())) for match in changed
        ):
            board.official, board.official_revision = self.official, self.official_revision
        if "results" in vars(self):
            matches = [
                replace(match, games=plain_games(changed[match.id])) if match.id in changed else match
                for match in self.results.matches
            ]
            board.results = replace(self.results, matches=matches)
        return board


def plain_games(games: Iterable[Any]) -> list[ranking.Game]:
    return [plain_game(game) for game in games if game.state != Game.State.UNNEEDED]


def _settled(games: Iterable[GameRow]) -> list[GameRow | int]:
    """Returns the settled games whole, and only the ids of those that are still open."""
    return [game.id if game.state in OPEN_STATES else game for game in games]


def _by_match(rows: Iterable[tuple[Any, ...]]) -> Games:
    found = defaultdict(list)
    for row in rows:
        game = GameRow(*row)
        found[game.match_id].append(game)
    return {match: tuple(rows) for match, rows in found.items()}


_kept: OrderedDict[int, tuple[Scoreboard, int]] = OrderedDict()
_keeping = threading.Lock()


def scoreboard_of(tournament: Tournament) -> Scoreboard:
    """Returns the scoreboard as the database has it now, however long ago `tournament` was read."""
    # A transaction may roll back, and its revision would then be used again for something else.
    board = None if connection.in_atomic_block else _checked(tournament.pk)
    return board or once(("scoreboard", tournament.pk), lambda: Scoreboard(tournament))


def recent_scoreboard(tournament_id: int) -> Scoreboard | None:
    """Lets many live renders share one look at the database. Returns None if the tournament has been deleted."""
    if connection.in_atomic_block:
        tournament = Tournament.objects.filter(pk=tournament_id).first()
        return Scoreboard(tournament) if tournament else None
    kept = _kept.get(tournament_id)
    if kept and time.monotonic() - kept[0].checked_at < RECENT_SECONDS:
        return kept[0]
    return _checked(tournament_id)


def _checked(tournament_id: int) -> Scoreboard | None:
    with _keeping:
        tournament = next(iter(_with_last_entry(tournament_id)), None)
        if tournament is None:
            _kept.pop(tournament_id, None)
            return None
        now = tournament.last_entry or 0
        board, then = _kept.get(tournament_id, (None, 0))
        if board is None or board.tournament.uuid != tournament.uuid:
            board = Scoreboard(tournament)
        elif board.tournament.revision != tournament.revision:
            board = _followed(board, tournament, _logged(tournament_id, then, now))
        board.checked_at = time.monotonic()
        _kept[tournament_id] = board, now
        _kept.move_to_end(tournament_id)
        while len(_kept) > TOURNAMENTS_KEPT or _longest_unseen().checked_at < board.checked_at - UNSEEN_SECONDS:
            _kept.popitem(last=False)
        return board


def _longest_unseen() -> Scoreboard:
    return next(iter(_kept.values()))[0]


def _followed(board: Scoreboard, tournament: Tournament, logged: list[tuple[str, UUID | None]]) -> Scoreboard:
    games = {game for action, game in logged if not action.startswith(NOT_SHOWN)}
    changes = tournament.revision - board.tournament.revision
    if not 0 < changes <= len(logged) < MOST_CHANGES_FOLLOWED or None in games:
        return Scoreboard(tournament)
    matches = dict(_matches_of(tournament.pk, [game for game in games if game]))
    if len(matches) < len(games):
        return Scoreboard(tournament)
    return board.after_games(tournament, _by_match(_games_of(list(set(matches.values())))))


@prepared
def _with_last_entry(tournament_id: int) -> QuerySet[Any]:
    """Reads the revision and the end of the log in one statement, so that they belong together."""
    last_entry = Subquery(LogEntry.objects.filter(tournament=OuterRef("pk")).order_by("-id").values("id")[:1])
    return Tournament.objects.annotate(last_entry=last_entry).filter(pk=tournament_id).order_by()


@prepared
def _logged(tournament_id: int, after: int, until: int) -> QuerySet[LogEntry, Any]:
    entries = LogEntry.objects.filter(tournament=tournament_id, pk__gt=after, pk__lte=until)
    return entries.values_list("action", "game_uuid")[:MOST_CHANGES_FOLLOWED]


@prepared
def _matches_of(tournament_id: int, games: list[UUID]) -> QuerySet[Game, Any]:
    # An imported copy of the tournament has games with the same uuids.
    return Game.objects.filter(uuid__in=games, match__round__tournament=tournament_id).values_list("uuid", "match")


@prepared
def _games_of(matches: list[int]) -> QuerySet[Game, Any]:
    return Game.objects.filter(match__in=matches).values_list(*GameRow._fields)
