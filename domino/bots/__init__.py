"""Players. A bot is a function from what its seat can see, and a source of chance, to one of its legal plays."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import MappingProxyType

from domino.bots.club import club
from domino.bots.master import master
from domino.bots.simple import at_random, heaviest
from domino.game import Game
from domino.record import Record
from domino.view import View

Bot = Callable[[View, Random], str]

BOTS: Mapping[str, Bot] = MappingProxyType({"random": at_random, "heaviest": heaviest, "club": club, "master": master})


def play_hand(game: Game, bots: Sequence[Bot], rng: Random) -> Record:
    """Deals a game's next hand and has it played: by four bots by seat, or by two, home's and away's."""
    if len(bots) not in (2, 4):
        raise ValueError("A hand is played by four bots, or by two that take a side each.")
    hand = game.deal(rng)
    # The bots get chance of their own, so the next deal does not depend on how much of it they use.
    chance = Random(rng.getrandbits(64))
    while legal := hand.legal:
        hand.play(bots[hand.turn % len(bots)](hand.view(hand.turn), chance) if len(legal) > 1 else legal[0])
    return hand.record()
