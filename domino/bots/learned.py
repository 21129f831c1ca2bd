"""Habits learned by self-play. `python -m benchmarks.bots_tuning` prints the table."""

from domino.bots.habits import Habits

# Each trait's worth to a seat that follows its partner, and to one that leads.
_WEIGHTS = {
    "pips": (0.6, 0.7),
    "stays_in": (-3.5, -1.9),
    "double": (5.8, 26.8),
    "double_own": (-3.0, -3.4),
    "double_out": (1.7, 1.3),
    "double_alone": (-8.0, -6.3),
    "last_of_suit": (-1.4, -1.9),
    "last_of_suit_out": (-1.7, -1.4),
    "bare_double": (0.4, 1.6),
    "keeps_double": (-0.4, -2.8),
    "spent_own": (-1.6, 0.4),
    "spent_out": (0.9, 2.3),
    "can_follow": (-4.5, -3.9),
    "own": (3.3, 3.5),
    "out": (-1.2, -0.8),
    "own_double": (2.7, 4.3),
    "most_of_suit": (0.0, 2.2),
    "only_mine": (13.7, 25.2),
    "dead_end": (7.6, 6.4),
    "one_out": (3.8, 4.9),
    "square": (4.3, 0.7),
    "square_can_follow": (9.4, 6.6),
    "square_own": (-3.5, 1.3),
    "square_out": (-0.5, 0.3),
    "square_own_double": (1.4, -3.2),
    "square_most_of_suit": (2.8, 2.6),
    "square_only_mine": (-2.7, -16.5),
    "square_dead_end": (3.8, 3.2),
    "square_one_out": (-1.6, 7.4),
    "next_lacks": (-5.4, -3.9),
    "partner_lacks": (-4.8, -2.3),
    "previous_lacks": (1.8, 0.8),
    "next_led": (-4.8, -4.1),
    "partner_led": (4.4, 4.0),
    "previous_led": (-1.5, -1.8),
    "self_led": (4.9, 4.5),
    "next_must_pass": (4.9, 2.7),
    "partner_must_pass": (-2.3, -3.3),
    "previous_must_pass": (-1.1, -1.8),
}

LEARNED = (
    Habits({trait: following for trait, (following, _) in _WEIGHTS.items()}),
    Habits({trait: leading for trait, (_, leading) in _WEIGHTS.items()}),
)
