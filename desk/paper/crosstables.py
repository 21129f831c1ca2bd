"""A crosstable cut to the width of a page."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from scoring.crosstable import CrossRow, Crosstable

MOST_PLACES = 12
MOST_ROUNDS = 9


def tiles_of(crosstable: Crosstable) -> Iterator[Crosstable]:
    """A square that is too wide is listed by round. Rounds that are too many go on to further tables."""
    if not crosstable.by_round and len(crosstable.columns) <= MOST_PLACES:
        yield crosstable
        return
    listed = crosstable if crosstable.by_round else _by_round(crosstable)
    rounds = len(listed.columns)
    width = ceil(rounds / ceil(rounds / MOST_ROUNDS)) if rounds else 1
    for start in range(0, rounds or 1, width):
        rows = [replace(row, cells=row.cells[start : start + width]) for row in listed.rows]
        yield replace(listed, columns=listed.columns[start : start + width], rows=rows)


def _by_round(square: Crosstable) -> Crosstable:
    rounds = sorted({meeting.round for row in square.rows for cell in row.cells for meeting in cell})

    def listed(row: CrossRow) -> CrossRow:
        meetings = {meeting.round: [meeting] for cell in row.cells for meeting in cell}
        return replace(row, cells=[meetings.get(number, []) for number in rounds])

    return replace(square, by_round=True, columns=rounds, rows=[listed(row) for row in square.rows])
