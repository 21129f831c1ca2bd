"""Which column of a roster holds what."""

from collections.abc import Iterable
from enum import StrEnum

from desk.reading.cells import Row
from tournaments.refusals import Refusal


class Column(StrEnum):
    IGNORED = "ignored"
    TEAM = "team"
    PLAYER = "player"


class UnclearColumns(Refusal):
    """The director has to say which column is which. `rows` are the file's first, each as wide as `guess`."""

    def __init__(self, message: str, rows: Iterable[Row], guess: Iterable[Column]) -> None:
        super().__init__(message, code="unclear_columns", field="file")
        self.guess = tuple(guess)
        self.rows = tuple(Row(row.number, [row.at(index) for index in range(len(self.guess))]) for row in rows)
