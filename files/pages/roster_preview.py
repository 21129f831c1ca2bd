"""Lays out a roster's preview: the lines in doubt first, then the entries, then every line beside its source."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.utils.translation import pgettext

from files.reading import UNUSED, Column, Fault, Line, Meaning, Reading
from files.rosters import Arrival
from tournaments.models import Tournament
from tournaments.names import pair_name

# A long list is shown in parts, so that the page stays quick on an old laptop.
LINES_ON_A_PAGE = 150
ENTRIES_ON_A_PAGE = 60
MOST_IN_DOUBT = 40


@dataclass(frozen=True)
class ShownLine:
    line: Line
    # The entry that the line's players went to, unless the line itself says so.
    entry: str
    faults: list[str]
    doubts: list[str]
    # Each button's meaning and its words.
    choices: list[tuple[Meaning, str]]
    # Each field's column, its label and its text.
    fields: list[tuple[int, str, str]]


def shown_lines(reading: Reading, size: int, page: str | None) -> dict[str, Any]:
    faults, doubts = _by_row(reading.faults), _by_row(reading.doubts)
    entries = {one.row: team.name for team in reading.teams for one in team.players if size > 1 and one.row != team.row}
    labels = {column.place: column.heading or column.kind.label for column in reading.columns}
    offered = _offered(reading, size)

    def shown(line: Line) -> ShownLine:
        choices = offered | {line.meaning: offered.get(line.meaning) or line.meaning.label(size)}
        fields = [(column, labels.get(column, ""), text) for column, text in line.cells.items()]
        about = entries.get(line.row, ""), faults[line.row], doubts[line.row]
        return ShownLine(line, *about, list(choices.items()), fields)

    asked = [line for line in reading.lines if faults[line.row] or doubts[line.row]]
    first = sorted(asked, key=lambda line: not faults[line.row])[:MOST_IN_DOUBT]
    lines = Paginator(reading.lines, LINES_ON_A_PAGE).get_page(page)
    return {
        "in_doubt": list(map(shown, first)),
        "doubt_count": len(asked),
        "rows_in_doubt": {line.row for line in first},
        "lines": list(map(shown, lines)),
        "line_pages": _pages(lines.paginator, lines.number, [line.row for line in reading.lines]),
        "columns": reading.columns,
        "unused_columns": [column.name for column in reading.unused_columns],
        "kinds": [(column.value, column.label) for column in Column],
    }


def shown_entries(arrivals: Sequence[Arrival], tournament: Tournament, page: str | None) -> dict[str, Any]:
    marked_first = sorted(arrivals, key=lambda arrival: not arrival.remarks)
    entries = Paginator(marked_first, ENTRIES_ON_A_PAGE).get_page(page)
    return {
        "teams": [(arrival, _seats(arrival, tournament.entrant.size)) for arrival in entries],
        "team_count": len(arrivals),
        "player_count": sum(len(arrival.read.players) for arrival in arrivals),
        "marked_count": sum(bool(arrival.remarks) for arrival in arrivals),
        "entry_pages": _pages(entries.paginator, entries.number, range(1, len(arrivals) + 1)),
    }


def page_of_row(reading: Reading, row: int) -> int:
    return sum(line.row < row for line in reading.lines) // LINES_ON_A_PAGE + 1


def _offered(reading: Reading, size: int) -> dict[Meaning, str]:
    if reading.columns:
        # What a table's row holds is said by its columns.
        meanings = [Meaning.PLAYER, Meaning.RESERVE if size > 1 else Meaning.CLUB]
    elif size == 1:
        meanings = [Meaning.PLAYER, Meaning.CLUB]
    else:
        meanings = [
            *([Meaning.ENTRY] if size == 2 else []),
            Meaning.TEAM,
            Meaning.PLAYER,
            Meaning.RESERVE,
            Meaning.CLUB,
        ]
    labels = {meaning: meaning.label(size) for meaning in (*meanings, *UNUSED)}
    return labels | ({Meaning.PLAYER: pgettext("a row of a list", "Entered")} if reading.columns else {})


def _pages(paginator: Paginator, current: int, numbers: Sequence[int]) -> list[tuple[int, str, bool]]:
    """Returns each page's number, the range that it holds, and whether it is the one shown."""
    pages = map(paginator.page, paginator.page_range if paginator.num_pages > 1 else ())
    return [
        (page.number, f"{numbers[page.start_index() - 1]}–{numbers[page.end_index() - 1]}", page.number == current)
        for page in pages
    ]


def _by_row(faults: list[Fault]) -> dict[int, list[str]]:
    causes = defaultdict(list)
    for fault in faults:
        causes[fault.row].append(fault.cause)
    return causes


def _seats(arrival: Arrival, size: int) -> dict[str, Any]:
    players = arrival.read.players
    seated = players[:size]
    return {
        "pairs": [seated[at : at + 2] for at in range(0, len(seated), 2)],
        "reserves": players[size:],
        "name_says_all": arrival.read.name == pair_name(p.name for p in seated if not (p.licence or p.tags)),
    }
