"""Any file as rows of tidy cells."""

import csv
import io
from collections.abc import Iterator

from desk.reading.cells import Row, tidy


def rows_of(data: bytes | str) -> Iterator[Row]:
    text = data if isinstance(data, str) else data.decode("utf-8-sig", "replace")
    for number, cells in enumerate(csv.reader(io.StringIO(text, newline="")), 1):
        row = Row(number, [tidy(cell) for cell in cells])
        if any(row.cells):
            yield row
