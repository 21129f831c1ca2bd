"""A person's rank after each event, as a line."""

from collections.abc import Sequence
from dataclasses import dataclass

from seasons.ranking.through_the_year import Step

LEFT, TOP, LINE_WIDTH, LINE_HEIGHT, BELOW, LEAST_STEP = 24, 28, 250, 110, 34, 36


@dataclass(frozen=True)
class Dot:
    step: Step
    x: int
    y: int


@dataclass(frozen=True)
class YearPicture:
    width: int
    height: int
    dots: list[Dot]

    @property
    def points(self) -> str:
        return " ".join(f"{dot.x},{dot.y}" for dot in self.dots)


def draw_year(steps: Sequence[Step]) -> YearPicture:
    """The person's best rank is at the top, and their worst at the bottom."""
    best, worst = min(step.rank for step in steps), max(step.rank for step in steps)
    across = max(LEAST_STEP, LINE_WIDTH // max(len(steps) - 1, 1))
    height = min(LINE_HEIGHT, 30 * (worst - best))
    dots = [
        Dot(step, LEFT + across * index, TOP + height * (step.rank - best) // max(worst - best, 1))
        for index, step in enumerate(steps)
    ]
    return YearPicture(dots[-1].x + LEFT, TOP + height + BELOW, dots)
