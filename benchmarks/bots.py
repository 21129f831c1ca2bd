"""How often one bot beats another at Internacional. Each deal is played twice, with the sides changed."""

import argparse
import random
from dataclasses import dataclass
from math import hypot
from time import process_time

import dominoes

from benchmarks.engine_peer import their_game, their_moves
from domino import BOTS, PRESETS, Game, Hand, Result

PEER = "dominoes"


@dataclass
class Player:
    name: str
    peer: dominoes.players.probabilistic_alphabeta
    seconds: float = 0
    plays: int = 0
    choices: int = 0

    def choose(self, hand: Hand, mirror: dominoes.Game, rng: random.Random) -> str:
        self.plays += 1
        if len(hand.legal) == 1:
            return hand.legal[0]
        self.choices += 1
        start = process_time()
        if self.name == PEER:
            # Until its search starts, and between plays that it rates alike, it lays a double, else its heaviest tile.
            for prefer in dominoes.players.bota_gorda, dominoes.players.double, self.peer:
                prefer(mirror)
            play = next(iter(their_moves(mirror)))
        else:
            play = BOTS[self.name](hand.view(hand.turn), rng)
        self.seconds += process_time() - start
        return play

    def __str__(self) -> str:
        spent = 1000 * self.seconds
        return f"{self.name}: {spent / self.plays:.1f} ms a play, {spent / self.choices:.1f} ms where it had a choice"


def play_out(hand: Hand, sides: tuple[Player, Player], rng: random.Random) -> Result:
    mirror = their_game(hand)
    while hand.result is None:
        play = sides[hand.turn % 2].choose(hand, mirror, rng)
        mirror.make_move(*their_moves(mirror)[play])
        hand.play(play)
    return hand.result


def duel(bot: Player, rival: Player, deals: int, seed: int) -> None:
    dealing, chance = random.Random(seed), random.Random(f"bots {seed}")
    # The other package draws on the shared generator.
    random.seed(f"peer {seed}")
    won, decided, lead = [], [], 0
    for number in range(deals):
        hand = Game(PRESETS["internacional"], number=2).deal(dealing, opener=number % 4)
        at_home, away = play_out(hand.copy(), (bot, rival), chance), play_out(hand, (rival, bot), chance)
        won.append((at_home.winner == "home") + (away.winner == "away"))
        decided.append(bool(at_home.winner) + bool(away.winner))
        lead += at_home.score[0] - at_home.score[1] + away.score[1] - away.score[0]
    share = sum(won) / sum(decided)
    # The two hands of a deal are not independent, so the error is taken over deals.
    margin = 1.96 * hypot(*(wins - share * hands for wins, hands in zip(won, decided, strict=True))) / sum(decided)
    print(f"{bot.name} against {rival.name}: {share:.1%} of {sum(decided):,} decided hands")
    print(f"  95% interval {share - margin:.1%} to {share + margin:.1%}; {lead / deals / 2:+.1f} points a hand")
    print(f"  {bot}\n  {rival}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", choices=[*BOTS, PEER])
    parser.add_argument("rival", choices=[*BOTS, PEER])
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--start-move", type=int, default=12, help="the play from which `dominoes` searches")
    parser.add_argument("--sample-size", type=int, default=20, help="the deals that it samples for each play")
    arguments = parser.parse_args()
    peer = dominoes.players.probabilistic_alphabeta(
        arguments.start_move, arguments.sample_size, player=dominoes.players.bota_gorda
    )
    duel(Player(arguments.bot, peer), Player(arguments.rival, peer), arguments.deals, arguments.seed)


if __name__ == "__main__":
    main()
