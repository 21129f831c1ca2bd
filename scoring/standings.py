"""A tournament's standings with its teams' names, and its champions."""

from dataclasses import dataclass
from typing import Any

from gameplay.models import OPEN_STATES, Game
from scoring import ranking
from scoring.loading import results_of
from tournaments.models import Team, Tournament
from tournaments.schedule import planned_rounds

ALWAYS_SHOWN = ("points", "points_against", "games_won", "match_points")


@dataclass(frozen=True)
class Standing:
    team: Team
    row: ranking.Row


def standings_of(tournament: Tournament) -> list[Standing]:
    rows = ranking.standings(results_of(tournament))
    teams = tournament.teams.in_bulk()
    return [Standing(teams[row.team], row) for row in rows if row.team in teams]


def columns_of(tournament: Tournament) -> list[str]:
    return list(dict.fromkeys([*ALWAYS_SHOWN, *tournament.ranking]))


def standings_as_data(tournament: Tournament) -> list[dict[str, Any]]:
    """As the API and the command line give them."""
    columns = columns_of(tournament)
    return [
        {"rank": standing.row.rank, "team": standing.team.pk, "name": standing.team.name}
        | {column: standing.row.values[column] for column in columns}
        for standing in standings_of(tournament)
    ]


def is_played_out(tournament: Tournament) -> bool:
    published = tournament.round_set.published().count()
    open_games = Game.objects.filter(match__round__tournament=tournament, state__in=OPEN_STATES)
    return published > 0 and published >= planned_rounds(tournament) and not open_games.exists()


def champions_of(tournament: Tournament, standings: list[Standing]) -> list[Team]:
    """Empty until the last game is official. Teams that are level on every criterion share the title."""
    return [standing.team for standing in standings if standing.row.rank == 1] if is_played_out(tournament) else []
