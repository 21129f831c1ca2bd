"""How the log names the entrants of matches."""

from collections.abc import Sequence
from typing import Any

from tournaments.models import Tournament
from tournaments.pairing import Pairing


def as_logged(tournament: Tournament, pairings: Sequence[Pairing]) -> dict[str, Any]:
    """Names each match's sides as the API does by hand, but by the entrants' numbers."""
    numbers: dict[int | None, int] = dict(tournament.teams.values_list("pk", "number"))

    def side(first: int | None, partner: int | None) -> int | list[int] | None:
        return [numbers[first], numbers[partner]] if partner else numbers.get(first)

    return {"matches": [(side(each.home, each.home_partner), side(each.away, each.away_partner)) for each in pairings]}


def numbers_logged(facts: Any) -> list[int]:
    """Lists, in their order, the entrants that `as_logged` wrote into a log entry's `before` or `after`."""
    # The log of an archive can hold anything.
    return _numbers_in(facts.get("matches")) if isinstance(facts, dict) else []


def _numbers_in(logged: Any) -> list[int]:
    if isinstance(logged, list):
        return [number for each in logged for number in _numbers_in(each)]
    return [logged] if isinstance(logged, int) else []
