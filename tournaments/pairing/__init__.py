"""Who meets whom, and at which tables. Teams are ids; nothing here reads the database."""

from tournaments.pairing.groups import group_for_late_team, snake_groups
from tournaments.pairing.history import History, Pairing, rematches
from tournaments.pairing.reasons import BY_HAND, Why, explain
from tournaments.pairing.round_robin import leaves_unequal_matches, round_robin_length, round_robin_round
from tournaments.pairing.seating import SeatedGame, SeatedMatch, games_of_match, seat_round

__all__ = [
    "BY_HAND",
    "History",
    "Pairing",
    "SeatedGame",
    "SeatedMatch",
    "Why",
    "explain",
    "games_of_match",
    "group_for_late_team",
    "leaves_unequal_matches",
    "rematches",
    "round_robin_length",
    "round_robin_round",
    "seat_round",
    "snake_groups",
]
