"""Which pairs meet at which table: within a match, and across the hall."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.refusals import Refusal
from tournaments.pairing.history import Pairing


@dataclass(frozen=True)
class SeatedGame:
    """All four count from 1."""

    rotation: int
    home_pair: int
    away_pair: int
    table: int


@dataclass(frozen=True)
class SeatedMatch:
    """A bye has no table and no sitting. `pin_broken` says that the away team is pinned too, and has to move."""

    pairing: Pairing
    first_table: int | None = None
    sitting: int | None = None
    pin_broken: bool = False


def games_of_match(pairs: int, rotations: int, first_table: int = 1) -> tuple[SeatedGame, ...]:
    """Home pairs keep their table; away pairs move up one after each game."""
    return tuple(
        SeatedGame(rotation, home_pair, (home_pair - rotation) % pairs + 1, first_table + home_pair - 1)
        for rotation in range(1, rotations + 1)
        for home_pair in range(1, pairs + 1)
    )


def seat_round(
    pairings: Sequence[Pairing], pairs: int, *, tables: int | None = None, pins: Mapping[int, int] | None = None
) -> tuple[SeatedMatch, ...]:
    """Gives each match a run of `pairs` tables and a sitting, in the order of `pairings`.

    `tables` is how many the hall has, if it is short of them. `pins` holds the table of each team that cannot move;
    such a team is made the home team, so store the pairings that come back.
    """
    pins = pins or {}
    seated = [SeatedMatch(_pinned_at_home(pairing, pins)) for pairing in pairings]
    waiting = [index for index, pairing in enumerate(pairings) if pairing.away is not None]
    pinned = {index: pins[seated[index].pairing.home] for index in waiting if seated[index].pairing.home in pins}
    _check_hall(pairs, tables, list(pinned.values()))
    one_sitting_would_do = tables is None or len(waiting) * pairs <= tables
    sitting = 0
    while waiting:
        sitting += 1
        runs = _pinned_runs(pinned, pairs, tables)
        pinned = {index: table for index, table in pinned.items() if index not in runs}
        if pinned and one_sitting_would_do:
            message = _("The match of the team pinned to table %(table)d would share tables with another pinned match.")
            raise Refusal(message % {"table": min(pinned.values())}, code="pins_clash", field="pins")
        unpinned = [index for index in waiting if index not in runs and index not in pinned]
        runs.update(zip(unpinned, _free_runs(sorted(runs.values()), pairs, tables), strict=False))
        for index, first_table in runs.items():
            pairing = seated[index].pairing
            seated[index] = SeatedMatch(pairing, first_table, sitting, pin_broken=pairing.away in pins)
        waiting = [index for index in waiting if index not in runs]
    return tuple(seated)


def seat_one_more(
    pairing: Pairing,
    seated: Sequence[SeatedMatch],
    pairs: int,
    *,
    tables: int | None = None,
    pins: Mapping[int, int] | None = None,
) -> SeatedMatch:
    """Finds free tables in the last sitting, or else opens another, and moves no match that is seated."""
    pins = pins or {}
    pairing = _pinned_at_home(pairing, pins)
    pinned = {0: pins[pairing.home]} if pairing.home in pins else {}
    _check_hall(pairs, tables, list(pinned.values()))
    sitting = max((match.sitting or 1 for match in seated if match.first_table), default=1)
    taken = sorted(match.first_table for match in seated if match.first_table and (match.sitting or 1) == sitting)
    at_its_pin = list(_pinned_runs(pinned, pairs, tables).values())
    for first in chain(at_its_pin, _free_runs(taken, pairs, tables)):
        if all(abs(first - other) >= pairs for other in taken):
            return SeatedMatch(pairing, first, sitting)
    return SeatedMatch(pairing, [*at_its_pin, 1][0], sitting + 1)


def _pinned_at_home(pairing: Pairing, pins: Mapping[int, int]) -> Pairing:
    if pairing.away is not None and pairing.away in pins and pairing.home not in pins:
        return replace(pairing, home=pairing.away, away=pairing.home)
    return pairing


def _check_hall(pairs: int, tables: int | None, pinned_tables: Sequence[int]) -> None:
    if tables is not None and tables < pairs:
        message = ngettext(
            "A match needs %(pairs)d table, but the number of tables is set to %(tables)d.",
            "A match needs %(pairs)d tables, but the number of tables is set to %(tables)d.",
            pairs,
        )
        raise Refusal(message % {"pairs": pairs, "tables": tables}, code="too_few_tables", field="tables")
    for table in pinned_tables:
        if table < 1 or (tables is not None and table > tables):
            message = _("A team is pinned to table %(table)d, and the hall has no such table.")
            raise Refusal(message % {"table": table}, code="no_such_table", field="pins")


def _pinned_runs(pinned: Mapping[int, int], pairs: int, tables: int | None) -> dict[int, int]:
    """The first table of as many pinned matches as fit into one sitting."""
    earliest = {}
    free = 1
    for index, table in sorted(pinned.items(), key=lambda pin: pin[1]):
        first = max(free, table - pairs + 1)
        if first <= table and (tables is None or first + pairs - 1 <= tables):
            earliest[index] = first
            free = first + pairs
    # The usual runs (1-3, 4-6...) waste no tables, and put the same home pair at the pinned table in every round.
    runs = {}
    taken = (max(pinned.values(), default=0) + pairs if tables is None else tables) + 1
    for index, first in reversed(earliest.items()):
        usual = pinned[index] - (pinned[index] - 1) % pairs
        runs[index] = taken = min(max(usual, first), taken - pairs)
    return runs


def _free_runs(taken: Sequence[int], pairs: int, tables: int | None) -> Iterator[int]:
    """The first table of each run that fits around those taken, which come in order."""
    free = 1
    for first in taken:
        yield from range(free, first - pairs + 1, pairs)
        free = first + pairs
    yield from count(free, pairs) if tables is None else range(free, tables - pairs + 2, pairs)
