"""Chooses one meaning for each line of a chat, so that the whole list costs least.

This is Viterbi's algorithm, whose state is the team that is being listed. The pass forward finds the cheapest way to
each state. The pass backward takes the best reading, and doubts a line that a close rival takes otherwise.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from files.reading.chat.line_costs import SURPRISING
from files.reading.chat.lines import ChatLine, Option
from files.reading.chat.team_costs import PricedLine, State, cost_of_ending

# A reading that costs less than this more than the best is a rival to it.
CLOSE = 2
# One that has fallen this far behind is not followed further.
HOPELESS = 10

# Each state, with what it costs more than the cheapest. Most lists repeat a few of these, so the work on them is kept.
Costs = tuple[tuple[State, float], ...]


class Choice(NamedTuple):
    option: Option
    is_doubtful: bool


class Way(NamedTuple):
    """Holds the cost of the best whole reading that takes a line in this way."""

    total: float
    before: State
    option: int
    after: State


def choose(lines: Sequence[ChatLine], options: Sequence[list[Option]], size: int | None) -> list[Choice]:
    priced = [PricedLine.of(line, lines[max(at - 1, 0)], options[at], size) for at, line in enumerate(lines)]
    so_far: list[Costs] = [((None, 0),)]
    for each in priced:
        so_far.append(_forward(each, so_far[-1]))
    state = min(so_far[-1], key=lambda last: last[1] + cost_of_ending(last[0], size))[0]
    to_come = _rebased((last, cost_of_ending(last, size)) for last, _cost in so_far[-1])
    choices = []
    for at in reversed(range(len(priced))):
        best, is_doubtful, to_come = _backward(priced[at], so_far[at], state, to_come)
        choices.append(Choice(options[at][best.option], is_doubtful))
        state = best.before
    return choices[::-1]


@lru_cache(maxsize=1024)
def _forward(line: PricedLine, so_far: Costs) -> Costs:
    reached = _rebased((after, spent + cost) for before, spent in so_far for cost, after in line.moves(before))
    return tuple((state, cost) for state, cost in reached if cost < HOPELESS)


@lru_cache(maxsize=1024)
def _backward(line: PricedLine, so_far: Costs, state: State, to_come: Costs) -> tuple[Way, bool, Costs]:
    """Returns the best way to `state`, whether it is in doubt, and what is to come from the line above."""
    spent, rest = dict(so_far), dict(to_come)
    ways = [
        Way(spent[before] + cost + rest[after], before, option, after)
        for before in spent
        for option, (cost, after) in enumerate(line.moves(before))
        if after in rest
    ]
    best = min((way for way in ways if way.after == state), key=lambda way: way.total)
    has_rival = any(way.total < best.total + CLOSE and way.option != best.option for way in ways)
    is_surprising = line.own_cost(best.before, line.options[best.option]) >= SURPRISING
    return best, has_rival or is_surprising, _rebased((way.before, way.total - spent[way.before]) for way in ways)


def _rebased(costs: Iterable[tuple[State, float]]) -> Costs:
    """Keeps each state's least cost, and counts it from that of the cheapest state."""
    least: dict[State, float] = {}
    for state, cost in costs:
        least[state] = min(cost, least.get(state, inf))
    cheapest = min(least.values())
    return tuple((state, cost - cheapest) for state, cost in least.items())
