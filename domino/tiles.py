"""Tiles and plays.

Outside the package both are text. A tile is written with its higher half first; in a play the half that touches the
line comes first. Inside, a set of tiles is an integer with a bit for each, and double-six takes the lowest 28 bits.
"""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

PASS = "pass"
DOUBLE_SIX = "6-6"

SUITS = range(10)
HALVES = tuple((high, low) for high in SUITS for low in range(high + 1))
NAMES = tuple(f"{high}-{low}" for high, low in HALVES)
# Each way to write a tile: the first half, the second, and the tile's bit.
PLAYS = {
    f"{first}-{second}": (first, second, 1 << HALVES.index((max(first, second), min(first, second))))
    for first in SUITS
    for second in SUITS
}
SUIT = tuple(sum(1 << index for index, tile in enumerate(HALVES) if suit in tile) for suit in SUITS)
DOUBLES = sum(PLAYS[f"{suit}-{suit}"][2] for suit in SUITS)
DOUBLE_BLANK = PLAYS["0-0"][2]

Value = TypeVar("Value")


class Table(dict[int, Value], Generic[Value]):
    """A look-up table that works out each entry when it is first asked for."""

    def __init__(self, work_out: Callable[[int], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> Value:
        value = self[key] = self._work_out(key)
        return value


def halves(tile: str) -> tuple[int, int]:
    """The two numbers of a tile or a play, in the order written."""
    return PLAYS[tile][:2]


def tile_of(play: str) -> str:
    return NAMES[PLAYS[play][2].bit_length() - 1]


def set_size(highest: int) -> int:
    return (highest + 1) * (highest + 2) // 2


def whole_set(highest: int) -> int:
    return (1 << set_size(highest)) - 1


def mask_of(tiles: Iterable[str]) -> int:
    mask = 0
    for tile in tiles:
        mask |= PLAYS[tile][2]
    return mask


def indexes(mask: int) -> list[int]:
    """The places in `HALVES` of a set's tiles, from the highest down."""
    found = []
    while mask:
        index = mask.bit_length() - 1
        found.append(index)
        mask ^= 1 << index
    return found


def tiles_in(mask: int) -> tuple[str, ...]:
    return tuple([NAMES[index] for index in indexes(mask)])


WEIGHT = tuple(high + low for high, low in HALVES)


def pips_in(mask: int) -> int:
    pips = 0
    while mask:
        index = mask.bit_length() - 1
        pips += WEIGHT[index]
        mask ^= 1 << index
    return pips


def heaviness(tile: str) -> tuple[int, int]:
    """Orders tiles as a draw does: by their pips, then by the higher half."""
    first, second, _ = PLAYS[tile]
    return first + second, max(first, second)


def _plays_on(suit: int) -> Table[tuple[str, ...]]:
    return Table(lambda tiles: tuple(f"{suit}-{WEIGHT[index] - suit}" for index in indexes(tiles)))


# PLAYS_ON[suit][tiles & SUIT[suit]] are the plays that those tiles have on an end of that suit.
PLAYS_ON = tuple(_plays_on(suit) for suit in SUITS)
