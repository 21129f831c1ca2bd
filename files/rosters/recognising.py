"""Finds the stored team that each team of a roster is, though its name may have changed."""

from collections.abc import Mapping, Sequence

from desk.teams.pair_names import bears_its_players_names, former_names
from files.reading import RosterTeam, key_as_read, likenesses
from files.rosters.arrivals import Arrival
from tournaments.models import Player, Team, Tournament
from tournaments.names import name_key
from tournaments.team_entries import SAME_PERSON, PlayerEntry, recognise


def recognised(
    tournament: Tournament, teams: Sequence[RosterTeam], answers: Mapping[str, object] | None
) -> tuple[list[Arrival], list[Team]]:
    """Returns an arrival for each team, and the stored teams that the roster does not list."""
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
