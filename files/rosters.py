"""Sets the teams that were read from a roster beside those that are stored, and stores them: all, or none."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from desk.setup.tournaments import change_settings
from desk.teams.entering import add_team, change_team
from desk.teams.identity import Doubt, answered, are_open, doubts_about, settled
from desk.teams.many_entries import one_by_one, step_aside_to_enter
from desk.teams.other_teams import OtherTeams
from desk.teams.pair_names import bears_its_players_names, former_names
from files.later_changes import HOME_PARTS, LaterChanges, changes_after, log_mark
from files.reading import Fault, RosterTeam, faulty_rows, key_as_read, likenesses, remarks_on, tidy
from files.reading.roster_home import Home
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Player, Team, Tournament
from tournaments.names import name_key
from tournaments.team_entries import SAME_PERSON, PlayerEntry, TeamEntry, most_teams_in, recognise, too_many_teams


@dataclass
class StoredRoster:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    # A sentence for each thing that the roster has overwritten.
    replaced: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        if self.added and not (self.changed or self.unchanged):
            return _("Entries added: %(added)s.") % vars(self)
        return _("Added: %(added)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % vars(self)


@dataclass
class Arrival:
    """Holds a team of the roster, and the stored team that it is."""

    read: RosterTeam
    stored: Team | None = None
    remarks: list[str] = field(default_factory=list)
    # The roster calls the pair by the names of players that it had, which is no name of its own.
    by_former_name: bool = False
    # What the director has answered to the `doubts`, as the form sent it.
    answers: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def _as_listed(self) -> TeamEntry:
        """What a file is silent on stays as it was typed. So does an apostrophe that reading has straightened."""
        team = self.read
        names = [self.stored.name, *(player.name for player in self.stored.players.all())] if self.stored else []
        names += [self.stored.venue] if self.stored else []
        typed = {tidy(name): name for name in names}
        players = [PlayerEntry(typed.get(p.name, p.name), p.licence or None, p.tags or None) for p in team.players]
        name = None if self.by_former_name else typed.get(team.name, team.name)
        entry, home = TeamEntry(name, players or None, team.club or None, team.tags or None), team.home
        return replace(entry, venue=typed.get(home.venue, home.venue) or None, usual_day=home.day, usual_time=home.at)

    @cached_property
    def doubts(self) -> list[Doubt]:
        return doubts_about(self.stored, self._as_listed.players or ()) if self.stored else []

    @property
    def entry(self) -> TeamEntry:
        entry = self._as_listed
        if not (self.answers and entry.players):
            return entry
        return replace(entry, players=answered(entry.players, self.doubts, self.answers))

    @property
    def has_open_doubts(self) -> bool:
        return are_open(self.doubts, self.entry.players or ())

    @property
    def differing_parts(self) -> set[str]:
        """Returns the parts of the stored team that the roster would change."""
        team, entry = self.stored, self.entry
        if team is None:
            return set()
        facts: list[tuple[object, ...]] = [
            ("name", entry.name, team.name),
            ("club", entry.club, team.club),
            ("tags", _tags(entry.tags), team.tags),
            *((part, getattr(entry, part), getattr(team, part)) for part in HOME_PARTS),
        ]
        facts.append(("players", len(entry.players) if entry.players else None, len(team.lineup)))
        for new, old in zip(entry.players or (), team.lineup, strict=False):
            details = (new.name, old.name), (new.licence, old.licence), (_tags(new.tags), old.tags)
            facts += [("players", *detail) for detail in details]
        return {str(part) for part, given, stored in facts if given is not None and given != stored}

    @property
    def changes_nothing(self) -> bool:
        return self.stored is not None and not self.differing_parts

    def replacements(self, *, asking: bool = False) -> list[str]:
        """Says what the roster overwrites. A page that is `asking` about its doubts settles none of them itself."""
        team, entry = self.stored, self.entry
        if team is None or self.changes_nothing:
            return []
        facts = [(_("Name"), team.name, entry.name), (_("Club"), team.club, entry.club)]
        facts.append((_("Tags"), _listed(team.tags), _listed(_tags(entry.tags))))
        facts.append((_("Venue"), team.venue, entry.venue))
        facts.append((_("Usual day"), str(Home(day=team.usual_day)), str(Home(day=entry.usual_day)) or None))
        facts.append((_("Usual time"), str(Home(at=team.usual_time)), str(Home(at=entry.usual_time or None)) or None))
        if not entry.players:
            return list(_overwritten(facts))
        players = (self._as_listed.players or ()) if asking and self.doubts else settled(team, entry.players)
        known = recognise(players, list(team.players.all()))
        for new, old in zip(players, known, strict=True):
            if old:
                facts.append((_("Player"), old.name, new.name))
                facts.append((_("Licence of %(player)s") % {"player": new.name}, old.licence, new.licence))
                facts.append(
                    (_("Tags of %(player)s") % {"player": new.name}, _listed(old.tags), _listed(_tags(new.tags)))
                )
        if known[: len(team.lineup)] != team.lineup:
            facts.append((_("Line-up"), _listed(team.lineup), _listed([player.name for player in players])))
        return list(_overwritten(facts))

    def undoes(self, later: LaterChanges) -> bool:
        if self.stored is None:
            return name_key(self.read.name) in later.names_given_up
        return bool(self.differing_parts & later.team_parts[self.stored.number])


def preview_roster(
    tournament: Tournament, teams: Sequence[RosterTeam], answers: Mapping[str, object] | None = None
) -> list[Arrival]:
    """Returns what `store_roster` would do, with all that the director should look at first."""
    arrivals, unlisted = _recognised(tournament, teams, answers)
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


def store_roster(
    tournament_id: int,
    teams: Sequence[RosterTeam],
    by: Actor,
    *,
    mark: int | None = None,
    answers: Mapping[str, object] | None = None,
) -> StoredRoster:
    """A team that is there already is brought up to date, so a corrected file can be imported again.

    `mark` is the `log_mark` of when the roster came, which is now unless given. `answers` settle its doubts.
    """
    step_aside_to_enter(len(teams))
    stored, faults = StoredRoster(), []
    with changing(tournament_id) as tournament:
        later = changes_after(tournament_id, log_mark(tournament_id) if mark is None else mark)
        arrivals = _recognised(tournament, teams, answers)[0]
        _check_room(tournament, arrivals)
        for arrival in one_by_one(arrivals):
            try:
                _store(tournament_id, arrival, later, by, stored)
            except Refusal as refusal:
                faults.append(Fault(arrival.read.row, refusal.message))
        if faults:
            raise faulty_rows(faults)
        if not (stored.added or stored.changed):
            transaction.set_rollback(True)
    return stored


def _check_room(tournament: Tournament, arrivals: Sequence[Arrival]) -> None:
    new = [arrival for arrival in arrivals if arrival.stored is None]
    if too_many := new[most_teams_in(tournament) - tournament.teams.count() :]:
        raise faulty_rows(Fault(arrival.read.row, too_many_teams(tournament).message) for arrival in too_many)


def _store(tournament_id: int, arrival: Arrival, later: LaterChanges, by: Actor, stored: StoredRoster) -> None:
    if arrival.undoes(later):
        message = _("“%(team)s” was changed after the list was sent, and the list would undo that.")
        raise Conflict(message % {"team": arrival.stored or arrival.read.name}, code="changed")
    replaced = [f"{arrival.stored}. {sentence}" for sentence in arrival.replacements()]
    if arrival.stored is None:
        add_team(tournament_id, arrival.entry, by)
        stored.added += 1
    elif not arrival.changes_nothing and change_team(tournament_id, arrival.stored.pk, arrival.entry, by):
        stored.changed += 1
        stored.replaced += replaced
    else:
        stored.unchanged += 1


def fewer_pairs(tournament: Tournament, teams: Sequence[RosterTeam]) -> int | None:
    """Returns the pairs that each team of a first roster has, if that is fewer than the tournament was made for."""
    sizes = {len(team.players) // 2 for team in teams}
    alike = len(teams) > 1 and len(sizes) == 1 and 0 < min(sizes) < tournament.entrant.pairs_per_side
    return min(sizes) if alike and not tournament.teams.exists() else None


def store_smaller_teams(tournament_id: int, teams: Sequence[RosterTeam], by: Actor, **options: Any) -> StoredRoster:
    """Stores the roster after fitting the tournament to teams that have `fewer_pairs`."""
    step_aside_to_enter(len(teams))
    with changing(tournament_id) as tournament:
        if pairs := fewer_pairs(tournament, teams):
            change_settings(tournament_id, {"pairs_per_team": pairs}, by)
        return store_roster(tournament_id, teams, by, **options)


def _recognised(
    tournament: Tournament, teams: Sequence[RosterTeam], answers: Mapping[str, object] | None
) -> tuple[list[Arrival], list[Team]]:
    """Also gives the stored teams that the roster does not list."""
    unlisted = {team.pk: team for team in tournament.teams.prefetch_related("players")}
    arrivals = [Arrival(team, answers=answers or {}) for team in teams]
    by_name = {key_as_read(team.name): team.pk for team in unlisted.values()}
    by_name |= {team.name_key: team.pk for team in unlisted.values()}
    for arrival in arrivals:
        arrival.stored = unlisted.pop(by_name.get(name_key(arrival.read.name), 0), None)
    _recognise_renamed_pairs(tournament, arrivals, unlisted)
    # A like name with mostly the same players is a corrected spelling.
    by_likeness = {key: team.pk for team in unlisted.values() for key in likenesses(team.name)}
    for arrival in arrivals:
        for key in likenesses(arrival.read.name) if by_likeness else ():
            team = unlisted.get(by_likeness.get(key, 0))
            if team and arrival.stored is None and _mostly_the_same_players(arrival.read, team):
                arrival.stored = unlisted.pop(team.pk)
    return arrivals, list(unlisted.values())


def _recognise_renamed_pairs(tournament: Tournament, arrivals: Sequence[Arrival], unlisted: dict[int, Team]) -> None:
    """A pair that is named after its players is known by a name that it had, or by both of them being the same."""
    former = {key_as_read(name): team for name, team in former_names(tournament).items()}
    pairs = [team for team in unlisted.values() if bears_its_players_names(team)]
    by_person = {key: team for team in pairs for player in team.lineup[:2] for key in _person_keys(player)}
    for arrival in (arrival for arrival in arrivals if arrival.stored is None):
        arrival.stored = unlisted.pop(former.get(key_as_read(arrival.read.name), 0), None)
        arrival.by_former_name = arrival.stored is not None
        two = [PlayerEntry(player.name, player.licence) for player in arrival.read.players[:2]]
        for team in (by_person[key] for player in two for key in _person_keys(player) if key in by_person):
            if arrival.stored is None and len(two) == 2 and all(recognise(two, team.lineup[:2])):
                arrival.stored = unlisted.pop(team.pk, None)


def _person_keys(person: Player | PlayerEntry) -> list[str]:
    return [key for key_of in SAME_PERSON if (key := key_of(person))]


def _mostly_the_same_players(read: RosterTeam, stored: Team) -> bool:
    shared = {likenesses(player.name)[0] for player in read.players} & {likenesses(p.name)[0] for p in stored.lineup}
    return bool(shared) and 2 * len(shared) >= len(stored.lineup)


def _player_keys(team: RosterTeam) -> set[str]:
    return {key_as_read(player.name) for player in team.players}


def _tags(tags: Sequence[str] | None) -> list[str] | None:
    return None if tags is None else [tag.lower() for tag in tags]


def _listed(things: Sequence[object] | None) -> str:
    return ", ".join(map(str, things or ()))


def _overwritten(facts: Sequence[tuple[str, str, str | None]]) -> Iterator[str]:
    for what, old, new in facts:
        if old and new and old != new:
            yield _("%(what)s: “%(old)s” becomes “%(new)s”.") % {"what": what, "old": old, "new": new}
