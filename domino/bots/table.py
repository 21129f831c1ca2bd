"""What anybody at the table can know at each turn, in the form that the bots reckon with."""

from collections.abc import Iterator
from typing import NamedTuple

from domino.tiles import HALVES, NAMES, PASS, PLAYS, SUIT, SUITS, WEIGHT, Table, indexes, mask_of, whole_set
from domino.view import View

# Each suit has marks: LACKS << seat once that seat has passed on it, and LED << seat once it has left it open.
LACKS = 1
LED = 16
NO_END = -1

# The tile's bit, the end that it covers, the end that it leaves, the other end, and the play as it is written.
Move = tuple[int, int, int, int, str]


def _moves_on(touching: int, other_end: int) -> Table[tuple[Move, ...]]:
    def moves(tiles: int) -> tuple[Move, ...]:
        halves = ((1 << index, WEIGHT[index] - touching) for index in indexes(tiles))
        return tuple((bit, touching, leaves, other_end, f"{touching}-{leaves}") for bit, leaves in halves)

    return Table(moves)


_MOVES = [[_moves_on(touching, other_end) for other_end in SUITS] for touching in SUITS]


def moves_of(tiles: int, left: int, right: int) -> tuple[Move, ...]:
    if left != right:
        return _MOVES[left][right][tiles & SUIT[left]] + _MOVES[right][left][tiles & SUIT[right]]
    if left != NO_END:
        return _MOVES[left][left][tiles & SUIT[left]]
    return tuple((1 << index, *HALVES[index], HALVES[index][0], NAMES[index]) for index in indexes(tiles))


class Turn(NamedTuple):
    """The table as a seat found it."""

    seat: int
    left: int
    right: int
    unplayed: int
    marks: tuple[int, ...]
    leading: bool
    """Whether this seat would go out before its partner."""


def legal_moves(view: View, now: Turn) -> list[Move]:
    return [move for move in moves_of(mask_of(view.tiles), now.left, now.right) if move[-1] in view.legal]


def turns_of(view: View) -> Iterator[Turn]:
    """The turn before each of the plays so far, and then the present one."""
    left = right = NO_END
    unplayed, marks, counts = whole_set(view.rules.highest), [0] * len(SUITS), [view.rules.tiles] * 4
    for place, play in enumerate((*view.plays, None), view.opener):
        seat = place % 4
        yield Turn(seat, left, right, unplayed, tuple(marks), counts[seat] <= counts[seat ^ 2])
        if play == PASS:
            marks[left] |= LACKS << seat
            marks[right] |= LACKS << seat
        elif play:
            touching, leaves, bit = PLAYS[play]
            if left == NO_END:
                left = right = touching
                marks[touching] |= LED << seat
            left, right = (left, leaves) if touching == right else (leaves, right)
            marks[leaves] |= LED << seat
            unplayed ^= bit
            counts[seat] -= 1
