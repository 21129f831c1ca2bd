"""Reads a roster, as a table or line by line, and accounts for every line and column of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from files.reading.cells import Row
from files.reading.chat import is_bare, read_chat, without_numbers
from files.reading.chat.splitting import is_written_as_a_chat, lines_of
from files.reading.faults import Fault, RowsAtFault, nothing_to_read
from files.reading.roster_columns import Column, UnclearColumns, contradiction
from files.reading.roster_headings import header_score
from files.reading.roster_lines import Line, Mends
from files.reading.roster_rows import RosterRows
from files.reading.roster_table import JUDGED_ROWS, Table, TableColumn
from files.reading.roster_teams import Drafts, RosterTeam
from files.reading.rows import rows_of
from files.reading.team_columns import read_team_columns
from tournaments import limits

# The players of the largest roster, with room for each team's name and notes.
MOST_ROWS = limits.TEAMS * (limits.PLAYERS_PER_TEAM + 5)


@dataclass(frozen=True)
class Reading:
    """Holds what was made of a list. `faults` keep it from being stored, and `doubts` are for a person to look at."""

    teams: list[RosterTeam]
    lines: list[Line]
    faults: list[Fault]
    doubts: list[Fault]
    # A list that was read line by line has none.
    columns: Sequence[TableColumn] = ()

    def sound_teams(self) -> list[RosterTeam]:
        if self.faults:
            raise RowsAtFault(self.faults)
        if not self.teams:
            raise nothing_to_read()
        return self.teams

    @property
    def remarks(self) -> list[str]:
        """Says what is in doubt and which columns are not used, for a caller who sees no preview."""
        message = _("Column %(number)d is not used: “%(name)s”.")
        unused = [message % {"number": one.place + 1, "name": one.name} for one in self.unused_columns]
        return [*map(str, self.doubts), *unused]

    @property
    def unused_columns(self) -> list[TableColumn]:
        return [column for column in self.columns if column.kind is Column.IGNORED and column.sample]


def read_list(
    data: bytes | str,
    columns: Sequence[str] | None = None,
    *,
    size: int | None = None,
    first_row: int | None = None,
    sheet: str | None = None,
    by_lines: bool = False,
    mends: Mends | None = None,
) -> Reading:
    """`size` is the number of players that the event expects of an entry: 1, 2, or a team's.

    `columns` and `first_row`, or `by_lines`, answer an UnclearColumns, and `sheet` an UnclearSheet.
    """
    rows, mends = _rows(data, sheet), mends or {}
    if strangers := sorted(mends.keys() - {row.number for row in rows}):
        raise RowsAtFault(Fault(row, _("The list has nothing in this row.")) for row in strangers)
    table = Table.among(rows, first_row)
    if by_lines or (columns is None and _is_no_table(table, size)):
        drafts, lines = Drafts(size, mends), lines_of([row for row in rows if row.number >= (first_row or 0)], size)
        reading = _reading(drafts, read_chat(lines, drafts, mends))
        if by_lines or mends or not is_bare(lines) or _falls_into_whole_entries(reading, size):
            return reading
    return _read_table(table, columns, size, mends)


def read_roster(data: bytes | str, columns: Sequence[str] | None = None, **answers: Any) -> list[RosterTeam]:
    """Returns the teams of `read_list`, or refuses a list that has a fault."""
    return read_list(data, columns, **answers).sound_teams()


def roster_columns_of(
    data: bytes | str,
    columns: Sequence[str] | None = None,
    *,
    size: int | None = None,
    first_row: int | None = None,
    sheet: str | None = None,
) -> UnclearColumns:
    """Returns the question about the columns, for a director who wants to be asked though the reader has no doubt."""
    table = Table.among(_rows(data, sheet), first_row)
    return table.question("", table.columns(columns, size)[0])


def _rows(data: bytes | str, sheet: str | None) -> list[Row]:
    rows = list(islice(rows_of(data, limits.ROSTER_BYTES, header_score, sheet, ("teams",)), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        cause = _("A roster may have %(teams)d teams of %(players)d players at most.")
        about = {"teams": limits.TEAMS, "players": limits.PLAYERS_PER_TEAM}
        raise RowsAtFault([Fault(rows[-1].number, cause % about)])
    return rows


def _is_no_table(table: Table, size: int | None) -> bool:
    """Commas and tabs part the lines of a chat too, but less evenly than those of a table."""
    top, body = table.rows[:JUDGED_ROWS], table.body[:JUDGED_ROWS]
    if table.header:
        return header_score(table.header) < 2 and table.header.filled > 1 and is_written_as_a_chat(top)
    widest, alone = max(row.filled for row in top), sum(row.filled == 1 for row in body)
    if widest == 1 or is_written_as_a_chat(top):
        return True
    starts_differ = all(row.at(0) for row in body) and 2 * len({row.at(0) for row in body}) > len(body)
    is_uneven = 5 * alone >= len(body) or (widest == 2 and alone > 0)
    return bool(size) and starts_differ and (is_uneven or (size == 1 and widest == 2))


def _falls_into_whole_entries(reading: Reading, size: int | None) -> bool:
    """Names with nothing to tell them apart may all be teams, unless they fall into entries of just the right size."""
    if size == 2:
        return bool(reading.teams) and all(len({one.row for one in team.players}) == 1 for team in reading.teams)
    return size == 1 or (len(reading.teams) > 1 and {len(team.players) for team in reading.teams} == {size})


def _read_table(table: Table, given: Sequence[str] | None, size: int | None, mends: Mends) -> Reading:
    """Columns that are in doubt are taken if they give entries of the right size, and are asked about if not."""
    columns, doubt = table.columns(given, size)
    if given is None and (unknown_header := table.unknown_header(columns)):
        table, doubt = table.without_first_row(), unknown_header
    if reason := contradiction(columns, size):
        raise table.question(str(doubt or reason), columns)
    drafts, body = Drafts(size, mends), table.mended(mends)
    if columns == [Column.TEAM]:
        body = without_numbers(body)
    if given is None:
        body = table.within_header(body, drafts, mends)
    if Column.WHOLE_TEAM in columns:
        read = read_team_columns(body, columns, drafts, mends)
    else:
        read = RosterRows(columns, table.header, drafts).read(body, mends)
    table.doubt_titles(drafts)
    if doubt:
        drafts.doubt(doubt.row, doubt.cause)
    reading = _reading(drafts, table.lines(read, columns, mends), table.described(columns))
    if doubt and not (mends or _fits(reading, size)):
        raise table.question(str(doubt), columns)
    return reading


def _fits(reading: Reading, size: int | None) -> bool:
    fitting = sum(size <= len(team.players) < 2 * size for team in reading.teams) if size else 0
    return not reading.faults and 4 * fitting >= 3 * len(reading.teams) > 0


def _reading(drafts: Drafts, lines: list[Line], columns: Sequence[TableColumn] = ()) -> Reading:
    teams = drafts.finished()
    return Reading(teams, lines, _in_order(drafts.faults), _in_order(drafts.doubts), columns)


def _in_order(faults: list[Fault]) -> list[Fault]:
    return sorted(dict.fromkeys(faults), key=lambda fault: fault.row)
