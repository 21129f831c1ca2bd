"""Reads a roster: finds its table, settles its columns, and asks where they could be read in two ways."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading.cells import Row, words
from files.reading.chat import read_list, without_numbers
from files.reading.chat_pairs import read_pair_list
from files.reading.faults import Fault, faulty_rows, nothing_to_read, too_many_cells
from files.reading.roster_columns import Column, UnclearColumns, contradiction, slots
from files.reading.roster_guess import guessed_columns, has_unknown_header
from files.reading.roster_headings import WORDS, columns_under, header_score, heading_of
from files.reading.roster_rows import RosterRows
from files.reading.roster_teams import Drafts, RosterTeam
from files.reading.rows import rows_of
from files.reading.vocabulary import TOTALS, is_error
from tournaments import limits

# The players of the largest roster, with room for each team's name and notes.
MOST_ROWS = limits.TEAMS * (limits.PLAYERS_PER_TEAM + 5)
# Columns are judged by their top, so that a long file costs no more than a short one.
JUDGED_ROWS = 600


def read_roster(
    data: bytes | str,
    columns: Sequence[str] | None = None,
    *,
    first_row: int | None = None,
    sheet: str | None = None,
    for_pairs: bool = False,
) -> list[RosterTeam]:
    """`columns` and `first_row` answer an UnclearColumns, and `sheet` an UnclearSheet."""
    rows = _rows(data, sheet)
    drafts = Drafts()
    header, body = _header_and_body(rows, first_row)
    is_list = all(_filled(row) == 1 for row in rows)
    if columns is None and header is None and is_list and _read_chat(body, drafts, for_pairs):
        return drafts.finished()
    width = max(_width(row) for row in [*body, header or body[0]])
    if header:
        body = _within(header, body, drafts, by_hand=columns is not None)
    chosen, doubt = _columns(rows, header, body, width, columns)
    if columns is None and header is None and first_row is None and has_unknown_header(body, chosen):
        doubt = _("Row %(row)d: it is not clear whether this is the header or a team.") % {"row": body[0].number}
        body = body[1:]
    if doubt := doubt or contradiction(chosen):
        raise _question(doubt, rows, body, chosen)
    ranks = {index: heading_of(cell).numbers for index, cell in enumerate(header.cells)} if header else {}
    if is_list and chosen == [Column.TEAM]:
        body = without_numbers(body)
    RosterRows(chosen, slots(chosen, ranks), drafts).read(body)
    return drafts.finished()


def talk_in(data: bytes | str, *, for_pairs: bool = False) -> list[str] | None:
    """The lines of a chat that were taken for talk, to show that no name is among them. None for what is no chat."""
    drafts = Drafts()
    try:
        rows = _rows(data, None)
        header, body = _header_and_body(rows, None)
        is_chat = header is None and all(_filled(row) == 1 for row in rows) and _read_chat(body, drafts, for_pairs)
    except Refusal:
        return None
    return [text for text in drafts.passed_over if text] if is_chat else None


def roster_columns_of(
    data: bytes | str, columns: Sequence[str] | None = None, *, first_row: int | None = None, sheet: str | None = None
) -> UnclearColumns:
    """The question about the columns, for a director who wants to be asked though the reader has no doubt."""
    rows = _rows(data, sheet)
    header, body = _header_and_body(rows, first_row)
    width = max(_width(row) for row in [*body, header or body[0]])
    return _question("", rows, body, _columns(rows, header, body, width, columns)[0])


def _read_chat(rows: list[Row], drafts: Drafts, for_pairs: bool) -> bool:
    """Four pairs under a heading are one team, unless the tournament is for pairs."""
    return (for_pairs and read_pair_list(rows, drafts)) or read_list(rows, drafts)


def _columns(
    rows: list[Row], header: Row | None, body: list[Row], width: int, given: Sequence[str] | None
) -> tuple[list[Column], str | None]:
    if given is not None:
        return _chosen(given, width), None
    if header is None:
        return guessed_columns(body[:JUDGED_ROWS], width)
    chosen, doubt = columns_under(header, body[:JUDGED_ROWS], width)
    return chosen, doubt or _teams_above(header, rows, chosen)


def _question(doubt: str, rows: list[Row], body: list[Row], guess: list[Column]) -> UnclearColumns:
    start = body[0].number if body else rows[-1].number
    return UnclearColumns(doubt, rows[: sum(row.number < start for row in rows) + 8][-20:], guess, start)


def _rows(data: bytes | str, sheet: str | None) -> list[Row]:
    rows = list(islice(rows_of(data, limits.ROSTER_BYTES, header_score, sheet, ("teams",)), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        cause = _("A roster may have %(teams)d teams of %(players)d players at most.")
        about = {"teams": limits.TEAMS, "players": limits.PLAYERS_PER_TEAM}
        raise faulty_rows([Fault(rows[-1].number, cause % about)])
    return rows


def _header_and_body(rows: list[Row], first_row: int | None) -> tuple[Row | None, list[Row]]:
    if first_row is not None:
        above = [row for row in rows if row.number < first_row]
        header = above[-1] if above and header_score(above[-1]) else None
        start = len(above)
    else:
        header, start = _header(rows)
    # A list laid out for printing repeats its titles and header on every page.
    echoes = {_spelling(row) for row in rows[:start] if header and _filled(row) == 1}
    echoes |= {_spelling(header)} if header else set()
    body = [row for row in rows[start:] if not _is_total(row) and _spelling(row) not in echoes]
    if not body:
        raise nothing_to_read()
    return header, body


def _header(rows: list[Row]) -> tuple[Row | None, int]:
    """The header if there is one, and the index of the first row below it or below the titles."""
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
    start = next((at for at, row in enumerate(top) if _filled(row) > 1), None)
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
    """Headings under headings, as “Player 1” under “Pair 1”, with the team's heading merged over both rows."""
    headings = [heading_of(cell) for cell in lower.cells if cell]
    under_merged = any(cell and not lower.at(index) for index, cell in enumerate(upper.cells))
    return under_merged and len(headings) > 1 and all(heading.meaning for heading in headings)


