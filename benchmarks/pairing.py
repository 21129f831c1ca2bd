"""Swiss pairing against one exact matching over the complete graph: `python -m benchmarks.pairing`."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random
from time import process_time

import rustworkx

from tournaments.pairing import History, Pairing, swiss_round

ROUND = 8
LARGE_FIELD = 1_000
SMALLER_FIELDS = (20, 50, 120, 200, 400)
EVENTS = 5
FULL_FIELDS = ((8, 7, 200), (9, 9, 100), (10, 9, 100), (12, 11, 100), (16, 15, 30), (20, 19, 20))
TIMES_FASTER = 10
MOST_EXCESS = 0.01


def play(teams: int, played: int, rounds: int, seed: int) -> tuple[list[int], History]:
    """The ranking and the history after some rounds, in which stronger teams tend to score more."""
    chance = Random(seed)
    strength = [chance.gauss(0, 60) for _team in range(teams)]
    points = [0.0] * teams
    ranked, history = list(range(teams)), list[Sequence[Pairing]]()
    for _round in range(played):
        history.append(swiss_round(ranked, history, rounds=rounds, seed=seed))
        for match in history[-1]:
            lead = 0.0 if match.away is None else strength[match.home] - strength[match.away] + chance.gauss(0, 120)
            points[match.home] += 1500 + lead
            if match.away is not None:
                points[match.away] += 1500 - lead
        ranked.sort(key=lambda team: -points[team])
    return ranked, history


def exact(ranked: Sequence[int], history: History) -> tuple[int, float]:
    """The least sum of squared rank gaps, and the seconds of the matching alone.

    The constraints are the product's: no rematch, and nobody three more times on one side than on the other.
    """
    met = {frozenset((match.home, match.away)) for matches in history for match in matches}
    surplus = Counter[int | None](match.home for matches in history for match in matches)
    surplus.subtract(match.away for matches in history for match in matches)
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(ranked)
    for (rank, team), (other_rank, other) in combinations(enumerate(ranked), 2):
        lopsided = min(surplus[team], surplus[other]) >= 2 or max(surplus[team], surplus[other]) <= -2
        if frozenset((team, other)) not in met and not lopsided:
            graph.add_edge(rank, other_rank, len(ranked) ** 2 - (rank - other_rank) ** 2)
    start = process_time()
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    seconds = process_time() - start
    if 2 * len(matched) != len(ranked):
        sys.exit("The exact matching left teams unpaired, so there is nothing to compare.")
    return sum((one - other) ** 2 for one, other in matched), seconds


def ours(ranked: Sequence[int], history: History, seed: int) -> tuple[int, float]:
    start = process_time()
    pairings = swiss_round(ranked, history, rounds=ROUND + 1, seed=seed)
    seconds = process_time() - start
    rank = {team: rank for rank, team in enumerate(ranked)}
    return sum((rank[match.home] - rank[match.away]) ** 2 for match in pairings if match.away is not None), seconds


def speed_is_met() -> bool:
    ranked, history = play(LARGE_FIELD, ROUND - 1, ROUND + 1, seed=0)
    gaps, seconds = ours(ranked, history, seed=0)
    least, exact_seconds = exact(ranked, history)
    print(f"Round {ROUND} of {LARGE_FIELD} teams: {seconds:.2f} s, exact {exact_seconds:.2f} s,", end=" ")
    print(f"{exact_seconds / seconds:.1f} times faster; squared gaps {gaps}, exact {least}")
    return exact_seconds >= TIMES_FASTER * seconds


def closeness_is_met(teams: int) -> bool:
    excess, slowest = 0.0, 0.0
    for seed in range(EVENTS):
        ranked, history = play(teams, ROUND - 1, ROUND + 1, seed)
        gaps, seconds = ours(ranked, history, seed)
        excess, slowest = max(excess, gaps / exact(ranked, history)[0] - 1), max(slowest, seconds)
    print(f"Round {ROUND} of {teams} teams, worst of {EVENTS}: squared gaps {excess:.2%} over exact, {slowest:.3f} s")
    return excess <= MOST_EXCESS


def always_finishes(teams: int, rounds: int, events: int) -> bool:
    repeated = 0
    for seed in range(events):
        _ranked, history = play(teams, rounds, rounds, seed)
        meetings = [frozenset((match.home, match.away)) for matches in history for match in matches]
        repeated += len(set(meetings)) < len(meetings)
    print(f"{teams} teams, {rounds} rounds: a rematch or second bye in {repeated} of {events} events")
    return not repeated


def main() -> None:
    met = [speed_is_met(), *map(closeness_is_met, SMALLER_FIELDS), *(always_finishes(*field) for field in FULL_FIELDS)]
    if not all(met):
        sys.exit("A figure was missed.")


if __name__ == "__main__":
    main()
