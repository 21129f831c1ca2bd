"""What annulling a team's matches would do to its table."""

from dataclasses import dataclass, replace

from scoring import ranking
from scoring.missing_points import figure_shown
from scoring.scoreboard import scoreboard_of
from scoring.standings import in_groups, leading_figure, official_tables
from tournaments.models import Team
from tournaments.systems import system_of


@dataclass(frozen=True)
class Change:
    team: Team
    # Each is the place, and the figure on the leading criterion.
    before: tuple[int | None, str]
    after: tuple[int | None, str]


@dataclass(frozen=True)
class Annulment:
    lead: ranking.Criterion
    table: list[Change]


def annulment_of(team: Team) -> Annulment | None:
    """Returns None where there is nothing to offer: in a knockout, for an individual, before a match, or once done."""
    tournament = team.tournament
    if team.annulled or tournament.entrant.is_individual or system_of(tournament).places_by_stage:
        return None
    board = scoreboard_of(tournament)
    if team.pk not in board.programme.matches_of_team:
        return None
    teams = [replace(each, annulled=True) if each.id == team.pk else each for each in board.results.teams]
    results, group = replace(board.results, teams=teams), team.group if in_groups(board) else None
    after = ranking.group_standings(results)[team.group]
    before = {row.team: row for row in official_tables(board)[group]}
    lead = leading_figure(tournament)

    def figures(row: ranking.Row) -> tuple[int | None, str]:
        return row.place, figure_shown(row, lead.name)

    table = [Change(board.teams[row.team], figures(before[row.team]), figures(row)) for row in after]
    return Annulment(lead, table)
