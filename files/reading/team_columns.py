"""Reads a table that has a column for each team: its name at the top, and its players below."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from files.reading.cells import Row
from files.reading.faults import excerpt
from files.reading.names import names_in, several
from files.reading.roster_columns import Column, places
from files.reading.roster_lines import UNUSED, Meaning, Mends
from files.reading.roster_teams import Drafts, Listed, RosterPlayer
from files.reading.table_notes import Account


def read_team_columns(
    rows: Sequence[Row], columns: Sequence[Column], drafts: Drafts, mends: Mends
) -> dict[int, Account]:
    meanings = {row.number: mends[row.number].meaning if row.number in mends else Meaning.PLAYER for row in rows}
    used = [row for row in rows if meanings[row.number] not in UNUSED]
    for top in used[:1]:
        for at in places(columns, Column.WHOLE_TEAM):
            players = [
                RosterPlayer(name.text, row.number, reserve=name.is_reserve or meanings[row.number] is Meaning.RESERVE)
                for row in used[1:]
                for name in names_in(several(row.at(at), commas=False), any_brackets=False)
            ]
            _enter(top.at(at), top.number, players, drafts)
    return {row: (meaning, "") for row, meaning in meanings.items()}


def _enter(name: str, row: int, players: list[RosterPlayer], drafts: Drafts) -> None:
    if drafts.size == 1:
        for player in players:
            drafts.person(player, name)
    elif name:
        team = drafts.team(name, row, once=True)
        for player in players:
            drafts.add(team, Listed(player))
    elif players:
        drafts.blame(row, _("“%(player)s” has no team.") % {"player": excerpt(players[0].name)})
