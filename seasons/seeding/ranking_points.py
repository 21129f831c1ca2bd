"""Orders a tournament's entrants by their players' points in a season."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial

from desk.carry_over.seed_order import Proposal, Seed, in_order
from seasons.models import Season
from seasons.ranking.current import ranking_of
from seasons.ranking.person_totals import PersonTotal
from seasons.register.gathering import register_of
from seasons.register.likeness import plain
from seasons.register.people import Person, Register
from tournaments.models import Player, Team, Tournament
from tournaments.names import licence_key


def points_proposal(season: Season) -> Proposal:
    """Reads the season now, so that this is not done under the tournament's lock."""
    return partial(_seeds_by_points, register_of(season), ranking_of(season).by_player)


def _seeds_by_points(register: Register, ranked: Mapping[int, PersonTotal], tournament: Tournament) -> list[Seed]:
    teams = list(tournament.teams.by_seed().prefetch_related("players"))
    people = _recognised(register, [player for team in teams for player in team.lineup])
    points = {
        player: ranked[each.player_id].points
        for player, person in people.items()
        for each in person.appearances
        if each.player_id in ranked
    }
    return in_order([_seed(team, points, tournament.entrant.size) for team in teams], highest_first=True)


def _seed(team: Team, points: dict[Player, Decimal], size: int) -> Seed:
    """Sums only as many players as play at once, so that a long bench earns nothing."""
    known = sorted((points[player] for player in team.lineup if player in points), reverse=True)
    if not known:
        return Seed(team, None)
    return Seed(team, sum(known[:size], Decimal(0)), [player.name for player in team.lineup if player not in points])


def _recognised(register: Register, players: Sequence[Player]) -> dict[Player, Person]:
    """Finds the players of a tournament that need not be in the season. Namesakes are not guessed between."""
    by_licence, by_name = defaultdict(list), defaultdict(list)
    for person in (person for person in register.people if not person.erased):
        for licence in _licences_of(person):
            by_licence[licence].append(person)
        for name in set(map(plain, person.names)):
            by_name[name].append(person)
    certain, by_name_alone = {}, {}
    for player in players:
        licence, known = licence_key(player.licence), register.by_player.get(player.pk)
        namesakes = [each for each in by_name[plain(player.name)] if not (licence and _licences_of(each))]
        if len(holders := [known] if known else by_licence[licence]) == 1:
            certain[player] = holders[0]
        elif len(namesakes) == 1:
            by_name_alone[player] = namesakes[0]
    claims = Counter(person.key for person in (*certain.values(), *by_name_alone.values()))
    return certain | {player: person for player, person in by_name_alone.items() if claims[person.key] == 1}


def _licences_of(person: Person) -> set[str]:
    return set(map(licence_key, [person.licence, *(each.licence for each in person.appearances)])) - {""}
