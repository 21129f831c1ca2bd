"""Checks a match's sheet against its result in games, and lets a whole sheet take that result's place."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict
from gameplay.match_facts import log_match
from gameplay.models import FINISHED_STATES, Game, MatchResult, Sides
from gameplay.recount import stops_early
from tournaments.actors import Actor
from tournaments.changes import action
from tournaments.models import Match

REPLACED = action("match.result_replaced", gettext_lazy("Result in games replaced by the full sheet"))


class SheetSoFar(NamedTuple):
    """Holds the state and the winner of each of a match's games."""

    games: list[tuple[str, str]]

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(list(match.games.filter(deciding=False).values_list("state", "winner")))

    def won(self, states: Iterable[str] = FINISHED_STATES) -> tuple[int, int]:
        winners = [winner for state, winner in self.games if state in states]
        return winners.count(Sides.HOME), winners.count(Sides.AWAY)

    def can_end(self, result: Sequence[int]) -> bool:
        """Says whether the games that are left could bring the sheet to this result."""
        lacking = [due - won for due, won in zip(result, self.won(), strict=True)]
        return min(lacking) >= 0 and sum(lacking) <= sum(state not in FINISHED_STATES for state, _winner in self.games)

    def is_whole(self, result: Sequence[int], match: Match) -> bool:
        """Says whether the match is over by its official games alone, and with this result."""
        is_over = all(state == Game.State.OFFICIAL for state, _winner in self.games)
        is_over = is_over or stops_early(match.round.tournament, self.games)
        return is_over and self.won([Game.State.OFFICIAL]) == tuple(result)


def check_against_result(match: Match, by: Actor, *, has_new_score: bool) -> None:
    """Follows a change to the sheet of a match that has a result in games. Taking a score off is never refused."""
    result, sheet = MatchResult.objects.current().filter(match=match).first(), SheetSoFar.of(match)
    if result is None:
        return
    if has_new_score and not sheet.can_end(result.games):
        message = _(
            "%(match)s was given as %(result)s in games, and a sheet that stands at %(home)s–%(away)s cannot end so. "
            "Check the sheet. If it is right, the result in games must be corrected or removed first."
        )
        home, away = sheet.won()
        facts = {"match": match, "result": result, "home": home, "away": away}
        raise Conflict(message % facts, code="differs_from_result")
    if sheet.is_whole(result.games, match):
        result.retire(by)
        log_match(match, by, REPLACED, before={"games": result.games})
