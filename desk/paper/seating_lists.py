"""Who sits where in a round, by table and by name. It is read from the games, so it follows every change."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Prefetch

from gameplay.models import SEATS, Game
from tournaments.models import MATCH_TEAMS, Match, MatchSide, Player, Round, Team
from tournaments.names import sort_key


@dataclass(frozen=True)
class Pair:
    number: int
    # More than two where a reserve came in.
    players: list[Player]


@dataclass(frozen=True)
class SeatedTable:
    number: int
    home: Pair
    # The pair that begins here, and its table in each rotation.
    away: Pair
    route: list[int]


@dataclass(frozen=True)
class Seating:
    match: Match
    tables: list[SeatedTable]

    @property
    def table_numbers(self) -> list[int]:
        return [table.number for table in self.tables]


@dataclass
class Place:
    """Where one player is. With no games, the team has a bye."""

    player: Player
    team: Team
    match: Match
    games: list[Game] = field(default_factory=list)


def seatings_of(round: Round) -> list[Seating]:
    """Lists the matches in the order of the hall, with the byes last."""
    games = Prefetch("games", Game.objects.select_related(*SEATS))
    matches = round.matches.select_related(*MATCH_TEAMS).prefetch_related(games)
    seatings = [Seating(match, _tables(_planned_games(match))) for match in matches]
    return sorted(seatings, key=lambda s: (not s.tables, s.match.sitting, s.table_numbers))


def teams_by_name(seatings: Sequence[Seating]) -> list[tuple[Team, MatchSide, Seating]]:
    """Lists each team with its opponents."""
    teams = [(team, each.match.opponents_of(team.pk), each) for each in seatings for team in each.match.teams]
    return sorted(teams, key=lambda row: sort_key(row[0].name))


def individuals_by_name(seatings: Sequence[Seating]) -> list[tuple[Team, Team | None, MatchSide, Seating]]:
    """Lists each player with their partner and their opponents."""
    return [
        (team, each.match.partner_of(team.pk), opponents, each) for team, opponents, each in teams_by_name(seatings)
    ]


def players_by_name(seatings: Sequence[Seating]) -> list[Place]:
    places: dict[int, Place] = {}
    for match in (seating.match for seating in seatings):
        teams = {team.pk: team for team in match.teams}
        for game in _planned_games(match):
            for player in filter(None, game.seats):
                places.setdefault(player.pk, Place(player, teams[player.team_id], match)).games.append(game)
        if match.is_bye:
            places |= {player.pk: Place(player, teams[player.team_id], match) for player in match.home_side.lineup}
    return sorted(places.values(), key=lambda place: (sort_key(place.player.name), place.team.number))


def _planned_games(match: Match) -> list[Game]:
    return [game for game in match.games.all() if not game.deciding]


def _tables(games: Sequence[Game]) -> list[SeatedTable]:
    at_home: dict[int, list[Game]] = defaultdict(list)
    away: dict[int, list[Player]] = defaultdict(list)
    for game in games:
        at_home[game.home_pair].append(game)
        away[game.away_pair] += game.away_players
    return [
        SeatedTable(
            here[0].table,
            Pair(number, list(dict.fromkeys(player for game in here for player in game.home_players))),
            Pair(here[0].away_pair, list(dict.fromkeys(away[here[0].away_pair]))),
            [game.table for game in games if game.away_pair == here[0].away_pair],
        )
        for number, here in sorted(at_home.items())
    ]
