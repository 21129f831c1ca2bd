"""Finds new partners for a round, and tells whether they leave new ones for the rounds after it."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, islice
from random import Random

from tournaments.pairing.history import Meeting
from tournaments.pairing.individual.lineup import SEATS, Lineup, Table, due_to_rest, opponents_at, ways_to_rest
from tournaments.pairing.lookahead import is_full, plan_rounds
from tournaments.pairing.matching import cheapest_round

RESTS_TRIED = 60


def choose_resting(lineup: Lineup) -> list[int]:
    """Picks those who are due to rest, unless only another even choice lets all the others have a new partner."""
    due = due_to_rest(lineup.rests)
    if not due or has_room(lineup, 1):
        return due
    ways = islice(ways_to_rest(lineup.rests), RESTS_TRIED)
    return next((resting for resting in ways if not lineup.repeats(newest_partners(lineup, resting))), due)


def has_room(lineup: Lineup, rounds: int) -> bool:
    """Tells whether all are sure of a new partner for `rounds` rounds, whatever is done in them.

    They are if each has half of the seated players left to partner in the last (Dirac's theorem).
    """
    seated = len(lineup.places) // SEATS * SEATS
    partners = Counter(place for pair in lineup.partnered for place in pair)
    return seated - max(partners.values(), default=0) - rounds >= seated // 2


def newest_partners(lineup: Lineup, resting: Sequence[int]) -> list[Meeting]:
    """Finds, exactly, the pairs that repeat least, then have the fewest clubmates, then stand closest."""
    clubmates = len(lineup.places) ** 3
    repeat = clubmates * len(lineup.places)
    prices = {
        (one, other): lineup.partnered[one, other] * repeat
        + lineup.are_clubmates(one, other) * clubmates
        + (other - one) ** 2
        for one, other in combinations(lineup.without(resting), 2)
    }
    return cheapest_round(prices)


def face_off(pairs: Sequence[Meeting], price: Callable[[Table], int]) -> list[Table]:
    """Puts the pairs two to a table at the least total price."""
    pairs = sorted(pairs)
    prices = {(one, other): price((pairs[one], pairs[other])) for one, other in combinations(range(len(pairs)), 2)}
    return [(pairs[one], pairs[other]) for one, other in cheapest_round(prices)]


def face_off_evenly(pairs: Sequence[Meeting], opposed: Counter[Meeting]) -> list[Table]:
    """Puts the pairs two to a table so that those who have opposed each other most do not do so again."""
    return face_off(pairs, lambda table: sum(opposed.get(both, 0) ** 2 for both in opponents_at(table)))


class Outlook:
    """Plans the partners of the rounds ahead. It takes it that players go on resting in their present order."""

    def __init__(self, lineup: Lineup, resting: Sequence[int], chance: Random) -> None:
        self.lineup = lineup
        self.resting = resting
        self.chance = chance
        self.open = lineup.open_pairs()
        # A rest is planned as a partnership with one of the empty chairs, which come after the last place.
        self.chairs = range(len(lineup.places), len(lineup.places) + len(resting))

    def leaves_a_way(self, pairs: Sequence[Meeting], rounds: int) -> bool:
        """Tells whether `rounds` rounds of new partners were found, the first of which has these pairs."""
        taken = set(pairs)
        left = [pair for pair in self.open if pair not in taken]
        return taken.issubset(self.open) and bool(self._plan([*left, *self._later_rests(rounds - 1)], rounds - 1))

    def ways_to_begin(self, rounds: int) -> list[list[Meeting]]:
        """Finds some choices of pairs for this round with which `rounds` rounds can have new partners."""
        if not self.resting:
            return self._plan(self.open, rounds)
        plan = self._plan(
            [*self.open, *zip(self.resting, self.chairs, strict=True), *self._later_rests(rounds - 1)], rounds
        )
        seated = ([pair for pair in pairs if pair[1] not in self.chairs] for pairs in plan)
        return [pairs for pairs in seated if not any(place in self.resting for pair in pairs for place in pair)]

    def _later_rests(self, rounds: int) -> list[Meeting]:
        rests = [count + (place in self.resting) for place, count in enumerate(self.lineup.rests)]
        later = []
        for _round in range(rounds):
            for place, chair in zip(due_to_rest(rests), self.chairs, strict=True):
                rests[place] += 1
                later.append((place, chair))
        return later

    def _plan(self, pairs: Sequence[Meeting], rounds: int) -> list[list[Meeting]]:
        """Returns the rounds, or nothing if they could not all be filled."""
        choices = Counter(place for pair in pairs for place in pair)
        if any(choices[place] < rounds for place in range(self.chairs.stop)):
            return []
        plan = plan_rounds(self.chairs.stop, pairs, rounds, self.chance)
        return plan if is_full(plan, self.chairs.stop) else []
