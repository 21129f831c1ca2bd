"""Stores the teams that were read from a roster: all, or none."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from desk.reading import Fault, RosterTeam, faulty_rows
from desk.teams import add_team, change_team
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.names import name_key
from tournaments.refusals import Refusal
from tournaments.teams import PlayerEntry, TeamEntry


@dataclass
class StoredRoster:
    added: int = 0
    changed: int = 0
    unchanged: int = 0

    def __str__(self) -> str:
        return _("Teams added: %(added)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % vars(self)


def store_roster(tournament_id: int, teams: Sequence[RosterTeam], by: Actor) -> StoredRoster:
    """A team that is there already is brought up to date, so a corrected file can be imported again."""
    stored, faults = StoredRoster(), []
    with changing(tournament_id) as tournament:
        known = dict(tournament.teams.values_list("name_key", "pk"))
        for team in teams:
            try:
                if (team_id := known.get(name_key(team.name))) is None:
                    add_team(tournament_id, _entry(team), by)
                    stored.added += 1
                elif change_team(tournament_id, team_id, _entry(team), by):
                    stored.changed += 1
                else:
                    stored.unchanged += 1
            except Refusal as refusal:
                faults.append(Fault(team.row, refusal.message))
        if faults:
            raise faulty_rows(faults)
    return stored


def _entry(team: RosterTeam) -> TeamEntry:
    """What a file is silent on stays as it was typed."""
    players = [PlayerEntry(player.name, player.licence or None, player.tags or None) for player in team.players]
    return TeamEntry(team.name, players or None, team.club or None, team.tags or None)
