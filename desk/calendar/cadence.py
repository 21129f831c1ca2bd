"""“Every Friday from 15 January, except these dates”, on plain values."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import count, islice, pairwise
from math import gcd
from typing import Self

MOST_WEEKS = 4
MOST_SKIPPED = 200


@dataclass(frozen=True)
class Cadence:
    first: date
    at: time
    # In weeks.
    every: int = 1
    skipped: frozenset[date] = frozenset()

    @classmethod
    def behind(cls, days: Sequence[date], at: time) -> Self | None:
        """Returns the cadence that gives these days, if there is one."""
        gaps = [(later - earlier).days for earlier, later in pairwise(days)]
        if any(gap <= 0 or gap % 7 for gap in gaps):
            return None
        weeks = gcd(*gaps) // 7 or 1
        unbroken = cls(days[0], at, weeks if weeks <= MOST_WEEKS else 1)
        skipped = frozenset(unbroken.between(days[0], days[-1])) - set(days)
        return cls(days[0], at, unbroken.every, skipped) if len(skipped) <= MOST_SKIPPED else None

    def days(self, rounds: int) -> list[date]:
        return list(islice((day for day in self._beats() if day not in self.skipped), rounds))

    def between(self, start: date, end: date) -> list[date]:
        """Lists the days on which a round could fall, skipped or not, both ends included."""
        step = 7 * self.every
        first = max(-((self.first - start).days // step), 0)
        return [self.first + timedelta(beat * step) for beat in range(first, (end - self.first).days // step + 1)]

    def _beats(self) -> Iterator[date]:
        return (self.first + timedelta(weeks=weeks) for weeks in count(0, self.every))
