"""Where a person stood after each event."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from seasons.ranking.inputs import RankedEvent
from seasons.ranking.person_totals import PersonTotal


class Step(NamedTuple):
    event: RankedEvent
    rank: int
    points: Decimal
    took_part: bool


class Year:
    """Holds everyone's points after each event, as the ranking would have had them then."""

    def __init__(self, events: Sequence[RankedEvent], totals: Sequence[PersonTotal], best: int | None) -> None:
        self.best = best
        changes: defaultdict[RankedEvent, dict[int, Decimal]] = defaultdict(dict)
        for total in totals:
            for event, points in self._running(total).items():
                changes[event][total.id] = points
        now: dict[int, Decimal] = {}
        self.rising_points = {}
        for event in events:
            now.update(changes[event])
            self.rising_points[event] = sorted(now.values())

    def steps_of(self, total: PersonTotal) -> list[Step]:
        """Begins at the person's first event."""
        own, steps, points = self._running(total), [], None
        for event, everyone in self.rising_points.items():
            points = own.get(event, points)
            if points is not None:
                steps.append(Step(event, len(everyone) - bisect_right(everyone, points) + 1, points, event in own))
        return steps

    def _running(self, total: PersonTotal) -> dict[RankedEvent, Decimal]:
        so_far: list[Decimal] = []
        running = {}
        for earning in total.earnings:
            so_far = sorted([*so_far, earning.points], reverse=True)[: self.best]
            running[earning.event] = sum(so_far, Decimal(0))
        return running
