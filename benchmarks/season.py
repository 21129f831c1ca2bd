"""A season's ranking at two sizes, and a hand in one of its events: `python -m benchmarks.season`."""

import gc
import os
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

SMALL, LARGE = 5, 50
NEW_PEOPLE_AN_EVENT = 100
# Every event has these many again, who are new in other events of its season.
RETURNING = 104
ROUNDS = 5
RUNS = 15
HANDS = 300
MOST_TIMES_SLOWER = 12
# The two hands run the same code, so this is room for the noise of measuring.
MOST_FOR_A_HAND = 1.05
KINDS = ({"pairs_per_team": 3}, {"pairs_per_team": 1}, {"pairs_per_team": 1, "partners": "changing"})
KINDS_IN_TURN = (0, 1, 2, 0, 1)


def made_up_event(name: str, people: list[int], kind: dict[str, Any], rounds: int) -> Any:
    """Paired by the product. The games' totals are written directly, since a ranking reads nothing else."""
    from desk.rounds.publishing import publish_round
    from desk.setup.tournaments import create_tournament
    from desk.teams.entering import add_team
    from gameplay.models import Game
    from tournaments.actors import PROGRAM
    from tournaments.team_entries import PlayerEntry, TeamEntry

    chance = Random(name)
    cup = create_tournament({"name": name, "system": "swiss", "rounds": ROUNDS, "seed": 1, **kind}, PROGRAM, demo=True)
    for first in range(0, len(people), cup.entrant.size):
        players = [PlayerEntry(f"Person {n}", str(n) if n % 2 else "") for n in people[first:][: cup.entrant.size]]
        entry = TeamEntry(players[0].name, players, f"Club {people[first] // 25}")
        add_team(cup.pk, entry, PROGRAM)
    for number in range(1, rounds + 1):
        by_score = defaultdict(list)
        for game in Game.objects.filter(match__round=publish_round(cup.pk, number, PROGRAM)[0]).values_list("pk"):
            scores = 200, chance.randrange(0, 200, 13)
            by_score[scores if chance.random() < 0.5 else scores[::-1]] += game
        for (home, away), games in by_score.items():
            Game.objects.filter(pk__in=games).update(
                state=Game.State.OFFICIAL, home_points=home, away_points=away, winner="home" if home > away else "away"
            )
    return cup


@transaction.atomic
def made_up_season(events: int) -> Any:
    from seasons.models import Season

    chance, everyone = Random(events), range(events * NEW_PEOPLE_AN_EVENT)
    scale = {"place_points": list(range(100, 0, -5)), "win_points": 2, "attendance_points": 1, "best": 3}
    season = Season.objects.create(slug=f"season-{events}", name=f"{events} events", **scale)
    for number in range(events):
        new = everyone[number * NEW_PEOPLE_AN_EVENT :][:NEW_PEOPLE_AN_EVENT]
        people = [*new, *chance.sample([each for each in everyone if each not in new], RETURNING)]
        chance.shuffle(people)
        kind = KINDS[KINDS_IN_TURN[number % len(KINDS_IN_TURN)]]
        season.events.create(tournament=made_up_event(f"Event {events} {number}", people, kind, ROUNDS))
    return season


def timed(work: Callable[[], object]) -> tuple[float, int]:
    """Returns processor seconds and queries."""
    connection.queries_log.clear()
    with CaptureQueriesContext(connection) as queries:
        start = process_time()
        work()
        return process_time() - start, len(queries)


def rank(season: Any) -> None:
    from seasons.ranking.current import ranking_of

    ranking = ranking_of(season)
    ranking.clubs()
    assert len(ranking.people()) == len(ranking.counted) * NEW_PEOPLE_AN_EVENT


def from_nothing(season: Any) -> tuple[float, int]:
    """Inside a transaction no event, register or ranking is taken from memory."""
    gc.collect()
    with transaction.atomic():
        return timed(partial(rank, season))


def after_a_change(season: Any) -> tuple[float, int]:
    from tournaments.changes import changing

    rank(season)
    with changing(season.events.first().tournament_id):
        pass
    gc.collect()
    return timed(partial(rank, season))


def compare_rankings(seasons: dict[int, Any]) -> bool:
    print("| Ranking | 5 events | 50 events | Times | Queries |\n|---|---|---|---|---|")
    ratios = []
    for label, measure in ("From nothing", from_nothing), ("After a change in one event", after_a_change):
        runs = [{size: measure(season) for size, season in seasons.items()} for _run in range(RUNS)]
        small, large = (median(run[size][0] for run in runs) for size in (SMALL, LARGE))
        queries = f"{runs[-1][SMALL][1]} and {runs[-1][LARGE][1]}"
        print(f"| {label} | {small * 1000:,.0f} ms | {large * 1000:,.0f} ms | {large / small:.1f} | {queries} |")
        ratios.append(large / small)
    return max(ratios) <= MOST_TIMES_SLOWER


def compare_hands(season: Any) -> bool:
    from desk.rounds.publishing import publish_round
    from gameplay.hands import HandEntry, record_hand
    from gameplay.models import Game
    from tournaments.actors import PROGRAM

    cups = {name: made_up_event(name, list(range(204)), KINDS[0], 0) for name in ("In no season", "In the season")}
    season.events.create(tournament=cups["In the season"])
    rounds = {name: publish_round(cup.pk, 1, PROGRAM)[0] for name, cup in cups.items()}
    games = {name: list(Game.objects.filter(match__round=round, rotation=1)) for name, round in rounds.items()}
    runs = defaultdict(list)
    for hand in range(HANDS):
        for name in sorted(cups, reverse=bool(hand % 2)):
            number, table = divmod(hand, len(games[name]))
            entry = HandEntry(number + 1, {"end": "domino", "winner": "home", "points": 10})
            runs[name].append(timed(partial(record_hand, games[name][table].pk, entry, PROGRAM)))
    print("\n| A hand | CPU time | Queries |\n|---|---|---|")
    apart, within = ([median(column) for column in zip(*runs[name], strict=True)] for name in cups)
    for name, (seconds, queries) in zip(cups, (apart, within), strict=True):
        print(f"| {name} | {seconds * 1000:.2f} ms | {queries:.0f} |")
    return within[0] <= MOST_FOR_A_HAND * apart[0] and within[1] == apart[1]


def main() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(CAPICUA_HOME=home, DJANGO_SETTINGS_MODULE="capicua.settings")
        # It must never write into a real server's database.
        for name in "DATABASE_URL", "REDIS_URL":
            os.environ.pop(name, None)
        django.setup()
        call_command("migrate", verbosity=0)
        # As in the server.
        gc.freeze()
        gc.set_threshold(20_000, 10, 50)
        seasons = {events: made_up_season(events) for events in (SMALL, LARGE)}
        met = [compare_rankings(seasons), compare_hands(seasons[LARGE])]
        connection.close()
    if not all(met):
        sys.exit("A figure was missed.")


if __name__ == "__main__":
    main()
