"""Kills a server in mid-play, again and again."""

import time
from contextlib import contextmanager
from random import Random

from tests.faults.hall import Hall

MOST_KILLS = 80
# A kill can come a moment too late, so there are further ones until work has been hit.
SPARE_KILLS = 6


def kill_again_and_again(site, kills, kill, in_mid_round):
    """Every other kill is aimed between a round's matches and its games, and the rest fall by chance."""
    assert 1 <= kills <= MOST_KILLS, "each kill takes a round, and a tournament has only so many"
    chance = Random(kills)
    made = cut_hands = cut_rounds = 0

    @contextmanager
    def by_chance(hall):
        hall.publish()
        time.sleep(chance.uniform(0, 0.4))
        yield

    with Hall(site, rounds=kills + SPARE_KILLS + 6, pause=0) as hall:
        while made < kills or not (cut_hands and cut_rounds):
            assert made < kills + SPARE_KILLS, "the kills hit no work in flight"
            cut, rounds = hall.troubles["cut"], hall.rounds
            with (by_chance if made % 2 else in_mid_round)(hall):
                kill()
            made += 1
            cut_rounds += hall.check_stored()[1] == rounds
            site.start()
            hall.goes_on()
            cut_hands += hall.troubles["cut"] > cut
        hall.check("cut", "no server")

    print(f"\n{made} kills: {cut_hands} cut off a pad's call, and {cut_rounds} a round before it was stored.")
    print(f"{len(hall.acknowledged)} hands and {hall.rounds} rounds were acknowledged, and each is stored once.")
    print(f"{len(hall.repeated)} of the hands had been stored when their answer was cut off, and were sent again.")
