"""Two bots that do not think."""

from random import Random

from domino.tiles import heaviness
from domino.view import View


def at_random(view: View, rng: Random) -> str:
    return rng.choice(view.legal)


def heaviest(view: View, rng: Random) -> str:
    """Gets rid of the most pips, and leaves a tie to chance."""
    most = max(heaviness(play)[0] for play in view.legal)
    return rng.choice([play for play in view.legal if heaviness(play)[0] == most])
