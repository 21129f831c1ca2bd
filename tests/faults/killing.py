"""Kills a server in mid-play, again and again."""

import time
from contextlib import contextmanager
from random import Random

from tests.faults.hall import Hall

MOST_KILLS = 95


def kill_again_and_again(site, kills, kill, in_mid_round):
    """Every other kill is aimed between a round's matches and its games, and the rest fall by chance."""
    assert 1 <= kills <= MOST_KILLS, "each kill takes a round, and a tournament has only so many"
    chance = Random(kills)
    cut_hands = cut_rounds = 0

    @contextmanager
    def by_chance(hall):
        hall.publish()
        time.sleep(chance.uniform(0, 0.4))
        yield

    with Hall(site, rounds=max(14, kills + 1), pause=0) as hall:
        for number in range(kills):
            cut, rounds = hall.troubles["cut"], hall.rounds
            with (by_chance if number % 2 else in_mid_round)(hall):
                kill()
            cut_rounds += hall.check_stored()[1] == rounds
            site.start()
            hall.goes_on()
            cut_hands += hall.troubles["cut"] > cut
        hall.check("cut", "no server")

    print(f"\n{kills} kills: {cut_hands} cut off a pad's call, and {cut_rounds} a round before it was stored.")
    print(f"{len(hall.acknowledged)} hands and {hall.rounds} rounds were acknowledged, and each is stored once.")
    print(f"{len(hall.repeated)} of the hands had been stored when their answer was cut off, and were sent again.")
    assert cut_hands > 0
    assert cut_rounds > 0
