"""Guesses the unseen tiles from the passes, and from what each seat chose to play."""

from collections.abc import Sequence
from math import ceil, exp
from random import Random
from typing import NamedTuple

from domino.bots.learned import LEARNED
from domino.bots.table import NO_END, Turn, moves_of
from domino.bots.unseen import Unseen
from domino.hand import opens_with_double_six
from domino.tiles import PASS, PLAYS, SUIT, WEIGHT, Table, mask_of, tile_of
from domino.view import View

# Before any play, the chance that the opponents are the kind that always sheds its heaviest tile.
_SHEDDERS = 0.35
# A thinking player is e times as likely to make a play that its habits rate this much higher.
_PARTNER_SPREAD = 3.0
_OPPONENT_SPREAD = 4.0
# And now and then plays anything at all, so that no choice ever rules a deal out.
_WHIM = 0.05
_DRAWS_PER_DEAL = 1.5
# Where few deals are possible, drawing each about this often is enough.
_DRAWS_PER_WAY = 5

_HEAVIER_THAN = [sum(1 << index for index, weight in enumerate(WEIGHT) if weight > pips) for pips in range(19)]


class Guess(NamedTuple):
    deal: tuple[int, ...]
    """The tiles that each seat still holds."""
    opponents_shed: bool
    """Whether the opponents always lay their heaviest tile."""


class _Witness:
    """What one seat's turns say about the tiles that it still holds."""

    def __init__(self, view: View, turns: Sequence[Turn], seat: int) -> None:
        self.passed_on = 0
        self.heavier = 0
        """The tiles that it would have laid by now, if it always laid its heaviest."""
        self._choices: list[tuple[Turn, str, int]] = []
        self._spread = _PARTNER_SPREAD if seat == view.seat ^ 2 else _OPPONENT_SPREAD
        laid = 0
        for turn, play in reversed(list(zip(turns, view.plays, strict=False))):
            if turn.seat != seat or (turn.left == NO_END and opens_with_double_six(view.rules, view.number)):
                continue
            fitting = -1 if turn.left == NO_END else SUIT[turn.left] | SUIT[turn.right]
            if play == PASS:
                self.passed_on |= fitting
                continue
            touching, leaves, bit = PLAYS[play]
            laid |= bit
            self.heavier |= fitting & _HEAVIER_THAN[touching + leaves]
            self._choices.append((turn, tile_of(play) if turn.left == NO_END else play, laid))
        self.if_thinking = Table(self._chance_if_thinking)
        self.if_shedding = Table(self._chance_if_shedding)

    def _chance_if_thinking(self, holding: int) -> float:
        """The chance of its plays, from a player with sound habits who still holds these tiles."""
        chance = 1.0
        for turn, play, laid in self._choices:
            tiles = holding | laid
            moves = moves_of(tiles, turn.left, turn.right)
            if len(moves) > 1:
                ratings = LEARNED[turn.leading].rate(moves, tiles, turn.seat, turn.unplayed, turn.marks)
                total = chosen = 0.0
                for move, rating in zip(moves, ratings, strict=True):
                    total += (liking := exp(rating / self._spread))
                    if move[4] == play:
                        chosen = liking
                chance *= (1 - _WHIM) * chosen / total + _WHIM / len(moves)
        return chance

    def _chance_if_shedding(self, holding: int) -> float:
        chance = 1.0
        for turn, play, laid in self._choices:
            pips = [move[1] + move[2] for move in moves_of(holding | laid, turn.left, turn.right)]
            if max(pips) > PLAYS[play][0] + PLAYS[play][1]:
                return 0.0
            chance /= pips.count(max(pips))
        return chance


def guess_deals(view: View, turns: Sequence[Turn], rng: Random, deals: int) -> list[Guess]:
    """That many guesses, in no order, each about as often as it is likely."""
    others = [(view.seat + step) % 4 for step in (1, 2, 3)]
    following, partner, previous = (_Witness(view, turns, seat) for seat in others)
    own, counts = mask_of(view.tiles), view.counts
    unseen = turns[-1].unplayed ^ own
    room = [counts[seat] for seat in others]
    # The fourth place is for the tiles that sleep.
    room.append(unseen.bit_count() - sum(room))
    barred = [following.passed_on, partner.passed_on, previous.passed_on, 0]
    kinds = [(False, 1 - _SHEDDERS, Unseen(unseen, room, barred), following.if_thinking, previous.if_thinking)]
    if following.if_shedding[0] and previous.if_shedding[0]:
        barred = [barred[0] | following.heavier, barred[1], barred[2] | previous.heavier, 0]
        if (possible := Unseen(unseen, room, barred)).ways:
            kinds.append((True, _SHEDDERS, possible, following.if_shedding, previous.if_shedding))
    weights: dict[Guess, float] = {}
    for shed, prior, possible, of_following, of_previous in kinds:
        draws = min(ceil(_DRAWS_PER_DEAL * deals / len(kinds)), _DRAWS_PER_WAY * possible.ways)
        share = prior * possible.ways / draws
        for _ in range(draws):
            hands = (own, *possible.draw(rng)[:3])
            guess = Guess(hands[-view.seat :] + hands[: -view.seat], shed)
            chance = of_following[hands[1]] * partner.if_thinking[hands[2]] * of_previous[hands[3]]
            weights[guess] = weights.get(guess, 0.0) + share * chance
    return _in_proportion(weights, deals, rng)


def _in_proportion(weights: dict[Guess, float], size: int, rng: Random) -> list[Guess]:
    """Picks at even steps along the weights, which adds less noise than picking at random."""
    step = sum(weights.values()) / size
    picked, owed = [], rng.random()
    for guess, weight in weights.items():
        owed += weight / step
        picked += [guess] * int(owed)
        owed %= 1
    rng.shuffle(picked)
    return picked
