"""Finds a roster's table among a file's rows, and settles its columns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading import doubt_words, list_words
from files.reading.cells import Row, words
from files.reading.faults import Fault, excerpt, nothing_to_read, too_many_cells
from files.reading.roster_columns import Column, UnclearColumns, places
from files.reading.roster_guess import guessed_columns, has_unknown_header
from files.reading.roster_headings import WORDS, columns_under, header_score, heading_of
from files.reading.roster_lines import UNUSED, Line, Meaning, Mends
from files.reading.roster_teams import Drafts
from files.reading.vocabulary import TOTALS, is_error

# Columns are judged by their top, so that a long file costs no more than a short one.
JUDGED_ROWS = 600
AMOUNT = re.compile(r"(?:[A-Z]{0,2}[$€£] ?)?\d")


class TableColumn(NamedTuple):
    place: int
    heading: str
    sample: str
    kind: Column

    @property
    def name(self) -> str:
        return excerpt(self.heading or self.sample)


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    header: Row | None
    # The rows that hold entries: neither titles nor totals.
    body: list[Row]
    start_is_given: bool

    @classmethod
    def among(cls, rows: list[Row], first_row: int | None) -> Self:
        if first_row is not None:
            above = [row for row in rows if row.number < first_row]
            header = above[-1] if above and header_score(above[-1]) else None
            start = len(above)
        else:
            header, start = _header(rows)
        # A list laid out for printing repeats its titles and header on every page.
        echoes = {_spelling(row) for row in rows[:start] if header and row.filled == 1}
        echoes |= {_spelling(header)} if header else set()
        body = [row for row in rows[start:] if not _is_total(row) and _spelling(row) not in echoes]
        if not body:
            raise nothing_to_read()
        return cls(rows, header, body, first_row is not None)

    @cached_property
    def width(self) -> int:
        return max(row.width for row in [*self.body, self.header or self.body[0]])

    def heading(self, index: int) -> str:
        return self.header.at(index) if self.header else ""

    def columns(self, given: Sequence[str] | None, size: int | None) -> tuple[list[Column], Fault | None]:
        """Returns the likeliest columns, and the doubt about them if there is one."""
        if given is not None:
            return _chosen(given, self.width), None
        if self.header is None:
            return guessed_columns(self.body[:JUDGED_ROWS], self.width, size)
        chosen, doubt = columns_under(self.header, self.body[:JUDGED_ROWS], self.width, size)
        return chosen, doubt or _teams_above(self.header, self.rows, chosen)

    def unknown_header(self, columns: list[Column]) -> Fault | None:
        if self.header or self.start_is_given or not has_unknown_header(self.body, columns):
            return None
        return Fault(self.body[0].number, _("It is not clear whether this is the header or a team."))

    def without_first_row(self) -> Self:
        return replace(self, body=self.body[1:])

    def question(self, doubt: str, guess: list[Column]) -> UnclearColumns:
        start = self.body[0].number
        shown = self.rows[: sum(row.number < start for row in self.rows) + 8][-20:]
        return UnclearColumns(doubt, shown, guess, start)

    def mended(self, mends: Mends) -> list[Row]:
        """Returns the body with what a director has typed over, and with the rows that were taken for titles."""
        if not mends:
            return self.body
        rows = {row.number: row for row in self.body}
        for row in self.rows:
            if (mend := mends.get(row.number)) and (row.number in rows or mend.meaning not in UNUSED):
                cells = row.cells + [""] * (self.width - len(row.cells))
                rows[row.number] = Row(row.number, [mend.cells.get(at, cell) for at, cell in enumerate(cells)])
        return sorted(rows.values())

    def within_header(self, body: list[Row], drafts: Drafts, mends: Mends) -> list[Row]:
        """Returns the rows that fit under the header. In the others a comma in a name has moved the cells along."""
        header = self.header
        if header is None or heading_of(header.at(header.width - 1)).meaning in ("players", "reserve"):
            return body
        spilling = {row.number for row in body if row.number not in mends and row.spills_over(header)}
        for number in sorted(spilling):
            drafts.blame(number, too_many_cells(number).cause)
        return [row for row in body if row.number not in spilling]

    def described(self, columns: list[Column]) -> list[TableColumn]:
        samples = (next((cell for row in self.body if (cell := row.at(at))), "") for at in range(len(columns)))
        return [TableColumn(at, self.heading(at), sample, columns[at]) for at, sample in enumerate(samples)]

    def lines(self, read: Mapping[int, tuple[Meaning, str]], columns: list[Column], mends: Mends) -> list[Line]:
        """Accounts for every row. `read` has the meaning of each row of the body, and the note on it."""
        used, lines = places(columns, *(set(Column) - {Column.IGNORED})), []
        for row in self.rows:
            mend = mends.get(row.number)
            meaning, note = read.get(row.number) or (mend.meaning if mend else Meaning.NOTE, "")
            cells = {at: mend.cells.get(at, row.at(at)) if mend else row.at(at) for at in used}
            lines.append(Line(row.number, " | ".join(filter(None, row.cells)), meaning, cells, note))
        return lines

    def doubt_titles(self, drafts: Drafts) -> None:
        """With no header, a lone name above the table may be its first entry."""
        for row in self.rows if self.header is None and not self.start_is_given else ():
            if row.number >= self.body[0].number:
                break
            text = " ".join(row.cells).strip()
            if not (list_words.TITLE.are_in(text) or list_words.TALK.are_in(text)):
                drafts.doubt(row.number, doubt_words.taken_for_a_note(text))


def _header(rows: list[Row]) -> tuple[Row | None, int]:
    """Returns the header if there is one, and the index of the first row below it or below the titles."""
    top = rows[:40]
    scores = [header_score(row) for row in top]
    if max(scores, default=0) >= 2:
        best = scores.index(max(scores))
        at = next(at for at, score in enumerate(scores) if score >= 2 and at >= best - 1)
        if at + 1 < len(top) and _is_lower_header(top[at], top[at + 1]):
            upper, lower = top[at : at + 2]
            width = max(len(upper.cells), len(lower.cells))
            return Row(lower.number, [lower.at(index) or upper.at(index) for index in range(width)]), at + 2
        return top[best], best + 1
    start = next((at for at, row in enumerate(top) if row.filled > 1), None)
    if start is None:
        # One column: a list of teams under its heading, or else a chat.
        flat = len(rows) > 1 and rows[-1].number - rows[0].number == len(rows) - 1
        plain = not any(mark in row.at(0) for row in top[1:] for mark in ":*")
        return (rows[0], 1) if flat and plain and heading_of(rows[0].at(0)).meaning == "team" else (None, 0)
    if any(heading.meaning and not heading.numbers for heading in map(heading_of, top[start].cells)):
        return top[start], start + 1
    # A lone cell just above players with no team is that team's name, and no title.
    return None, start - 1 if start and not top[start].at(0) and top[start - 1].at(0) else start


def _is_lower_header(upper: Row, lower: Row) -> bool:
    """Looks for headings under headings, as “Player 1” under “Pair 1”, beside one that is merged over both rows."""
    headings = [heading_of(cell) for cell in lower.cells if cell]
    under_merged = any(cell and not lower.at(index) for index, cell in enumerate(upper.cells))
    under_wide = any(cell and not upper.at(index) for index, cell in enumerate(lower.cells))
    return under_merged and under_wide and len(headings) > 1 and all(heading.meaning for heading in headings)


def _teams_above(header: Row, rows: list[Row], columns: list[Column]) -> Fault | None:
    """Sorting a sheet can carry its header into the middle of the teams."""
    if Column.TEAM not in columns:
        return None
    team = columns.index(Column.TEAM)
    times = Counter(row.at(team) for row in rows if row.at(team) and row.filled > 1)
    for row in rows:
        if row.number >= header.number:
            break
        if row.filled > 1 and times[row.at(team)] > 1 and not header_score(row):
            return Fault(row.number, _("There seem to be teams above the header."))
    return None


def _chosen(columns: Sequence[str], width: int) -> list[Column]:
    if unknown := [column for column in columns if column not in set(Column)]:
        raise Refusal(_("“%(column)s” is not a kind of column.") % {"column": unknown[0]}, field="columns")
    return [Column(column) for column in columns[:width]] + [Column.IGNORED] * (width - len(columns))


def _is_total(row: Row) -> bool:
    """Tells “Total: 19 players” from a team that is called Total."""
    first = words(next(cell for cell in row.cells if cell)[:20])
    if not first or first[0] not in TOTALS:
        return False
    rest = words(" ".join(cell for cell in row.cells if not is_error(cell)))[1:]
    if first[0] not in ("total", "totals", "totales") and not any(map(str.isdecimal, rest)):
        return False
    label, *others = (cell for cell in row.cells if cell)
    if others and all(map(AMOUNT.match, others)) and " " in label:
        # “Total recaudado | 180 €” has figures where a team would have its players.
        return True
    counted = ("filler", "team", "pair", "players")
    return all(word.isdecimal() or word in TOTALS or WORDS.get(word) in counted for word in rest)


def _spelling(row: Row) -> tuple[str, ...]:
    return tuple(cell.casefold() for cell in row.cells if cell)
