"""Players. A bot is a function from what its seat can see, and a source of chance, to one of its legal plays."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from domino.bots.club import club
from domino.bots.master import master
from domino.bots.simple import at_random, heaviest
from domino.game import Game
from domino.hand import Hand
from domino.record import Record
from domino.view import View

Bot = Callable[[View, Random], str]

BOTS: Mapping[str, Bot] = MappingProxyType({"random": at_random, "heaviest": heaviest, "club": club, "master": master})


def play_hand(game: Game, bots: Sequence[Bot], rng: Random) -> Record:
    """Deals a game's next hand and has it played: by four bots by seat, or by two, home's and away's."""
    return played_out(game, bots, rng).record()


def played_out(game: Game, bots: Sequence[Bot], rng: Random) -> Hand:
    """Does as `play_hand`, and returns the finished hand, which is scored already."""
    if len(bots) not in (2, 4):
        raise ValueError("A hand is played by four bots, or by two that take a side each.")
    hand = game.deal(rng)
    # The bots get chance of their own, so the next deal does not depend on how much of it they use.
    chance = Random(rng.getrandbits(64))
    while legal := hand.legal:
        if len(legal) == 1:
            hand.play(legal[0])
        elif (bot := bots[hand.turn % len(bots)]) is at_random:
            # It looks at nothing else, and its views would cost more than the rest of the hand.
            hand.play(chance.choice(legal))
        else:
            hand.play(bot(hand.view(hand.turn), chance))
    return hand
