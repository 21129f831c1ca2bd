"""Standings and tie-breaks, as functions on plain values. docs/standings.md gives the rules that they follow."""

from scoring.ranking.criteria import CRITERIA, Criterion
from scoring.ranking.matches import MatchOutcome, match_outcome
from scoring.ranking.results import Adjustment, Game, GameState, Match, Results, Settings, Side, Team
from scoring.ranking.table import Row, group_standings, ranks_by_round, standings

__all__ = [
    "CRITERIA",
    "Adjustment",
    "Criterion",
    "Game",
    "GameState",
    "Match",
    "MatchOutcome",
    "Results",
    "Row",
    "Settings",
    "Side",
    "Team",
    "group_standings",
    "match_outcome",
    "ranks_by_round",
    "standings",
]
