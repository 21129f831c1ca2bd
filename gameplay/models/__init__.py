from gameplay.models.clocks import Clock, MatchClock
from gameplay.models.games import (
    FINISHED_STATES,
    OPEN_STATES,
    SEATS,
    UNBEGUN_STATES,
    UNFINISHED_STATES,
    Ends,
    Game,
    Sides,
)
from gameplay.models.match_outcomes import Award, MatchResult
from gameplay.models.notices import PARTED, PARTED_LATE, TWO_VERSIONS, Alert, Receipt
from gameplay.models.sheets import FinalScore, Hand, Penalty

__all__ = [
    "FINISHED_STATES",
    "OPEN_STATES",
    "PARTED",
    "PARTED_LATE",
    "SEATS",
    "TWO_VERSIONS",
    "UNBEGUN_STATES",
    "UNFINISHED_STATES",
    "Alert",
    "Award",
    "Clock",
    "Ends",
    "FinalScore",
    "Game",
    "Hand",
    "MatchClock",
    "MatchResult",
    "Penalty",
    "Receipt",
    "Sides",
]
