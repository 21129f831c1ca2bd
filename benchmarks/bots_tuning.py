"""Learns the weights of `domino/bots/learned.py` by self-play, and prints them.

Each round plays hands with the weights so far, plays every choice out on the true deal, and fits new weights to how
much better each choice did than the others.
"""

import argparse
import sys
from collections.abc import Iterator
from random import Random

import numpy as np

from domino import PRESETS, Game
from domino.bots.habits import TRAITS, Habits
from domino.bots.master import WIN
from domino.bots.playout import Playout
from domino.bots.table import moves_of, turns_of
from domino.tiles import mask_of

ONE_TRAIT_EACH = [Habits({trait: 1}) for trait in TRAITS]
EXPLORING = 0.1
# How much of the evidence of earlier rounds is kept, and how hard a weight is pulled to zero.
MEMORY = 0.6
RIDGE = 30


def choices(style: tuple[Habits, Habits], hands: int, rng: Random) -> Iterator[tuple[bool, np.ndarray, np.ndarray]]:
    """For each choice: whether the seat leads, each play's traits, and its worth, both less their mean."""
    for _ in range(hands):
        hand = Game(PRESETS["internacional"], number=2).deal(rng)
        while hand.legal:
            if len(hand.legal) == 1:
                hand.play(hand.legal[0])
                continue
            view, deal = hand.view(hand.turn), [mask_of(hand.tiles(seat)) for seat in range(4)]
            *_, now = turns_of(view)
            moves = moves_of(deal[now.seat], now.left, now.right)
            choice = moves, deal[now.seat], now.seat, now.unplayed, now.marks
            playout = Playout(view, now)
            ends = [playout.run(deal, move, [style] * 4) for move in moves]
            worth = np.array([WIN * won + points for won, points in ends])
            traits = np.array([habits.rate(*choice) for habits in ONE_TRAIT_EACH]).T
            yield now.leading, traits - traits.mean(axis=0), worth - worth.mean()
            ratings = style[now.leading].rate(*choice)
            hand.play((rng.choice(moves) if rng.random() < EXPLORING else moves[ratings.index(max(ratings))])[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--hands", type=int, default=4000, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng, size = Random(arguments.seed), len(TRAITS)
    weights = [{"pips": 1.0}, {"pips": 1.0}]
    squares, products = np.zeros((2, size, size)), np.zeros((2, size))
    for number in range(1, arguments.rounds + 1):
        squares, products = MEMORY * squares, MEMORY * products
        for leading, traits, worth in choices((Habits(weights[0]), Habits(weights[1])), arguments.hands, rng):
            squares[int(leading)] += traits.T @ traits
            products[int(leading)] += traits.T @ worth
        fitted = (np.linalg.solve(squares[role] + RIDGE * np.eye(size), products[role]) for role in (0, 1))
        weights = [dict(zip(TRAITS, row.round(1).tolist(), strict=True)) for row in fitted]
        print(f"Round {number} of {arguments.rounds}", file=sys.stderr)
    for trait in TRAITS:
        print(f'    "{trait}": ({weights[0][trait]}, {weights[1][trait]}),')


if __name__ == "__main__":
    main()
