"""Tells a roster's columns by their cells, where there is no header."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from files.reading.cells import Row, folded, whole_number, words
from files.reading.faults import Fault
from files.reading.names import as_many_as_may_be, several
from files.reading.notes import FIGURES, is_a_club
from files.reading.roster_columns import Column, places
from files.reading.vocabulary import RESERVES, TEAM_WORDS
from tournaments import limits


def column_of(rows: Sequence[Row], index: int) -> list[str]:
    return [cell for row in rows if (cell := row.at(index))]


def are_full_names(cells: Sequence[str], least_words: int = 2) -> bool:
    """Tells whether nearly all differ, and nearly all are words without digits."""
    names = sum(
        len(cell.split()) >= least_words and "@" not in cell and not any(map(str.isdigit, cell)) for cell in cells
    )
    return bool(cells) and min(names, len(set(cells))) >= 0.75 * len(cells)


def guessed_columns(body: Sequence[Row], width: int, size: int | None) -> tuple[list[Column], Fault | None]:
    """Returns the likeliest columns, and the doubt about them unless the cells allow one reading only."""
    cells = [column_of(body, index) for index in range(width)]
    columns = [_by_numbers(column) if column else Column.IGNORED for column in cells]
    texts = [index for index, column in enumerate(columns) if column is Column.PLAYER]
    doubt = Fault(body[0].number, _("No header says which column is which."))
    if not texts:
        return columns, doubt
    if _has_a_column_for_each_team(body, texts, size):
        return [Column.WHOLE_TEAM if at in texts else Column.IGNORED for at in range(width)], doubt
    is_clear = _as_people(columns, cells) if size == 1 else _as_pairs(columns, cells, size)
    if is_clear is None:
        is_clear = _as_teams(columns, cells, body)
    return columns, None if is_clear else doubt


def _has_a_column_for_each_team(body: Sequence[Row], texts: list[int], size: int | None) -> bool:
    if not size or size < 4 or len(texts) < 2 or not size < len(body) <= 2 * size:
        return False
    top, first = [body[0].at(at) for at in texts], column_of(body[1:], texts[0])
    return all(top) and are_full_names(first, 1) and (len(texts) <= size or _like_teams(top) > 0.5 > _like_teams(first))


def _as_people(columns: list[Column], cells: list[list[str]]) -> bool:
    texts = places(columns, Column.PLAYER)
    clubs = [at for at in texts if _like_clubs(cells[at])][: len(texts) - 1]
    if not clubs and len(texts) > 1 and are_full_names(cells[texts[0]]) and not are_full_names(cells[texts[-1]]):
        clubs = texts[-1:]
    for place, at in enumerate(clubs):
        columns[at] = Column.IGNORED if place else Column.CLUB
    names = places(columns, Column.PLAYER)
    if len(names) == 2 and not are_full_names(cells[names[0]]):
        columns[names[0]], columns[names[1]] = Column.FIRST_NAME, Column.SURNAME
    return len(names) == 1


def _as_pairs(columns: list[Column], cells: list[list[str]], size: int | None) -> bool | None:
    """Returns None where no row seems to be a pair with no name."""
    texts = places(columns, Column.PLAYER)
    lists = [
        at for at in texts if 4 * sum(len(several(cell, commas=False)) > 1 for cell in cells[at]) >= 3 * len(cells[at])
    ]
    lists = lists or [at for at in texts if size == 2 and all(len(as_many_as_may_be(cell)) == 2 for cell in cells[at])]
    people = [at for at in texts if max(map(len, cells[at])) > 1 and not _like_clubs(cells[at])]
    if not lists and not (size == 2 and len(people) == 2):
        return None
    for at in texts:
        columns[at] = Column.PLAYERS if at in lists else Column.IGNORED if lists or at not in people else Column.PLAYER
    # A lone letter beside a pair is its group.
    others = [at for at in texts if columns[at] is Column.IGNORED and (size != 2 or max(map(len, cells[at])) > 1)]
    if others:
        names_the_row = bool(lists) and (size != 2 or (others[0] < lists[0] and not _like_clubs(cells[others[0]])))
        columns[others[0]] = Column.TEAM if names_the_row else Column.CLUB
    return (
        len(others) < 2
        and (bool(lists) or all(are_full_names(cells[at]) for at in people))
        and Column.CLUB not in columns
    )


def _as_teams(columns: list[Column], cells: list[list[str]], body: Sequence[Row]) -> bool:
    texts = places(columns, Column.PLAYER)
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
    return clear


def has_unknown_header(body: Sequence[Row], columns: Sequence[Column]) -> bool:
    """A first row that alone belongs to no larger team is likelier a header in another language."""
    if Column.TEAM not in columns or len(body) < 3:
        return False
    teams = [row.at(columns.index(Column.TEAM)) for row in body]
    return bool(teams[1]) and teams.count(teams[0]) == 1 and len(set(teams)) * 2 <= len(teams) + 2


def _like_clubs(cells: list[str]) -> bool:
    named_so = sum(map(is_a_club, cells))
    return 4 * len(set(cells)) <= 3 * len(cells) or 2 * named_so > len(cells)


def _by_numbers(cells: list[str]) -> Column:
    """A column of telephones, prices or group letters holds no names."""
    if all(FIGURES.match(cell) and (len(cell) > 8 or not cell.isdecimal()) for cell in cells):
        return Column.IGNORED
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
