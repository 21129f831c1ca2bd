"""A roster's columns, told by their cells where there is no header."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from files.reading.cells import Row, folded, whole_number, words
from files.reading.roster_columns import Column
from files.reading.vocabulary import RESERVES, TEAM_WORDS
from tournaments import limits


def column_of(rows: Sequence[Row], index: int) -> list[str]:
    return [cell for row in rows if (cell := row.at(index))]


def are_full_names(cells: Sequence[str], least_words: int = 2) -> bool:
    """Nearly all differ, and nearly all are words without digits."""
    names = sum(
        len(cell.split()) >= least_words and "@" not in cell and not any(map(str.isdigit, cell)) for cell in cells
    )
    return bool(cells) and min(names, len(set(cells))) >= 0.75 * len(cells)


def guessed_columns(body: Sequence[Row], width: int) -> tuple[list[Column], str | None]:
    """The likeliest columns, and the doubt about them unless the cells allow one reading only."""
    cells = [column_of(body, index) for index in range(width)]
    columns = [_by_numbers(column) if column else Column.IGNORED for column in cells]
    texts = [index for index, column in enumerate(columns) if column is Column.PLAYER]
    doubt = _("Row %(row)d: no header says which column is which.") % {"row": body[0].number}
    if not texts:
        return columns, doubt
    grouping = [at for at in texts if body[0].at(at) and len(set(cells[at])) * 2 <= len(body) and _in_runs(cells[at])]
    team = grouping[0] if grouping else min(texts, key=lambda at: (not body[0].at(at), len(set(cells[at]))))
    if not grouping and len(set(cells[team])) * 2 > len(body):
        team = texts[0]
    columns[team] = Column.TEAM
    others = [index for index in texts if index != team]
    full = all(are_full_names(cells[index]) for index in others)
    if len(others) == 2 and not full:
        columns[others[0]], columns[others[1]] = Column.FIRST_NAME, Column.SURNAME
    if len(set(cells[team])) * 2 <= len(body):
        clear = full if len(others) == 2 else len(others) == 1 and len(set(cells[others[0]])) * 2 > len(body)
    else:
        # With a column for each team in place of a row, the first column would be players too.
        seats = sum(len(cells[index]) == len(body) for index in others)
        clear = full and seats >= 2 and _like_teams(cells[team]) >= 0.5 > _like_teams(body[0].cells[team + 1 :])
    return columns, None if clear else doubt


def has_unknown_header(body: Sequence[Row], columns: Sequence[Column]) -> bool:
    """A first row that alone belongs to no larger team is likelier a header in another language."""
    if Column.TEAM not in columns or len(body) < 3:
        return False
    teams = [row.at(columns.index(Column.TEAM)) for row in body]
    return bool(teams[1]) and teams.count(teams[0]) == 1 and len(set(teams)) * 2 <= len(teams) + 2


def _by_numbers(cells: list[str]) -> Column:
    numbers = [whole_number(cell) for cell in cells if folded(cell) not in RESERVES]
    if numbers.count(None) > 1 or numbers[-1:] == [None]:
        return Column.PLAYER
    known = [number for number in numbers if number is not None]
    if len(set(known)) == len(known):
        return Column.LICENCE if known and min(map(len, cells)) >= 3 else Column.IGNORED
    return Column.ORDER if max(known) <= limits.PLAYERS_PER_TEAM else Column.IGNORED


def _in_runs(cells: list[str]) -> bool:
    return sum(cell != cells[index - 1] for index, cell in enumerate(cells) if index) < len(set(cells))


def _like_teams(cells: Sequence[str]) -> float:
    spelled = [words(cell) for cell in cells if cell]
    alike = sum(len(name) < 2 or name[0] in TEAM_WORDS or any(map(str.isdigit, name)) for name in spelled)
    return alike / max(len(spelled), 1)
