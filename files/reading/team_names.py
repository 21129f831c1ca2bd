"""Says which team and club each row of a table belongs to, where a name is written once or is only a letter."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from files.reading.cells import Row
from files.reading.names import key_as_read

LETTER = re.compile(r"(?:(?:equipo|team|drużyna) )?[\"“]?(?:[a-z]|\d\d?|i{2,3}|iv)[\"”]?", re.IGNORECASE)


def is_a_letter(name: str) -> bool:
    """Tells whether a team's name, such as “B” or “Equipo 2”, means something only within its club."""
    return bool(LETTER.fullmatch(name))


def team_names(
    rows: Sequence[Row], team: int | None, club: int | None, seats: int, size: int | None
) -> list[tuple[str, str]]:
    """Returns each row's team and club. `team` and `club` are columns, and `seats` counts those of players."""
    names = _carried_down(rows, team, _may_be_given_once(rows, team, seats))
    # A club is merged over its rows only where it stands first. Elsewhere an empty cell means that there is none.
    leads = club is not None and not any(any(map(str.isalpha, cell)) for row in rows[:20] for cell in row.cells[:club])
    clubs = _carried_down(rows, club, leads)
    if team is None or club is None:
        return list(zip(names, clubs, strict=True))
    if any(names) and all(map(is_a_letter, filter(None, names))):
        names = _letters_within_clubs(rows, team, clubs)
    players: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, its_club in zip(names, clubs, strict=True):
        if its_club:
            players[name][its_club] += seats
    # One team may have players of several clubs, but not a whole team's worth of each.
    shared = {
        name
        for name, by_club in players.items()
        if len(by_club) > 1 and (is_a_letter(name) or min(by_club.values()) >= max(size or 4, 2))
    }
    if leads or any(map(is_a_letter, shared)):
        shared |= set(filter(is_a_letter, players))
    return [(f"{c} {name}" if c and name in shared else name, c) for name, c in zip(names, clubs, strict=True)]


def _letters_within_clubs(rows: Sequence[Row], team: int, clubs: list[str]) -> list[str]:
    """A letter holds only for the rows of its club. A club with one team may give it none, and is then its name."""
    names: list[str] = []
    for at, (row, club) in enumerate(zip(rows, clubs, strict=True)):
        names.append(row.at(team) or (names[-1] if at and club in ("", clubs[at - 1]) else club))
    return names


def _carried_down(rows: Sequence[Row], column: int | None, may_be_given_once: bool) -> list[str]:
    """An empty cell under a name that was written in each of its rows is a name left out, and no merged cell."""
    names, carried, above = [], "", ""
    for row in rows:
        if written := row.at(column):
            carried = written if may_be_given_once and written != above else ""
        names.append(written or carried)
        above = written
    return names


def _may_be_given_once(rows: Sequence[Row], team: int | None, seats: int) -> bool:
    """Where a row is a pair, a lone empty cell among named teams is a name left out, and no merged cell."""
    if seats < 2:
        return True
    teams = {key_as_read(row.at(team)) for row in rows} - {""}
    return sum(not row.at(team) for row in rows) * 2 >= len(teams)
