"""The strongest bot: guesses the unseen tiles, and plays each choice out on many such deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import hypot
from random import Random

from domino.bots.inference import Guess, guess_deals
from domino.bots.learned import LEARNED
from domino.bots.playout import Playout
from domino.bots.table import Move, legal_moves, turns_of
from domino.seats import SEATS
from domino.view import View

# Effort is counted in deals and never in seconds, so that a seeded run repeats on any machine.
DEALS = 400
# What winning the hand is worth besides its score, in pips.
WIN = 60

_BATCH = 40
# A play that trails the best by this many standard errors is given no more deals.
_HOPELESS = 2.0


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a play is worth to its side, on what its seat can know."""

    play: str
    wins: float
    """The share of the guessed deals in which the side wins the hand."""
    points: float
    """The side's score less the other's, on average."""
    rating: float
    """The mix of the two by which `master` chooses, in points."""


class _Trials:
    """Guessed deals, and how plays come out on them."""

    def __init__(self, view: View, rng: Random, deals: int) -> None:
        if deals < 1:
            raise ValueError("An estimate needs at least one deal.")
        turns = list(turns_of(view))
        self.moves = legal_moves(view, turns[-1])
        self.guesses = guess_deals(view, turns, rng, deals)
        self._win = WIN / view.rules.pips_per_point
        playout = Playout(view, turns[-1])
        styles = [LEARNED] * 4, [LEARNED if seat % 2 == view.seat % 2 else None for seat in SEATS]
        # Late in a hand the same few deals come up again and again.
        self.outcome = cache(lambda guess, move: playout.run(guess.deal, move, styles[guess.opponents_shed]))

    def ratings(self, move: Move, guesses: Sequence[Guess]) -> list[float]:
        return [self._win * won + points for won, points in (self.outcome(guess, move) for guess in guesses)]


def master(view: View, rng: Random, deals: int = DEALS) -> str:
    if len(view.legal) == 1:
        return view.legal[0]
    trials = _Trials(view, rng, deals)
    ratings: dict[Move, list[float]] = {move: [] for move in trials.moves}
    for start in range(0, len(trials.guesses), _BATCH):
        for move, so_far in ratings.items():
            so_far += trials.ratings(move, trials.guesses[start : start + _BATCH])
        best = max(ratings.values(), key=sum)
        ratings = {move: so_far for move, so_far in ratings.items() if not _trails(so_far, best)}
        if len(ratings) == 1:
            break
    return max(ratings, key=lambda move: sum(ratings[move]))[-1]


def _trails(ratings: Sequence[float], best: Sequence[float]) -> bool:
    # Both were tried on the same deals, so the luck of the deal cancels out of each gap.
    gaps = [ahead - behind for ahead, behind in zip(best, ratings, strict=True)]
    return sum(gaps) > _HOPELESS * hypot(*gaps)


def estimate(view: View, rng: Random, deals: int = DEALS) -> list[Estimate]:
    """Each of a seat's legal plays as `master` sees it, the best first. All are tried on the same guessed deals."""
    if not view.legal:
        return []
    trials = _Trials(view, rng, deals)
    estimates, size = [], len(trials.guesses)
    for move in trials.moves:
        won, points = zip(*(trials.outcome(guess, move) for guess in trials.guesses), strict=True)
        rating = sum(trials.ratings(move, trials.guesses))
        estimates.append(Estimate(move[-1], won.count(1) / size, sum(points) / size, rating / size))
    return sorted(estimates, key=lambda each: -each.rating)
