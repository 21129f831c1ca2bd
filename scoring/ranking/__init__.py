"""Standings and tie-breaks, as functions on plain values. docs/standings.md gives the rules that they follow."""

from scoring.ranking.clubs import ClubRow, club_ranking, club_standings
from scoring.ranking.criteria import CRITERIA, Criterion, Term
from scoring.ranking.in_play import MatchToPlay, round_date, round_in_play
from scoring.ranking.knockout import TieOutcome, TieVerdict, tie_outcome
from scoring.ranking.outcomes import MatchOutcome, match_outcome
from scoring.ranking.pairs import (
    PairRow,
    Pollona,
    best_pairs,
    pair_ranking,
    pair_standings,
    player_standings,
    pollonas,
    ranked_again,
)
from scoring.ranking.places import Run, across_groups, final_places
from scoring.ranking.records import Source, walkovers_ahead
from scoring.ranking.results import Adjustment, Game, GamesResult, GameState, Match, Results, Settings, Team
from scoring.ranking.table import Row, group_standings, ranks_by_round, standings
from scoring.ranking.why import Comparison, Explanation, Working, why_rank, workings

__all__ = [
    "CRITERIA",
    "Adjustment",
    "ClubRow",
    "Comparison",
    "Criterion",
    "Explanation",
    "Game",
    "GameState",
    "GamesResult",
    "Match",
    "MatchOutcome",
    "MatchToPlay",
    "PairRow",
    "Pollona",
    "Results",
    "Row",
    "Run",
    "Settings",
    "Source",
    "Team",
    "Term",
    "TieOutcome",
    "TieVerdict",
    "Working",
    "across_groups",
    "best_pairs",
    "club_ranking",
    "club_standings",
    "final_places",
    "group_standings",
    "match_outcome",
    "pair_ranking",
    "pair_standings",
    "player_standings",
    "pollonas",
    "ranked_again",
    "ranks_by_round",
    "round_date",
    "round_in_play",
    "standings",
    "tie_outcome",
    "walkovers_ahead",
    "why_rank",
    "workings",
]
