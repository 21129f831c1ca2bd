"""A tournament's club table, with the names of those who count for each club."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.ranking import ClubRow, club_ranking, club_standings
from scoring.scoreboard import Scoreboard
from scoring.standings import COUNTS, columns_of, standings_on
from tournaments.models import Team, Tournament
from tournaments.names import name_key


@dataclass(frozen=True)
class ClubStanding:
    row: ClubRow
    # Those who count, best first.
    members: Sequence[Team]

    @property
    def names(self) -> str:
        return ", ".join(member.name for member in self.members)


def clubs_on(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> list[ClubStanding]:
    """Spellings that `clubs_apart` takes for one club are one club here too, named as its first entrant wrote it."""
    entered = sorted((team for team in board.teams.values() if team.club), key=lambda team: team.number)
    spellings: dict[str, str] = {}
    clubs = {team.pk: spellings.setdefault(name_key(team.club), team.club) for team in entered}
    rows = [each.row for each in standings_on(board, after_round=after_round, tag=tag)]
    table = club_standings(rows, clubs, board.tournament.ranking, board.tournament.club_best)
    return [ClubStanding(row, [board.teams[each.team] for each in row.counted]) for row in table]


def clubs_as_data(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> list[dict[str, Any]]:
    columns = club_ranking(columns_of(board.tournament))
    return [
        {"rank": each.row.rank, "club": each.row.club}
        | {column: each.row.values[column] for column in columns}
        | {count: each.row.total(count) for count in COUNTS}
        | {"parted_by": each.row.parted_by, "counted": [member.pk for member in each.members]}
        for each in clubs_on(board, after_round=after_round, tag=tag)
    ]


def how_clubs_are_summed(tournament: Tournament) -> str:
    if not (best := tournament.club_best):
        return _("The club table adds up all the players of each club.")
    return ngettext(
        "The club table counts the best %(count)s player of each club.",
        "The club table adds up the best %(count)s players of each club.",
        best,
    ) % {"count": best}
