"""Searches for the seatings that stay closest to the ranking.

Splitting a field into the best fours has no fast exact method. This search fills the tables from the top down, and
after each keeps only the most promising sets of players still waiting, so its time grows in step with the field.
A set of players is an integer with a bit for each.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush, nsmallest
from itertools import combinations
from math import comb

from tournaments.pairing.history import Meeting
from tournaments.pairing.individual.lineup import SEATS, Lineup, Table

# Each price is more than a whole round can spend on all those before it.
TOP_TWO_TOGETHER, OPPONENT_AGAIN, OTHER_PARTNERS, SPAN, CLUBMATES, PARTNER_AGAIN = (1 << 32 * aim for aim in range(6))
# How many tables ahead are counted in judging who has been left waiting.
HORIZON = 3


@dataclass(frozen=True)
class Effort:
    # How many sets of waiting players are kept after each table.
    kept: int
    # Among how many others the highest waiting player's table is sought.
    reach: int


QUICK = Effort(kept=8, reach=6)
# With up to twelve players this leaves nothing out.
THOROUGH = Effort(kept=165, reach=11)


class Search:
    """Its players are those seated, counted from 0, so that one who rests leaves no gap."""

    def __init__(self, lineup: Lineup, seated: Sequence[int], clubs: Sequence[Hashable]) -> None:
        self.lineup = lineup
        self.seated = seated
        self.index = {place: index for index, place in enumerate(seated)}
        self.everybody = (1 << len(seated)) - 1
        members: dict[Hashable, int] = defaultdict(int)
        for index, place in enumerate(seated):
            members[clubs[place]] |= 1 << index
        self.club_of = [members[clubs[place]] if clubs[place] else 1 << index for index, place in enumerate(seated)]
        self.clubs = [club for name, club in members.items() if name]
        self.least_prices: dict[int, int] = {}

    def price(self, table: Table) -> int:
        players = sum(1 << self.index[place] for pair in table for place in pair)
        return next(price for price, each in self._splits(players) if each == table)

    def has_needless_fault(self, tables: Sequence[Table]) -> bool:
        """Tells whether a partner repeats, or more clubmates meet than the sizes of the clubs force."""
        forced = _forced_clubmates(self.everybody, self.clubs, len(tables))
        return sum(map(self.price, tables)) // CLUBMATES > forced

    def seatings(self, effort: Effort) -> Iterator[list[Table]]:
        """Yields the seatings that the search finds, the cheapest first."""
        steps = [{self.everybody: 0}]
        for tables_left in range(len(self.seated) // SEATS, 0, -1):
            steps.append(self._seat_one_more(steps[-1], tables_left, effort))
        # Back from the last table. Each step knows the least that the tables above it cost.
        queue: list[tuple[int, int, int, int, list[Table]]] = [(0, len(steps) - 1, 0, 0, [])]
        while queue:
            _total, step, waiting, below, tables = heappop(queue)
            if not step:
                yield tables
                continue
            for before, above in steps[step - 1].items():
                if before & waiting == waiting and before & -before & ~waiting:
                    for price, table in self._splits(before ^ waiting):
                        heappush(queue, (above + price + below, step - 1, before, price + below, [table, *tables]))

    def _seat_one_more(self, step: dict[int, int], tables_left: int, effort: Effort) -> dict[int, int]:
        """Maps each set of players who may be left waiting to the least price of the tables so far."""
        anybody = 0
        for waiting in step:
            anybody |= waiting
        crowded = [club for club in self.clubs if (club & anybody).bit_count() >= tables_left]
        after: dict[int, int] = {}
        for waiting, so_far in step.items():
            first = waiting & -waiting
            for second, third, fourth in combinations(self._candidates(waiting, tables_left, crowded, effort), 3):
                players = first | second | third | fourth
                if (price := self.least_prices.get(players)) is None:
                    price = self.least_prices[players] = min(self._splits(players))[0]
                left, total = waiting ^ players, so_far + price
                if total < after.get(left, total + 1):
                    after[left] = total

        def promise(left: int) -> int:
            return after[left] + CLUBMATES * _forced_clubmates(left, crowded, tables_left - 1) + SPAN * _spans(left)

        return {left: after[left] for left in nsmallest(effort.kept, after, key=promise)}

    def _candidates(self, waiting: int, tables_left: int, crowded: Sequence[int], effort: Effort) -> list[int]:
        """Picks who might join the highest waiting player: the nearest, with no more of a club than could be of use."""
        first = waiting & -waiting
        others = waiting ^ first
        if others.bit_count() <= effort.reach:
            return _highest(others, effort.reach)
        chosen = 0
        while others and chosen.bit_count() < effort.reach:
            player = others & -others
            club = self.club_of[player.bit_length() - 1]
            seats = -(-(club & waiting).bit_count() // tables_left) - bool(club & first)
            if (club & chosen).bit_count() < seats * effort.reach // 3:
                chosen |= player
                others ^= player
            else:
                others &= ~club
        # A club with a player for every table left needs a seat at this one, however far down its players stand.
        for club in crowded:
            if (seats := (club & waiting).bit_count() // tables_left) > (club & (chosen | first)).bit_count():
                chosen |= sum(_highest(club & waiting & ~first, seats + 1))
        return _highest(chosen, chosen.bit_count())

    def _splits(self, players: int) -> list[tuple[int, Table]]:
        """Prices the three ways to make two pairs of four players."""
        indexes = [player.bit_length() - 1 for player in _highest(players, SEATS)]
        clubmates = (sum((self.club_of[index] & players).bit_count() for index in indexes) - SEATS) // 2
        a, b, c, d = (self.seated[index] for index in indexes)
        tables = ((a, c), (b, d)), ((a, d), (b, c)), ((a, b), (c, d))
        opposed = [self._times(self.lineup.opposed, table) for table in tables]
        shared = SPAN * (indexes[-1] - indexes[0]) ** 2 + CLUBMATES * clubmates + OPPONENT_AGAIN * sum(opposed)
        return [
            (
                shared
                + own
                - OPPONENT_AGAIN * now_partners
                + PARTNER_AGAIN * self._times(self.lineup.partnered, table),
                table,
            )
            for table, now_partners, own in zip(tables, opposed, _SPLIT_PRICES, strict=True)
        ]

    @staticmethod
    def _times(counts: dict[Meeting, int], table: Table) -> int:
        return counts.get(table[0], 0) + counts.get(table[1], 0)


_SPLIT_PRICES = 0, OTHER_PARTNERS, OTHER_PARTNERS + TOP_TWO_TOGETHER


def _highest(players: int, count: int) -> list[int]:
    found: list[int] = []
    while players and len(found) < count:
        found.append(players & -players)
        players ^= found[-1]
    return found


def _spans(waiting: int) -> int:
    """Sums the squared spans of the next few tables, if they were filled in plain order."""
    total = 0
    for _table in range(HORIZON):
        first = waiting & -waiting
        for _seat in range(SEATS - 1):
            waiting &= waiting - 1
        total += ((waiting & -waiting).bit_length() - first.bit_length()) ** 2
        waiting &= waiting - 1
    return total


def _forced_clubmates(waiting: int, clubs: Sequence[int], tables: int) -> int:
    """Counts the meetings of clubmates that are left when each club is spread evenly over the tables."""
    shares = (divmod((club & waiting).bit_count(), tables) for club in clubs if tables)
    return sum(tables * comb(each, 2) + each * over for each, over in shares)
