"""Counts whole rounds again under new terms. The counting can be done ahead, which leaves the lock only the writing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from common.long_work import with_progress
from common.prepared import update
from common.refusals import Conflict, Refusal
from gameplay.facts import Facts, with_conflicts, with_facts
from gameplay.match_facts import SETTLED
from gameplay.models import UNBEGUN_STATES, Game, Hand
from gameplay.online.following import follow_sheets
from gameplay.recount import needs_no_more, recount, stale_totals
from tournaments.choices import Confirmation
from tournaments.models import Round, Tournament

GAMES_AT_ONCE = 500
# While these stay the same, so does all that a game's totals are counted from.
MARKS = ("revision", "state", "home_points", "away_points", "disputed", "reported_by", "in_conflict")

Terms = tuple[Any, ...]
Stale = list[tuple[type[Game | Hand], int, dict[str, Any]]]


@dataclass(frozen=True)
class CountedRound:
    """Holds, for each game of a round, how it stood when it was counted and which totals are to be stored."""

    before: Terms
    after: Terms
    games: dict[int, tuple[tuple[Any, ...], Stale]]


Ahead = Mapping[int, CountedRound]


def terms_of(round: Round) -> Terms:
    """Returns the settings that the totals of a round's games depend on."""
    event = round.tournament
    of_a_sheet = round.game_rules, event.hands_after_time, event.level_at_time, event.walkover_score
    return *of_a_sheet, event.confirmation, event.stop_when_decided, event.match_by


def terms_by_round(tournament: Tournament) -> dict[int, Terms]:
    return {round.pk: terms_of(round) for round in tournament.round_set.published()}


def counted_in_memory(round: Round, *, confirming: bool = False) -> Iterator[tuple[Facts, tuple[Any, ...], Stale]]:
    """Yields each game with the totals that `round`, which need not be saved, gives it. A match's games come together.

    With `confirming`, the games that count already are taken as confirmed.
    """
    games = (
        with_facts(Game.objects.filter(match__round=round)).select_related(None).order_by("match", "rotation", "table")
    )
    matches, step = round.matches.in_bulk(), f"{_('Counting the games…')} {round}"
    for game in with_progress(games.iterator(chunk_size=GAMES_AT_ONCE), games.count(), step):
        game.match = matches[game.match_id]
        if confirming and game.state == Game.State.OFFICIAL:
            game.confirmed_at = game.confirmed_at or timezone.now()
        facts, mark = Facts.of(game), _mark(game.confirmed_at, *(getattr(game, name) for name in MARKS))
        with _blamed_on(game):
            stale = list(stale_totals(facts, facts.sheet()))
        for row, totals in stale:
            vars(row).update(totals)
        yield facts, mark, [(type(row), row.pk, totals) for row, totals in stale]


def count_ahead(rounds: Sequence[Round], before: Mapping[int, Terms], *, confirming: bool = False) -> Ahead:
    """Counts these rounds as they are to be. Call it in a snapshot, in which `before` was read too."""
    return {
        round.pk: CountedRound(
            before[round.pk],
            terms_of(round),
            {facts.game.pk: (mark, stale) for facts, mark, stale in counted_in_memory(round, confirming=confirming)},
        )
        for round in rounds
    }


def starts_confirming(stored: Tournament, wanted: Tournament) -> bool:
    """If so, games that are over stay official: their pairs have left the table."""
    return bool(stored.confirmation == Confirmation.OFF != wanted.confirmation)


def recount_round(round: Round, before: Terms, ahead: Ahead) -> None:
    """Stores the totals of the round's games. Those that have changed since `ahead` was counted are counted again."""
    games, counted = Game.objects.filter(match__round=round), ahead.get(round.pk)
    known = counted.games if counted and (counted.before, counted.after) == (before, terms_of(round)) else {}
    left = []
    for pk, *marks in list(with_conflicts(games).values_list("pk", "confirmed_at", *MARKS)):
        mark, stale = known.get(pk, ((), []))
        if mark != _mark(*marks):
            left.append(pk)
            continue
        for model, row, totals in stale:
            update(model(pk=row), totals)
    for some in _in_lots(left):
        for game in with_facts(some):
            with _blamed_on(game):
                recount(facts := Facts.of(game), facts.sheet())
    _call_off_unneeded(games.filter(deciding=False), round.tournament)
    follow_sheets(games)


def _call_off_unneeded(games: QuerySet[Game], tournament: Tournament) -> None:
    """Does for a whole round what `call_off_unneeded_games` does for a match."""
    by_match: dict[int, list[Any]] = defaultdict(list)
    moved: dict[str, list[int]] = defaultdict(list)
    for match, *game in games.values_list("match", "pk", "state", "winner", SETTLED):
        by_match[match].append(game)
    for of_match in by_match.values():
        decided = needs_no_more(tournament, [game[1:] for game in of_match])
        due = Game.State.UNNEEDED if decided else Game.State.WAITING
        moved[due] += [pk for pk, state, *_rest in of_match if state in UNBEGUN_STATES and state != due]
    for state, ids in moved.items():
        for some in _in_lots(ids):
            some.update(state=state)


def _in_lots(ids: list[int]) -> Iterator[QuerySet[Game]]:
    return (Game.objects.filter(pk__in=ids[at : at + GAMES_AT_ONCE]) for at in range(0, len(ids), GAMES_AT_ONCE))


def _mark(confirmed_at: object, *others: object) -> tuple[Any, ...]:
    return bool(confirmed_at), *others


@contextmanager
def _blamed_on(game: Game) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = _("%(game)s could not be counted in this way: %(cause)s")
        raise Conflict(message % {"game": game, "cause": refusal.message}, code="cannot_rescore") from refusal