def _within(header: Row, body: list[Row], drafts: Drafts, *, by_hand: bool) -> list[Row]:
    """The rows that fit under the header. In the others a comma in a name has moved the cells along."""
    if by_hand or heading_of(header.at(_width(header) - 1)).meaning in ("players", "reserve"):
        return body
    spilling = {row.number for row in body if row.spills_over(header)}
    for number in sorted(spilling):
        drafts.blame(number, too_many_cells(number).cause)
    return [row for row in body if row.number not in spilling]


def _teams_above(header: Row, rows: list[Row], columns: list[Column]) -> str | None:
    """Sorting a sheet can carry its header into the middle of the teams."""
    if Column.TEAM not in columns:
        return None
    team = columns.index(Column.TEAM)
    times = Counter(row.at(team) for row in rows if row.at(team) and _filled(row) > 1)
    for row in rows:
        if row.number >= header.number:
            break
        if _filled(row) > 1 and times[row.at(team)] > 1 and not header_score(row):
            return _("Row %(row)d: there seem to be teams above the header.") % {"row": row.number}
    return None


def _chosen(columns: Sequence[str], width: int) -> list[Column]:
    if unknown := [column for column in columns if column not in set(Column)]:
        raise Refusal(_("“%(column)s” is not a kind of column.") % {"column": unknown[0]}, field="columns")
    return [Column(column) for column in columns[:width]] + [Column.IGNORED] * (width - len(columns))


def _is_total(row: Row) -> bool:
    """“Total: 19 players”, but not a team that is called Total."""
    first = words(next(cell for cell in row.cells if cell)[:20])
    if not first or first[0] not in TOTALS:
        return False
    rest = words(" ".join(cell for cell in row.cells if not is_error(cell)))[1:]
    if first[0] not in ("total", "totals", "totales") and not any(map(str.isdecimal, rest)):
        return False
    counted = ("filler", "team", "pair", "players")
    return all(word.isdecimal() or word in TOTALS or WORDS.get(word) in counted for word in rest)


def _spelling(row: Row) -> tuple[str, ...]:
    return tuple(cell.casefold() for cell in row.cells if cell)


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _width(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells) if cell) + 1
