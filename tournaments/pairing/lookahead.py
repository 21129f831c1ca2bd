"""Fits the meetings that are still open into the rounds that are left.

This is edge colouring, which has no fast exact method. A seeded walk does it: it never loses a meeting that it
has placed without placing another, and it gives up after a number of steps, so the clock has no say in the result.
"""

from collections.abc import Sequence
from random import Random

from tournaments.pairing.history import Meeting

STEPS_AT_LEAST = 2_000
STEPS_PER_MEETING = 60
SHARE_OF_SWAPS = 0.3


def plan_rounds(
    places: int, open_meetings: Sequence[Meeting], rounds: int, chance: Random, *, extra_steps: int = 0
) -> list[list[Meeting]]:
    """Rounds as full as they can be made, the fullest first. Teams are the places 0, 1, 2... of an even field."""
    plan = _Plan(places, open_meetings, rounds)
    most = min(sum(min(len(others), rounds) for others in plan.unplaced) // 2, rounds * (places // 2))
    for _step in range(STEPS_AT_LEAST + STEPS_PER_MEETING * most + extra_steps):
        if plan.placed == most:
            break
        plan.step(chance)
    planned = [[(one, other) for one, other in opponents.items() if one < other] for opponents in plan.opponents]
    return sorted((sorted(meetings) for meetings in planned), key=len, reverse=True)


def is_full(plan: Sequence[Sequence[Meeting]], places: int) -> bool:
    return all(2 * len(meetings) == places for meetings in plan)


class _Plan:
    def __init__(self, places: int, open_meetings: Sequence[Meeting], rounds: int) -> None:
        self.placed = 0
        self.opponents: list[dict[int, int]] = [{} for _round in range(rounds)]
        self.unplaced: list[list[int]] = [[] for _place in range(places)]
        for one, other in open_meetings:
            self.unplaced[one].append(other)
            self.unplaced[other].append(one)
        self.free = [set(range(rounds)) for _place in range(places)]
        self.wanting = {team for team in range(places) if self.unplaced[team]}

    def step(self, chance: Random) -> None:
        """Gives a team a match in a round that it has free, at another team's cost if need be."""
        team = chance.choice(sorted(self.wanting))
        for other in self.unplaced[team]:
            if shared := self.free[team] & self.free[other]:
                self._place(team, other, min(shared))
                return
        free = chance.choice(sorted(self.free[team]))
        other = chance.choice(self.unplaced[team])
        if chance.random() < SHARE_OF_SWAPS:
            self._swap_rounds(team, free, chance.choice(sorted(self.free[other]) or range(len(self.opponents))))
        elif chance.random() < SHARE_OF_SWAPS:
            self._swap_rounds(team, free, chance.randrange(len(self.opponents)))
        else:
            self._lift(other, self.opponents[free][other], free)
            self._place(team, other, free)

    def _swap_rounds(self, team: int, free: int, busy: int) -> None:
        """Moves the team's match from one round to its free one, and with it every match that is then in the way."""
        chain = []
        while team in self.opponents[busy]:
            other = self.opponents[busy][team]
            chain.append((team, other, busy, free))
            team, free, busy = other, busy, free
        for one, other, before, _after in chain:
            self._lift(one, other, before)
        for one, other, _before, after in chain:
            self._place(one, other, after)

    def _place(self, one: int, other: int, number: int) -> None:
        self.placed += 1
        for team, opponent in ((one, other), (other, one)):
            self.opponents[number][team] = opponent
            self.unplaced[team].remove(opponent)
            self.free[team].remove(number)
            if not (self.free[team] and self.unplaced[team]):
                self.wanting.discard(team)

    def _lift(self, one: int, other: int, number: int) -> None:
        self.placed -= 1
        for team, opponent in ((one, other), (other, one)):
            del self.opponents[number][team]
            self.unplaced[team].append(opponent)
            self.free[team].add(number)
            self.wanting.add(team)
