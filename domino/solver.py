"""The exact value and the best plays of a hand with all tiles seen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domino import faults
from domino.bonuses import banked
from domino.hand import Hand
from domino.search import BEYOND, UNPAID, Search, packed
from domino.seats import SEATS
from domino.stakes import Stakes
from domino.tiles import mask_of

DEFAULT_BUDGET = 3_000_000

# Given a goal, answers a floor under a play's value if that reaches the goal, and else a ceiling over it.
_Test = Callable[[int], int]


@dataclass(frozen=True, slots=True)
class Solution:
    best: tuple[str, ...]
    """Every play that reaches the value."""
    value: int
    """The whole hand's score with the best play by all four: home's less away's."""

    def to_json(self) -> dict[str, Any]:
        return {"best": list(self.best), "value": self.value}


def solve(hand: Hand, budget: int = DEFAULT_BUDGET) -> Solution:
    """Raises `TooLarge` in place of looking at more than `budget` positions."""
    if hand.result:
        raise faults.nothing_to_solve()
    search = Search(Stakes(hand.rules, hand.number, hand.opener), budget)
    sign = -1 if hand.turn % 2 else 1
    tests = {play: _test_of(hand, play, sign, search) for play in hand.legal}
    # Asking "can it reach this much?" prunes far more than asking "how much?", and each answer narrows the range.
    at_most = dict.fromkeys(tests, BEYOND)
    reached, leader, goal = -BEYOND, hand.legal[0], 1
    while reached < max(at_most.values()):
        for play in sorted(tests, key=lambda play: play != leader):
            if at_most[play] >= goal:
                found = tests[play](goal)
                if found >= goal:
                    reached, leader = found, play
                    break
                at_most[play] = found
        goal = max(at_most.values()) if reached == -BEYOND else reached + 1
    best = [play for play in tests if play == leader or (at_most[play] >= reached and tests[play](reached) >= reached)]
    return Solution(tuple(best), sign * reached)


def _test_of(before: Hand, play: str, sign: int, search: Search) -> _Test:
    hand = before.copy()
    hand.play(play)
    if hand.result:
        value = sign * (hand.result.score[0] - hand.result.score[1])
        return lambda _: value
    assert hand.ends is not None
    for_home, unpaid = banked(hand.rules, hand.opener, hand.plays, hand.first_pass_paid)
    earned = sign * for_home
    own, following, partner, previous = (mask_of(hand.tiles((hand.turn + step) % 4)) for step in SEATS)
    position = own, following, partner, previous, packed(*hand.ends), hand.turn % 2 + UNPAID * unpaid
    if hand.turn % 2 == before.turn % 2:
        return lambda goal: earned + search.test(*position, goal - earned)
    return lambda goal: earned - search.test(*position, earned + 1 - goal)
