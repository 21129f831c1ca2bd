"""Searches for the seatings that stay closest to the ranking.

Splitting a field into the best fours has no fast exact method. This search fills the tables from the top down, and
after each keeps only the most promising sets of players still waiting, so its time grows in step with the field.
A set of players is an integer with a bit for each.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from heapq import heappop, heappush, nsmallest
from itertools import combinations
from math import ceil, comb
from operator import or_

from tournaments.pairing.individual.lineup import SEATS, Lineup, Table, splits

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


# With up to twelve players this leaves nothing out.
THOROUGH = Effort(kept=165, reach=11)


def efforts_for(players: int) -> list[Effort]:
    """Gives the search to try first, and any wider one for when that leaves a needless fault."""
    if players <= 12:
        return [THOROUGH]
    return (
        [Effort(kept=24, reach=6), THOROUGH] if players <= 120 else [Effort(kept=8, reach=6), Effort(kept=24, reach=9)]
    )


class Search:
    """Seats the players at the places `seated`. It numbers them from 0, so that one who rests leaves no gap."""

    def __init__(self, lineup: Lineup, seated: Sequence[int]) -> None:
        clubs = lineup.clubs
        self.lineup = lineup
        self.seated = seated
        self.number_at = {place: number for number, place in enumerate(seated)}
        self.bit = [1 << number for number in range(len(seated))]
        self.everybody = sum(self.bit)
        members: dict[Hashable, int] = defaultdict(int)
        for bit, place in zip(self.bit, seated, strict=True):
            members[clubs[place]] |= bit
        self.club_of = [members[clubs[place]] if clubs[place] else self.bit[self.number_at[place]] for place in seated]
        self.clubs = [club for name, club in members.items() if name]
        self._pair_prices = cache(self._price_pair)

    def price(self, table: Table) -> int:
        four = sorted(self.number_at[place] for pair in table for place in pair)
        return next(price for price, each in self._priced_tables(four) if each == table)

    def rough_price(self, table: Table) -> int:
        """Prices only clubmates, span and repeated opponents, so that a matching can hold it in 64 bits."""
        price = self.price(table) % PARTNER_AGAIN
        return (price // SPAN << 16) + price % OTHER_PARTNERS // OPPONENT_AGAIN

    def total(self, tables: Sequence[Table]) -> int:
        return sum(map(self.price, tables))

    def has_needless_fault(self, tables: Sequence[Table]) -> bool:
        """Tells whether a partner repeats, or more clubmates meet than the sizes of the clubs force."""
        return self.total(tables) // CLUBMATES > _forced_clubmates(self.everybody, self.clubs, len(tables))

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
                    for price, table in self._priced_tables(_highest(before ^ waiting, SEATS)):
                        heappush(queue, (above + price + below, step - 1, before, price + below, [table, *tables]))

    def _seat_one_more(self, step: dict[int, int], tables_left: int, effort: Effort) -> dict[int, int]:
        """Maps each set of players who may be left waiting to the least price of the tables so far."""
        anybody = reduce(or_, step)
        crowded = [club for club in self.clubs if (club & anybody).bit_count() >= tables_left]
        bit, prices = self.bit, cache(self._prices)
        after: dict[int, int] = {}
        for waiting, so_far in step.items():
            a, *others = self._candidates(waiting, tables_left, crowded, effort.reach)
            for b, c, d in combinations(others, SEATS - 1):
                left = waiting ^ bit[a] ^ bit[b] ^ bit[c] ^ bit[d]
                total = so_far + min(prices(a, b, c, d))
                if total < after.setdefault(left, total):
                    after[left] = total

        def promise(left: int) -> int:
            clubmates = _forced_clubmates(left, crowded, tables_left - 1) if crowded else 0
            return after[left] + CLUBMATES * clubmates + SPAN * _spans(left)

        return {left: after[left] for left in nsmallest(effort.kept, after, key=promise)}

    def _candidates(self, waiting: int, tables_left: int, crowded: Sequence[int], reach: int) -> list[int]:
        """Lists the highest waiting player and the nearest others, with no more of a club than could be of use."""
        if not self.clubs or waiting.bit_count() <= reach + 1:
            return _highest(waiting, reach + 1)
        first = waiting & -waiting
        others, chosen = waiting ^ first, 0
        while others and chosen.bit_count() < reach:
            player = others & -others
            club = self.club_of[player.bit_length() - 1]
            seats = ceil((club & waiting).bit_count() / tables_left) - bool(club & first)
            if (club & chosen).bit_count() < seats * reach // (SEATS - 1):
                chosen |= player
                others ^= player
            else:
                others &= ~club
        chosen |= first
        # A club with a player for every table left needs a seat at this one, however far down its players stand.
        for club in crowded:
            if (seats := (club & waiting).bit_count() // tables_left) > (club & chosen).bit_count():
                chosen |= sum(self.bit[number] for number in _highest(club & waiting, seats + 1))
        return _highest(chosen, chosen.bit_count())

    def _priced_tables(self, four: Sequence[int]) -> Iterator[tuple[int, Table]]:
        return zip(self._prices(*four), splits([self.seated[number] for number in four]), strict=True)

    def _prices(self, a: int, b: int, c: int, d: int) -> tuple[int, int, int]:
        """Prices the `splits` of four players, best first."""
        pair = self._pair_prices
        (ab, a_with_b), (ac, a_with_c), (ad, a_with_d) = pair(a, b), pair(a, c), pair(a, d)
        (bc, b_with_c), (bd, b_with_d), (cd, c_with_d) = pair(b, c), pair(b, d), pair(c, d)
        shared = SPAN * (d - a) ** 2 + ab + ac + ad + bc + bd + cd
        return (
            shared + a_with_c + b_with_d,
            shared + a_with_d + b_with_c + OTHER_PARTNERS,
            shared + a_with_b + c_with_d + OTHER_PARTNERS + TOP_TWO_TOGETHER,
        )

    def _price_pair(self, one: int, other: int) -> tuple[int, int]:
        """Gives the price of two players as opponents, and what is added to it if they are partners."""
        pair = self.seated[one], self.seated[other]
        as_opponents = OPPONENT_AGAIN * self.lineup.opposed.get(pair, 0)
        as_partners = PARTNER_AGAIN * self.lineup.partnered.get(pair, 0)
        return as_opponents + CLUBMATES * self.lineup.are_clubmates(*pair), as_partners - as_opponents


def _highest(players: int, count: int) -> list[int]:
    found: list[int] = []
    while players and len(found) < count:
        found.append((players & -players).bit_length() - 1)
        players &= players - 1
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
