"""Who has sat down to play, and who has won without doing so."""

from scoring.ranking.outcomes import match_outcome
from scoring.ranking.results import GameState, Results


def walkover_winners(results: Results) -> frozenset[int]:
    """Gives the teams that have won a whole match by walkover."""
    given = (match for match in results.matches if any(game.absent for game in match.games))
    return frozenset(
        team
        for match in given
        if (outcome := match_outcome(match, results.settings)).finished and outcome.walkover
        for teams, tally in zip(match.sides, (outcome.home, outcome.away), strict=True)
        if tally.won
        for team in teams
    )


def teams_that_played(results: Results) -> set[int]:
    """Gives the teams that have finished a game at a table."""
    return {
        team
        for match in results.matches
        if match.is_settled or any(game.state is GameState.OFFICIAL and not game.absent for game in match.games)
        for teams in match.sides
        for team in teams
    }
