"""Says what a roster would do, and what the director should look at first."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from desk.teams.other_teams import OtherTeams
from desk.teams.pair_names import bears_its_players_names
from files.reading import RosterTeam, key_as_read, likenesses, remarks_on
from files.rosters.arrivals import Arrival
from files.rosters.recognising import recognised
from tournaments.models import Team, Tournament


def preview_roster(
    tournament: Tournament, teams: Sequence[RosterTeam], answers: Mapping[str, object] | None = None
) -> list[Arrival]:
    arrivals, unlisted = recognised(tournament, teams, answers)
    for remark in remarks_on(teams, tournament.entrant.size):
        arrival = arrivals[remark.team]
        if arrival.read.players or arrival.stored is None:
            about = "" if remark.player is None else f"{arrival.read.players[remark.player].name}: "
            arrival.remarks.append(about + remark.message)
    by_name = {key: team for team in unlisted for key in likenesses(team.name)}
    by_player = {key_as_read(player.name): team for team in unlisted for player in team.lineup}
    other_teams = OtherTeams.of([] if tournament.entrant.is_individual else unlisted)
    for arrival in arrivals:
        if arrival.stored and arrival.stored.status != Team.Status.ACTIVE:
            message = _("“%(team)s” is out of the tournament (%(status)s). Importing the list does not change that.")
            arrival.remarks.append(
                message % {"team": arrival.stored, "status": arrival.stored.get_status_display().lower()}
            )
        if arrival.stored is None:
            alike = Counter(by_player[key] for key in _player_keys(arrival.read) if key in by_player)
            twins = [by_name[key] for key in likenesses(arrival.read.name) if key in by_name]
            twins += [
                team
                for team, shared in alike.items()
                if 2 * shared > len(arrival.read.players) or bears_its_players_names(team)
            ]
            if twins:
                message = _("This may be “%(team)s”, which is already in the tournament. If so, rename that one first.")
                arrival.remarks.append(message % {"team": twins[0].name})
                continue
        arrival.remarks += other_teams.warnings(arrival.entry.players or ())
    return arrivals


def _player_keys(team: RosterTeam) -> set[str]:
    return {key_as_read(player.name) for player in team.players}
