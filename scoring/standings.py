"""A tournament's standings with its teams' names, and its champions."""

from dataclasses import dataclass
from typing import Any

from gameplay.models import OPEN_STATES, Game
from scoring import ranking
from scoring.scoreboard import Scoreboard, scoreboard_of
from tournaments.models import Team, Tournament
from tournaments.names import name_key
from tournaments.schedule import planned_rounds

ALWAYS_SHOWN = ("points", "points_against", "games_won", "match_points")


@dataclass(frozen=True)
class Standing:
    team: Team
    row: ranking.Row


Tables = dict[int | None, list[Standing]]


def standings_of(tournament: Tournament, *, after_round: int | None = None, tag: str = "") -> list[Standing]:
    """All teams in one order, whatever their groups."""
    return standings_on(scoreboard_of(tournament), after_round=after_round, tag=tag)


def tables_of(tournament: Tournament, *, after_round: int | None = None, tag: str = "") -> Tables:
    """The standings of each group; without groups, the one table under None."""
    return tables_on(scoreboard_of(tournament), after_round=after_round, tag=tag)


def standings_on(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> list[Standing]:
    def work_out() -> list[Standing]:
        return _named(board, ranking.standings(board.results, after_round=after_round, among=teams_tagged(board, tag)))

    return list(board.once(("standings", after_round, tag), work_out))


def tables_on(board: Scoreboard, *, after_round: int | None = None, tag: str = "") -> Tables:
    if not in_groups(board):
        return {None: standings_on(board, after_round=after_round, tag=tag)}

    def work_out() -> Tables:
        groups = ranking.group_standings(board.results, after_round=after_round, among=teams_tagged(board, tag))
        return {group: _named(board, rows) for group, rows in groups.items() if rows}

    return board.once(("groups", after_round, tag), work_out)


def in_groups(board: Scoreboard) -> bool:
    return len({team.group for team in board.results.teams}) > 1


def has_tag(tags: list[str], tag: str) -> bool:
    return name_key(tag) in map(name_key, tags)


def teams_tagged(board: Scoreboard, tag: str) -> list[int] | None:
    return [team.pk for team in board.teams.values() if has_tag(team.tags, tag)] if tag else None


def _named(board: Scoreboard, rows: list[ranking.Row]) -> list[Standing]:
    return [Standing(board.teams[row.team], row) for row in rows if row.team in board.teams]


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
