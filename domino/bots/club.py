"""The habits of a decent club player."""

from random import Random

from domino.bots.habits import Habits
from domino.bots.table import legal_moves, turns_of
from domino.tiles import mask_of
from domino.view import View

_HABITS = Habits(
    {
        # Get rid of doubles and of heavy tiles.
        "double": 8,
        "pips": 1,
        # Bring out your long suit, and keep a tile of every suit.
        "own": 3,
        "can_follow": 3,
        "last_of_suit": -2,
        # Leave your partner's suit open, and cover the opponents'.
        "partner_led": 3,
        "next_led": -3,
        "previous_led": -3,
        # Remember who passed on what.
        "next_lacks": 5,
        "previous_lacks": 2,
        "partner_lacks": -4,
    }
)


def club(view: View, rng: Random) -> str:
    *_, now = turns_of(view)
    moves = legal_moves(view, now)
    ratings = _HABITS.rate(moves, mask_of(view.tiles), now.seat, now.unplayed, now.marks)
    return rng.choice([move[-1] for move, rating in zip(moves, ratings, strict=True) if rating == max(ratings)])
