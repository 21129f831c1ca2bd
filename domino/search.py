"""The solver's search: alpha-beta with a window of no width, over hands held as bit sets."""

from domino.errors import TooLarge
from domino.messages import gettext_noop, say
from domino.stakes import Stakes
from domino.tiles import SUIT, WEIGHT, indexes

BEYOND = 1 << 29
# A search's state has the side to move in its lowest bit, and this bit until the game's first forced pass is paid.
UNPAID = 2

_UNKNOWN = (-BEYOND, BEYOND)
# With fewer tiles left, searching again is quicker than remembering.
_WORTH_REMEMBERING = 12

# The tiles that the player keeps, the ends then open, and the tiles that fit them.
_Move = tuple[int, int, int]


def packed(one_end: int, other_end: int) -> int:
    return min(one_end, other_end) << 4 | max(one_end, other_end)


class Search:
    """Searches one deal. The hands are passed round at each turn, so `own` is always that of the seat to move."""

    __slots__ = ("_bounds", "_budget", "_orders", "_stakes")

    def __init__(self, stakes: Stakes, budget: int) -> None:
        self._stakes = stakes
        self._budget = budget
        self._orders: dict[int, list[_Move]] = {}
        self._bounds: dict[int, tuple[int, int]] = {}

    def test(self, own: int, following: int, partner: int, previous: int, ends: int, state: int, goal: int) -> int:
        """A floor under what the side to move still gains, if that reaches `goal`, and else a ceiling over it."""
        self._budget -= 1
        if self._budget < 0:
            raise TooLarge("too_large", say(gettext_noop("The position is too large to solve within the budget.")))
        if not own & (own - 1):
            return self._stakes.going_out(own, following, partner, previous, ends >> 4, ends & 15)
        choice = own << 8 | ends
        moves = self._orders.get(choice)
        if moves is None:
            moves = self._orders[choice] = _likeliest_first(own, following, partner, previous, ends)
        position, floor, ceiling = 0, -BEYOND, BEYOND
        if len(moves) > 1 and (left := own | following | partner | previous).bit_count() >= _WORTH_REMEMBERING:
            position = (left << 64 | choice) << 2 | state
            floor, ceiling = self._bounds.get(position, _UNKNOWN)
            if not floor < goal <= ceiling:
                return floor if floor >= goal else ceiling
        best = -BEYOND
        for move in moves:
            kept, opened, fitting = move
            if following & fitting:
                value = -self.test(following, partner, previous, kept, opened, state ^ 1, 1 - goal)
            else:
                value = self._after_a_pass(move, following, partner, previous, state, goal)
            if value > best:
                best = value
                if value >= goal:
                    # What worked here is likely to work wherever this player next has this choice.
                    if move is not moves[0]:
                        self._orders[choice] = [move, *[other for other in moves if other is not move]]
                    break
        if position:
            self._bounds[position] = (best, ceiling) if best >= goal else (floor, best)
        return best

    def _after_a_pass(self, move: _Move, following: int, partner: int, previous: int, state: int, goal: int) -> int:
        kept, ends, fitting = move
        gains, side = self._stakes.passes[state >> 1], state & 1
        if partner & fitting:
            return gains[1] + self.test(partner, previous, kept, following, ends, side, goal - gains[1])
        if previous & fitting:
            return gains[2] - self.test(previous, kept, following, partner, ends, side ^ 1, gains[2] + 1 - goal)
        if kept & fitting:
            return gains[3] + self.test(kept, following, partner, previous, ends, side, goal - gains[3])
        return gains[4] + self._stakes.blocking(kept, following, partner, previous, side)[1]


def _likeliest_first(own: int, following: int, partner: int, previous: int, ends: int) -> list[_Move]:
    """Doubles, heavy tiles, and plays that leave the opponents few answers."""
    low, high = ends >> 4, ends & 15
    ranked = []
    for touching, other_end in {(low, high), (high, low)}:
        for index in indexes(own & SUIT[touching]):
            leaves, kept = WEIGHT[index] - touching, own ^ 1 << index
            fitting = SUIT[leaves] | SUIT[other_end]
            promise = WEIGHT[index] + 20 * (leaves == touching) + 3 * ((kept | partner) & fitting).bit_count()
            promise -= 16 * (following & fitting).bit_count() + 4 * (previous & fitting).bit_count()
            ranked.append((promise, (kept, packed(leaves, other_end), fitting)))
    return [move for _, move in sorted(ranked, reverse=True)]
