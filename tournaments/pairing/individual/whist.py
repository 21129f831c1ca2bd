"""The schedule on which everybody partners everybody once, for players numbered from 0.

The players stand in a circle, and each round is the one before it turned by one place. Where their number is even,
the last of them stays out of the circle and keeps a seat.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import comb, gcd

from tournaments.pairing.history import Meeting, meeting
from tournaments.pairing.individual.lineup import SEATS, Table, opponents_at
from tournaments.pairing.individual.partners import face_off_evenly
from tournaments.pairing.individual.starters import STARTERS, WHOLE_SCHEDULES


def rounds_of_new_partners(players: int) -> int:
    """Counts the full rounds that the partnerships of a field last for."""
    return comb(players, 2) // (players // SEATS * 2) if players >= SEATS else 0


def pairs_left_out(players: int) -> int:
    """Counts the partnerships that are too few to fill one more round."""
    return comb(players, 2) % (players // SEATS * 2)


def is_whist(players: int) -> bool:
    """Tells whether the schedule also has everybody oppose everybody exactly twice."""
    return players % SEATS < 2 and players in STARTERS


@lru_cache(maxsize=8)
def schedule(players: int) -> Sequence[Sequence[Table]]:
    """Lists the tables of every round. Whoever is at none of them rests, and rests are even after every round."""
    if words := WHOLE_SCHEDULES.get(players):
        return [_tables(_pairs([ord(letter) - ord("a") for letter in word])) for word in words.split()]
    first = _first_round(players)
    rounds, opponents_open = [], {}
    for index, turn in enumerate(_turns(players)):
        pairs = [_turned(pair, turn, players) for pair in first] if isinstance(turn, int) else turn
        if players in STARTERS and isinstance(turn, int):
            rounds.append(_tables(pairs))
        else:
            rounds.append([])
            opponents_open[index] = pairs
    opposed = Counter(both for tables in rounds for table in tables for both in opponents_at(table))
    for index, pairs in opponents_open.items():
        rounds[index] = face_off_evenly(pairs, opposed)
        opposed.update(both for table in rounds[index] for both in opponents_at(table))
    return rounds


def _pairs(seats: Sequence[int]) -> list[Meeting]:
    return list(map(meeting, seats[::2], seats[1::2]))


def _tables(pairs: Sequence[Meeting]) -> list[Table]:
    return list(zip(pairs[::2], pairs[1::2], strict=True))


def _circle(players: int) -> int:
    return players - 1 + players % 2


def _first_round(players: int) -> list[Meeting]:
    """Gives pairs that stand at every distance round the circle, so that turning them makes each partnership once.

    If two or three must rest, players 1 and -1 do, and the distance 2 is left for the spare rounds.
    """
    if seats := STARTERS.get(players):
        return _pairs(seats)
    circle = _circle(players)
    mirrored = [(step, circle - step) for step in range(1 if players % SEATS < 2 else 2, circle // 2 + 1)]
    return mirrored if players == circle else [(0, circle), *mirrored]


def _turned(pair: Meeting, turn: int, players: int) -> Meeting:
    circle = _circle(players)
    if players == 9:
        # No first round works on a circle of nine, so the players stand in a square whose rows and columns turn.
        return meeting(*((player // 3 + turn // 3) % 3 * 3 + (player + turn) % 3 for player in pair))
    return meeting(*(player if player == circle else (player + turn) % circle for player in pair))


def _turns(players: int) -> Sequence[int | list[Meeting]]:
    """Orders the rounds so that rests stay even. Each is a turn of the first round, or the pairs of a spare round."""
    circle = _circle(players)
    if players % SEATS < 2:
        return range(circle)
    # The turns in such an order that the pair who rest in each have a player in common with those of the next.
    ring = [2 * step % circle for step in range(circle)]
    spare = [meeting((turn - 1) % circle, (turn + 1) % circle) for turn in ring]
    if players % SEATS == 2:
        return [*ring[:-1:2], spare[:-1:2], *ring[1::2], spare[1::2], ring[-1]]
    laps = gcd(3, circle)
    by_threes = [(lap + 3 * step) % circle for lap in range(laps) for step in range(circle // laps)]
    # The three pairs left out have no player in common, so nobody rests in both spare rounds.
    return [*by_threes, [spare[0], *spare[4:-1:2]], [spare[2], *spare[5:-1:2]]]
