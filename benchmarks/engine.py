"""Random hands a second, and the time to solve a fresh open deal, beside the `dominoes` package."""

import argparse
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from random import Random
from statistics import mean, median
from time import process_time
from typing import TypeVar

import dominoes

from benchmarks.engine_peer import their_game, their_moves
from capicua import engine_commands
from domino import PRESETS, Game, solve

GAME = Game(PRESETS["internacional"])
TURNS = 15

Answer = TypeVar("Answer")


def timed(work: Callable[[], Answer]) -> tuple[float, Answer]:
    start = process_time()
    answer = work()
    return process_time() - start, answer


def our_hands(hands: int, rng: Random) -> None:
    for _ in range(hands):
        hand = GAME.deal(rng, opener=0)
        while hand.result is None:
            hand.play(rng.choice(hand.legal))


def our_command(hands: int, rng: Random) -> None:
    with redirect_stdout(io.StringIO()):
        status = engine_commands.main(["simulate", "--hands", str(hands), "--seed", str(rng.getrandbits(32))])
    if status:
        raise SystemExit(status)


def their_hands(hands: int, rng: Random) -> None:
    for _ in range(hands):
        game = dominoes.Game.new()
        while game.result is None:
            game.make_move(*rng.choice(game.valid_moves))


def random_hands(title: str, our_way: Callable[[int, Random], None], hands: int, rng: Random) -> None:
    # By turns, so that a change in the machine's speed falls on both.
    turns = [[timed(partial(play, hands, rng))[0] for play in (our_way, their_hands)] for _ in range(TURNS)]
    ours, theirs = (hands / median(seconds) for seconds in zip(*turns, strict=True))
    ratios = [slow / quick for quick, slow in turns]
    print(f"{title}: {ours:,.0f} against {theirs:,.0f}")
    print(f"  {median(ratios):.1f} times; from {min(ratios):.1f} to {max(ratios):.1f} over {TURNS} turns")


def open_deals(deals: int, rng: Random) -> None:
    ours, theirs = [], []
    for _ in range(deals):
        hand = GAME.deal(rng)
        game = their_game(hand)
        game.skinny_board()
        openings = their_moves(game)
        seconds, solution = timed(partial(solve, hand))
        ours.append(seconds)
        # Its search is quicker when it tries the heaviest tiles first.
        seconds, (moves, value) = timed(partial(dominoes.search.alphabeta, game, player=dominoes.players.bota_gorda))
        theirs.append(seconds)
        if value != solution.value or moves[0] not in [openings[play] for play in solution.best]:
            raise SystemExit(f"The solvers disagree on {hand.record().to_json()}")
    ratios = [slow / quick for quick, slow in zip(ours, theirs, strict=True)]
    print(f"Seconds to solve an open deal: {mean(ours):.3f} against {mean(theirs):.1f}; all {deals} answers agree")
    print(f"  {sum(theirs) / sum(ours):.0f} times; from {min(ratios):.0f} to {max(ratios):.0f} on single deals")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=2000, help="random hands in each turn")
    parser.add_argument("--deals", type=int, default=30, help="deals to solve; 0 leaves the solvers out")
    parser.add_argument("--seed", type=int, default=2026)
    arguments = parser.parse_args()
    random_hands("Random hands a second", our_hands, arguments.hands, Random(arguments.seed))
    random_hands("Hands a second of `simulate`", our_command, arguments.hands, Random(arguments.seed))
    if arguments.deals:
        open_deals(arguments.deals, Random(arguments.seed))


if __name__ == "__main__":
    main()
