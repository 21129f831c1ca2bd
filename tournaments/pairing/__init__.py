"""Who meets whom, and at which tables. Teams are ids; nothing here reads the database."""

from tournaments.pairing.groups import group_for_late_team, snake_groups
from tournaments.pairing.history import History, Pairing, rematches
from tournaments.pairing.individual.swiss_tables import swiss_tables
from tournaments.pairing.knockout import check_knockout_round, knockout_round, stage_name, stage_places
from tournaments.pairing.playoff import playoff_seeds
from tournaments.pairing.reasons import BY_HAND, Why, explain
from tournaments.pairing.round_robin import leaves_unequal_matches, round_robin_length, round_robin_round
from tournaments.pairing.seating import SeatedGame, SeatedMatch, games_of_match, seat_round
from tournaments.pairing.swiss import swiss_round
from tournaments.pairing.ties import Knockout, Tie, Winners, bracket

__all__ = [
    "BY_HAND",
    "History",
    "Knockout",
    "Pairing",
    "SeatedGame",
    "SeatedMatch",
    "Tie",
    "Why",
    "Winners",
    "bracket",
    "check_knockout_round",
    "explain",
    "games_of_match",
    "group_for_late_team",
    "knockout_round",
    "leaves_unequal_matches",
    "playoff_seeds",
    "rematches",
    "round_robin_length",
    "round_robin_round",
    "seat_round",
    "snake_groups",
    "stage_name",
    "stage_places",
    "swiss_round",
    "swiss_tables",
]
