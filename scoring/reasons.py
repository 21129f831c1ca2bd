"""Why a team stands where it does: the ranking's own arithmetic, for the table that the team is in."""

from dataclasses import replace

from scoring import ranking
from scoring.scoreboard import Scoreboard
from scoring.standings import columns_of, in_groups


def why_on(board: Scoreboard, team: int, other: int, after_round: int | None = None) -> ranking.Explanation:
    """Teams of different groups are compared as they stand among all teams."""
    one_group = in_groups(board) and board.teams[team].group == board.teams[other].group
    return board.official(
        ("why", frozenset((team, other)), after_round),
        lambda: ranking.why_rank(board.results, team, other, after_round=after_round, in_groups=one_group),
    )


def totals_on(board: Scoreboard, team: int, after_round: int | None = None) -> dict[str, ranking.Working]:
    """Every figure that the standings show, and not only those that rank."""
    shown = [*board.tournament.ranking, *columns_of(board.tournament)]
    results = replace(board.results, settings=replace(board.results.settings, ranking=shown))
    return board.official(
        ("totals", team, after_round), lambda: ranking.workings(results, team, after_round=after_round)
    )


def ranks_on(board: Scoreboard) -> dict[int, dict[int, int]]:
    """Round -> team -> its rank in its table after that round. The teams stand in that order."""
    return board.official("ranks", lambda: ranking.ranks_by_round(board.results, in_groups=in_groups(board)))
