"""A game's race to the target, hand by hand."""

from dataclasses import dataclass

from gameplay.sheets import Sheet

# Inside a picture of 360 by 200.
LEFT, RIGHT, TOP, BOTTOM = 36, 320, 14, 176
MOST_LABELS = 12


@dataclass(frozen=True)
class Runner:
    dots: list[tuple[int, int]]
    score: int
    label_y: int


@dataclass(frozen=True)
class Race:
    target: int
    target_y: int
    hands: list[tuple[int, int]]  # a hand's number, and its x
    home: Runner
    away: Runner


def race_of(sheet: Sheet) -> Race | None:
    totals = [(0, 0), *(line.total for line in sheet.lines if line.counted)]
    if len(totals) == 1:
        return None
    target = sheet.game.rules.target
    top = max(target, *totals[-1])
    # An unfinished game leaves room for what is to come.
    hands = len(totals) - 1 if sheet.finished else max(len(totals), 6)

    def x(hand: int) -> int:
        return LEFT + (RIGHT - LEFT) * hand // hands

    def y(points: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * points // top

    def runner(side: int) -> Runner:
        own, other = totals[-1][side], totals[-1][1 - side]
        apart = 0 if abs(y(own) - y(other)) > 14 else -7 if (own, side) > (other, 1 - side) else 7
        return Runner([(x(hand), y(total[side])) for hand, total in enumerate(totals)], own, y(own) + apart + 4)

    labelled = range(1, len(totals), 1 + hands // MOST_LABELS)
    return Race(target, y(target), [(hand, x(hand)) for hand in labelled], runner(0), runner(1))
