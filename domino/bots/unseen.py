"""Counts and draws the deals that fit what a seat knows."""

from collections.abc import Sequence
from math import factorial, prod
from random import Random

from domino.tiles import indexes

_Room = tuple[int, ...]


class Unseen:
    """The ways to share out `tiles` so that place `i` gets `room[i]` of them, none of them in `barred[i]`.

    Every such deal is drawn equally often and no draw is thrown away, however tight the bars.
    """

    def __init__(self, tiles: int, room: Sequence[int], barred: Sequence[int]) -> None:
        self._room, self._barred = tuple(room), barred
        bound = 0
        for size, bars in zip(room, barred, strict=True):
            bound |= bars & tiles if size else 0
        self._bound = [1 << index for index in indexes(bound)]
        self._free = [1 << index for index in indexes(tiles ^ bound)]
        # For the room that is left: the ways to fill it, and each place for the next tile with the ways it leaves.
        self._steps: dict[_Room, tuple[int, list[tuple[int, int, _Room]]]] = {}
        self.ways = self._count(0, self._room)

    def _count(self, placed: int, room: _Room) -> int:
        if placed == len(self._bound):
            return factorial(len(self._free)) // prod(map(factorial, room))
        if room not in self._steps:
            steps = []
            for place, size in enumerate(room):
                if size and not self._barred[place] & self._bound[placed]:
                    rest = (*room[:place], size - 1, *room[place + 1 :])
                    if ways := self._count(placed + 1, rest):
                        steps.append((ways, place, rest))
            self._steps[room] = sum(step[0] for step in steps), steps
        return self._steps[room][0]

    def draw(self, rng: Random) -> list[int]:
        random, room = rng.random, self._room
        shares = [0] * len(room)
        for bit in self._bound:
            total, steps = self._steps[room]
            mark = random() * total
            for step in steps:
                mark -= step[0]
                if mark < 0:
                    break
            _, place, room = step
            shares[place] |= bit
        free, start = sorted(self._free, key=lambda _: random()), 0
        for place, size in enumerate(room):
            shares[place] += sum(free[start : start + size])
            start += size
        return shares
