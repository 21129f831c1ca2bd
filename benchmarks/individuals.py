"""A Swiss of individuals, for speed and for closeness to the ranking: `python -m benchmarks.individuals`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random
from statistics import fmean
from time import process_time

from benchmarks import pairing
from tournaments.pairing import History, Pairing, rematches, swiss_round, swiss_tables

TARGET = 200
LARGE_FIELD, SMALL_FIELD, CLUB_SIZE = 1_000, 100, 8
TIMES_TEAMS, TIMES_SMALL_FIELD = 5, 15
TIMED_EVENTS, TIMED_RUNS = 3, 3
PLAYERS, ROUNDS, EVENTS, WIDEST_SPAN = 63, 6, 20, 6
CLUB_COUNTS = (16, 8)
# Nearly every club is needed at every table here, so the span is printed and not held to the target.
FEW_CLUBS = 6

# The ranking, the rounds before, and the round that was made from them.
Step = tuple[list[int], History, Sequence[Pairing]]


def clubs_of(players: int, count: int) -> dict[int, int]:
    return {player: 1 + player % count for player in range(players)} if count else {}


def play(players: int, rounds: int, clubs: dict[int, int], seed: int) -> Iterator[Step]:
    """Stronger pairs tend to win. Players are ranked by games won and effectiveness, and a rest is a win."""
    chance = Random(seed)
    strength = [chance.gauss(0, 30) for _player in range(players)]
    won, effectiveness = [0] * players, [0.0] * players
    ranked, history = list(range(players)), list[Sequence[Pairing]]()
    for _round in range(rounds):
        round = swiss_tables(ranked, history, rounds=rounds, seed=seed, clubs=clubs)
        yield ranked, history, round
        for match in round:
            home, away = match.teams[:2], match.teams[2:]
            lead = sum(strength[one] for one in home) - sum(strength[one] for one in away) + chance.gauss(0, 100)
            lead = max(-TARGET, min(lead, TARGET)) if away else TARGET / 2
            for player in match.teams:
                margin = lead if player in home else -lead
                won[player] += margin > 0
                effectiveness[player] += margin
        ranked, history = sorted(ranked, key=lambda one: (-won[one], -effectiveness[one])), [*history, round]


def seconds_of(work: Callable[[], object]) -> float:
    times = []
    for _run in range(TIMED_RUNS):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def seconds_for_teams(seed: int) -> float:
    ranked, history = pairing.play(LARGE_FIELD, pairing.ROUND - 1, pairing.ROUND + 1, seed)
    return seconds_of(partial(swiss_round, ranked, history, rounds=pairing.ROUND + 1, seed=seed))


def seconds_for_players(players: int, in_clubs: bool, seed: int) -> float:
    clubs = clubs_of(players, players // CLUB_SIZE if in_clubs else 0)
    *_earlier, (ranked, history, _round) = play(players, pairing.ROUND, clubs, seed)
    return seconds_of(partial(swiss_tables, ranked, history, rounds=pairing.ROUND + 1, seed=seed, clubs=clubs))


def speed_is_met(teams: float, in_clubs: bool) -> bool:
    large, small = (
        fmean(seconds_for_players(players, in_clubs, seed) for seed in range(TIMED_EVENTS))
        for players in (LARGE_FIELD, SMALL_FIELD)
    )
    print(f"{LARGE_FIELD} players, {'clubs apart' if in_clubs else 'no clubs'}: {large:.3f} s,", end=" ")
    print(f"{large / teams:.1f} times the teams, {large / small:.1f} times {SMALL_FIELD} players ({small:.3f} s)")
    return large <= TIMES_TEAMS * teams and large <= TIMES_SMALL_FIELD * small


def closeness_is_met(club_count: int) -> bool:
    """A table of places 1 to 4 spans four. Round 1 is drawn by lot, so its spans are left out."""
    clubs, spans, faults = clubs_of(PLAYERS, club_count), list[list[int]](), 0
    for seed in range(EVENTS):
        spans.append([])
        for ranked, history, round in play(PLAYERS, ROUNDS, clubs, seed):
            tables = [match.teams for match in round if match.away is not None]
            faults += len(list(rematches(round, history)))
            faults += sum(clubs[one] == clubs[other] for four in tables for one, other in combinations(four, 2))
            if history:
                places = [[ranked.index(player) for player in four] for four in tables]
                spans[-1] += [max(four) - min(four) + 1 for four in places]
    means = [fmean(event) for event in spans]
    print(f"{PLAYERS} players of {club_count} clubs: a table spans {fmean(means):.2f} places,", end=" ")
    print(f"{max(means):.2f} in the worst of {EVENTS} events; {faults} repeated partners or clubmates")
    return fmean(means) <= WIDEST_SPAN and not faults


def main() -> None:
    teams = fmean(map(seconds_for_teams, range(TIMED_EVENTS)))
    print(f"Round {pairing.ROUND} of {LARGE_FIELD} teams: {teams:.3f} s")
    met = [speed_is_met(teams, False), speed_is_met(teams, True), *map(closeness_is_met, CLUB_COUNTS)]
    closeness_is_met(FEW_CLUBS)
    if not all(met):
        sys.exit("A figure was missed.")


if __name__ == "__main__":
    main()
