"""Sets the teams that were read from a roster beside those that are stored, and stores them: all, or none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import Refusal
from desk.setup.tournaments import change_settings
from desk.teams.entering import add_team, change_team
from files.reading import Fault, RosterTeam, faulty_rows, key_as_read, likenesses, remarks_on, tidy
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Team, Tournament
from tournaments.names import name_key
from tournaments.team_entries import PlayerEntry, TeamEntry


@dataclass
class StoredRoster:
    added: int = 0
    changed: int = 0
    unchanged: int = 0

    def __str__(self) -> str:
        if self.added and not (self.changed or self.unchanged):
            return _("Entries added: %(added)s.") % vars(self)
        return _("Added: %(added)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % vars(self)


@dataclass
class Arrival:
    """A team of the roster, and the stored team that it is."""

    read: RosterTeam
    stored: Team | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def entry(self) -> TeamEntry:
        """What a file is silent on stays as it was typed. So does an apostrophe that reading has straightened."""
        team = self.read
        names = [self.stored.name, *(player.name for player in self.stored.players.all())] if self.stored else []
        typed = {tidy(name): name for name in names}
        players = [PlayerEntry(typed.get(p.name, p.name), p.licence or None, p.tags or None) for p in team.players]
        return TeamEntry(typed.get(team.name, team.name), players or None, team.club or None, team.tags or None)

    @property
    def changes_nothing(self) -> bool:
        team, entry = self.stored, self.entry
        if team is None or (entry.players and len(entry.players) != len(team.lineup)):
            return False
        facts = [(entry.name, team.name), (entry.club, team.club), (_tags(entry.tags), team.tags)]
        for given, player in zip(entry.players or (), team.lineup, strict=False):
            facts += [(given.name, player.name), (given.licence, player.licence), (_tags(given.tags), player.tags)]
        return all(given is None or given == stored for given, stored in facts)

    @property
    def dropped(self) -> list[str]:
        """The stored names that the roster no longer has."""
        listed = {key_as_read(player.name) for player in self.read.players}
        return (
            [p.name for p in self.stored.lineup if key_as_read(p.name) not in listed] if self.stored and listed else []
        )


def preview_roster(tournament: Tournament, teams: Sequence[RosterTeam]) -> list[Arrival]:
    """What `store_roster` would do, with all that the director should look at first."""
    arrivals, unlisted = _recognised(tournament, teams)
    for remark in remarks_on(teams, tournament.pairs_per_team):
        arrival = arrivals[remark.team]
        if arrival.read.players or arrival.stored is None:
            about = "" if remark.player is None else f"{arrival.read.players[remark.player].name}: "
            arrival.remarks.append(about + remark.message)
    by_name = {key: team for team in unlisted for key in likenesses(team.name)}
    by_player = {key_as_read(player.name): team for team in unlisted for player in team.lineup}
    for arrival in arrivals:
        if arrival.stored is None:
            alike = Counter(by_player[key] for key in _player_keys(arrival.read) if key in by_player)
            twins = [by_name[key] for key in likenesses(arrival.read.name) if key in by_name]
            twins += [team for team, shared in alike.items() if 2 * shared > len(arrival.read.players)]
            if twins:
                message = _("This may be “%(team)s”, which is already in the tournament. If so, rename that one first.")
                arrival.remarks.append(message % {"team": twins[0].name})
    return arrivals


def store_roster(tournament_id: int, teams: Sequence[RosterTeam], by: Actor) -> StoredRoster:
    """A team that is there already is brought up to date, so a corrected file can be imported again."""
    stored, faults = StoredRoster(), []
    with changing(tournament_id) as tournament:
        for arrival in _recognised(tournament, teams)[0]:
            try:
                if arrival.stored is None:
                    add_team(tournament_id, arrival.entry, by)
                    stored.added += 1
                elif not arrival.changes_nothing and change_team(tournament_id, arrival.stored.pk, arrival.entry, by):
                    stored.changed += 1
                else:
                    stored.unchanged += 1
            except Refusal as refusal:
                faults.append(Fault(arrival.read.row, refusal.message))
        if faults:
            raise faulty_rows(faults)
        if not (stored.added or stored.changed):
            transaction.set_rollback(True)
    return stored


def fewer_pairs(tournament: Tournament, teams: Sequence[RosterTeam]) -> int | None:
    """The pairs that each team of a first roster has, if that is fewer than the tournament was made for."""
    sizes = {len(team.players) // 2 for team in teams}
    alike = len(teams) > 1 and len(sizes) == 1 and 0 < min(sizes) < tournament.pairs_per_team
    return min(sizes) if alike and not tournament.teams.exists() else None


def store_smaller_teams(tournament_id: int, teams: Sequence[RosterTeam], by: Actor) -> StoredRoster:
    """Stores the roster after fitting the tournament to teams that have `fewer_pairs`."""
    with changing(tournament_id) as tournament:
        if pairs := fewer_pairs(tournament, teams):
            change_settings(tournament_id, {"pairs_per_team": pairs}, by)
        return store_roster(tournament_id, teams, by)


def _recognised(tournament: Tournament, teams: Sequence[RosterTeam]) -> tuple[list[Arrival], list[Team]]:
    """Also gives the stored teams that the roster does not list."""
    unlisted = {team.pk: team for team in tournament.teams.prefetch_related("players")}
    arrivals = [Arrival(team) for team in teams]
    by_name = {key_as_read(team.name): team.pk for team in unlisted.values()}
    by_name |= {team.name_key: team.pk for team in unlisted.values()}
    for arrival in arrivals:
        arrival.stored = unlisted.pop(by_name.get(name_key(arrival.read.name), 0), None)
    # A like name with mostly the same players is a corrected spelling.
    by_likeness = {key: team.pk for team in unlisted.values() for key in likenesses(team.name)}
    for arrival in arrivals:
        for key in likenesses(arrival.read.name) if by_likeness else ():
            team = unlisted.get(by_likeness.get(key, 0))
            if team and arrival.stored is None and _mostly_the_same_players(arrival.read, team):
                arrival.stored = unlisted.pop(team.pk)
    return arrivals, list(unlisted.values())


def _mostly_the_same_players(read: RosterTeam, stored: Team) -> bool:
    shared = {likenesses(player.name)[0] for player in read.players} & {likenesses(p.name)[0] for p in stored.lineup}
    return bool(shared) and 2 * len(shared) >= len(stored.lineup)


def _player_keys(team: RosterTeam) -> set[str]:
    return {key_as_read(player.name) for player in team.players}


def _tags(tags: Sequence[str] | None) -> list[str] | None:
    return None if tags is None else [tag.lower() for tag in tags]
