"""Rates plays at a glance, as a sum of things that a player likes or dislikes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from domino.bots.table import LACKS, LED, Move
from domino.seats import SEATS
from domino.tiles import PLAYS, SUIT, SUITS, Table

Weights = Mapping[str, float]
Traits = dict[str, int]

_OTHERS = {"next": 1, "partner": 2, "previous": 3}
_MOST_OUT = len(SUITS)


def _of_an_open_end(own: int, double: bool, out: int) -> Traits:
    """`own` tiles of its suit stay with the player, perhaps the `double`; `out` are unplayed and elsewhere."""
    return {
        "can_follow": own > 0,
        "own": own,
        "out": out,
        "own_double": double,
        "most_of_suit": own > out,
        "only_mine": own > 0 and not out,
        "dead_end": not own and not out,
        "one_out": out == 1,
    }


def _of_equal_ends(own: int, double: bool, out: int) -> Traits:
    return {"square": 1} | {f"square_{name}": value for name, value in _of_an_open_end(own, double, out).items()}


def _of_a_spent_suit(own: int, double: bool, out: int) -> Traits:
    """It is asked of each suit on the tile that is laid."""
    return {
        "last_of_suit": not own,
        "last_of_suit_out": out * (not own),
        "bare_double": double and own == 1,
        "keeps_double": double,
        "spent_own": own,
        "spent_out": out,
    }


def _of_a_double(own: int, double: bool, out: int) -> Traits:
    return {"double": 1, "double_own": own, "double_out": out, "double_alone": not own}


def _of_marks(seat: int, marks: int) -> Traits:
    lacks = {f"{who}_lacks": bool(marks & LACKS << (seat + step) % 4) for who, step in _OTHERS.items()}
    led = {f"{who}_led": bool(marks & LED << (seat + step) % 4) for who, step in _OTHERS.items()}
    return {**lacks, **led, "self_led": bool(marks & LED << seat)}


def _of_shared_marks(seat: int, marks: int) -> Traits:
    return {f"{who}_must_pass": bool(marks & LACKS << (seat + step) % 4) for who, step in _OTHERS.items()}


TRAITS = (
    "pips",
    "stays_in",
    *(name for of in (_of_a_double, _of_a_spent_suit, _of_an_open_end, _of_equal_ends) for name in of(0, False, 0)),
    *_of_marks(0, 0),
    *_of_shared_marks(0, 0),
)


class Habits:
    """Weights for some of the `TRAITS`, as look-up tables: a search rates thousands of plays for each one made."""

    __slots__ = (
        "_doubles",
        "_equal_ends",
        "_marks",
        "_open",
        "_pips",
        "_shared_marks",
        "_spent",
        "_stays_in",
        "_weights",
    )

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._pips, self._stays_in = weights.get("pips", 0.0), weights.get("stays_in", 0.0)
        self._open, self._equal_ends = self._by_suit(_of_an_open_end), self._by_suit(_of_equal_ends)
        self._spent, self._doubles = self._by_suit(_of_a_spent_suit), self._by_suit(_of_a_double)
        self._marks, self._shared_marks = self._by_seat(_of_marks), self._by_seat(_of_shared_marks)

    def _weigh(self, traits: Traits) -> float:
        return sum(self._weights.get(name, 0.0) * value for name, value in traits.items())

    def _by_suit(self, traits: Callable[[int, bool, int], Traits]) -> list[Table[list[float]]]:
        """`table[suit][the player's tiles of it][how many are out]`"""
        rows = Table(lambda key: [self._weigh(traits(key // 2, bool(key % 2), out)) for out in range(_MOST_OUT + 1)])

        def row(double: int, tiles: int) -> list[float]:
            return rows[2 * tiles.bit_count() + bool(tiles & double)]

        return [Table(partial(row, PLAYS[f"{suit}-{suit}"][2])) for suit in SUITS]

    def _by_seat(self, traits: Callable[[int, int], Traits]) -> list[Table[float]]:
        def weigh(seat: int, marks: int) -> float:
            return self._weigh(traits(seat, marks))

        return [Table(partial(weigh, seat)) for seat in SEATS]

    def rate(self, moves: Sequence[Move], tiles: int, seat: int, unplayed: int, marks: Sequence[int]) -> list[float]:
        elsewhere = unplayed ^ tiles
        open_end, spent, marked = self._open, self._spent, self._marks[seat]
        ratings = []
        for bit, touching, leaves, other_end, _ in moves:
            kept = tiles ^ bit
            new, old = SUIT[leaves], SUIT[other_end]
            own_new, own_old, out_new = kept & new, kept & old, (elsewhere & new).bit_count()
            rating = (
                self._pips * (touching + leaves)
                + open_end[leaves][own_new][out_new]
                + open_end[other_end][own_old][(elsewhere & old).bit_count()]
                + marked[marks[leaves]]
                + marked[marks[other_end]]
                + self._shared_marks[seat][marks[leaves] & marks[other_end]]
            )
            if touching == leaves:
                rating += self._doubles[leaves][own_new][out_new]
            else:
                covered = SUIT[touching]
                rating += spent[leaves][own_new][out_new]
                rating += spent[touching][kept & covered][(elsewhere & covered).bit_count()]
            if leaves == other_end:
                rating += self._equal_ends[leaves][own_new][out_new]
            ratings.append(rating + self._stays_in if own_new or own_old else rating)
        return ratings
