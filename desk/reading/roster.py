"""Reads a roster."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from desk.reading.cells import folded
from desk.reading.roster_columns import Column, UnclearColumns
from desk.reading.tables import rows_of
from desk.reading.teams import RosterPlayer, RosterTeam


def read_roster(data: bytes | str, columns: Sequence[str] | None = None) -> list[RosterTeam]:
    rows = list(rows_of(data))
    if not rows or [folded(cell) for cell in rows[0].cells] != ["team", "player"]:
        raise UnclearColumns(_("Say which column is which."), rows[:8], [Column.TEAM, Column.PLAYER])
    teams: dict[str, list[RosterPlayer]] = {}
    for row in rows[1:]:
        teams.setdefault(row.at(0), []).append(RosterPlayer(row.at(1), row.number))
    return [RosterTeam(name, players[0].row, tuple(players)) for name, players in teams.items()]
