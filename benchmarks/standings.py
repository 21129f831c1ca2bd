"""Standings of 1,000 teams against those of 100, from the database: `python -m benchmarks.standings`."""

import gc
import os
import sys
from collections import defaultdict
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

SMALL, LARGE = 100, 1_000
ROUNDS = 9
RUNS = 15
MOST_TIMES_SLOWER = 12
RANKING = ["match_points", "buchholz_cut1", "sonneborn_berger", "head_to_head", "points"]


@transaction.atomic
def played_swiss(teams: int) -> Any:
    """Paired by the product. The games' totals are written directly, since standings read nothing else."""
    from desk.rounds.publishing import publish_round
    from desk.setup.tournaments import create_tournament
    from desk.teams.entering import add_team
    from gameplay.models import Game
    from tournaments.actors import PROGRAM
    from tournaments.team_entries import PlayerEntry, TeamEntry

    chance = Random(teams)
    settings = {"name": f"Swiss {teams}", "system": "swiss", "rounds": ROUNDS, "ranking": RANKING, "seed": 1}
    tournament = create_tournament(settings, PROGRAM, demo=True)
    for number in range(teams):
        add_team(tournament.pk, TeamEntry(f"Team {number}", [PlayerEntry(name) for name in "ABCDEF"]), PROGRAM)
    for number in range(1, ROUNDS + 1):
        round, _new = publish_round(tournament.pk, number, PROGRAM)
        by_score = defaultdict(list)
        for game in Game.objects.filter(match__round=round).values_list("pk", flat=True):
            scores = chance.randrange(200, 260, 7), chance.randrange(0, 200, 13)
            by_score[scores if chance.random() < 0.5 else scores[::-1]].append(game)
        for (home, away), games in by_score.items():
            Game.objects.filter(pk__in=games).update(
                state=Game.State.OFFICIAL, home_points=home, away_points=away, winner="home" if home > away else "away"
            )
    return tournament


def measure(tournament: Any) -> tuple[float, int]:
    """Seconds and queries. Inside a transaction nothing is taken from memory."""
    from scoring.standings import standings_as_data

    gc.collect()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        start = process_time()
        standings_as_data(tournament)
        return process_time() - start, len(queries)


def compare() -> bool:
    tournaments = {teams: played_swiss(teams) for teams in (SMALL, LARGE)}
    runs = [{teams: measure(tournament) for teams, tournament in tournaments.items()} for _run in range(RUNS)]
    seconds = {teams: median(run[teams][0] for run in runs) for teams in tournaments}
    queries = {teams: runs[-1][teams][1] for teams in tournaments}
    print("| Teams | Games | CPU time | Times that of 100 teams | Queries |\n|---|---|---|---|---|")
    for teams in tournaments:
        games, ratio = teams // 2 * 9 * ROUNDS, seconds[teams] / seconds[SMALL]
        print(f"| {teams:,} | {games:,} | {seconds[teams] * 1000:.0f} ms | {ratio:.1f} | {queries[teams]} |")
    return seconds[LARGE] <= MOST_TIMES_SLOWER * seconds[SMALL] and queries[LARGE] == queries[SMALL]


def main() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(CAPICUA_HOME=home, DJANGO_SETTINGS_MODULE="capicua.settings")
        # It must never write into a real server's database.
        for name in "DATABASE_URL", "REDIS_URL":
            os.environ.pop(name, None)
        django.setup()
        call_command("migrate", verbosity=0)
        met = compare()
        connection.close()
    if not met:
        sys.exit("A figure was missed.")


if __name__ == "__main__":
    main()
