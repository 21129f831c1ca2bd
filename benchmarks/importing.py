"""Times the import of score sheets against entering the same hands through the doors, a game at a time.

python -m benchmarks.importing
"""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import django

TEAMS = (12, 120)
ROUNDS = 5
HANDS_A_GAME = 10
BY_THE_DOORS = 45


def sheets_for(teams: int) -> str:
    """Made up. The home pair wins each game in ten hands."""
    rows = ["round,rotation,home_team,home_pair,away_team,away_pair,hand,end,winner,home_pips,away_pips"]
    half = teams // 2
    for round in range(ROUNDS):
        for match in range(half):
            for rotation in range(3):
                for pair in range(3):
                    away = f"T{half + (match + round) % half},{(pair - rotation) % 3 + 1}"
                    game = f"{round + 1},{rotation + 1},T{match},{pair + 1},{away}"
                    rows += [f"{game},{hand + 1},domino,home,{hand + 1},{20 - hand}" for hand in range(HANDS_A_GAME)]
    return "\n".join(rows)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """In seconds of the processor."""
    began = time.process_time()
    answer = work()
    return time.process_time() - began, answer


def swiss_of(teams: int) -> Any:
    from desk.setup.tournaments import create_tournament
    from files.reading import read_roster
    from files.rosters import store_roster
    from tournaments.actors import COMMAND_LINE

    cup = create_tournament({"name": "Cup", "system": "swiss", "rounds": ROUNDS}, COMMAND_LINE)
    roster = "".join(f"T{team},Player {team}.{seat}\n" for team in range(teams) for seat in range(6))
    store_roster(cup.pk, read_roster("team,player\n" + roster), COMMAND_LINE)
    return cup


def seconds_a_hand_by_the_doors() -> float:
    from desk.rounds.publishing import publish_round
    from gameplay.changes import changing_game
    from gameplay.hands import HandEntry, add_hand
    from gameplay.models import Game
    from tournaments.actors import COMMAND_LINE

    round, _new = publish_round(swiss_of(TEAMS[0]).pk, 1, COMMAND_LINE)
    began = time.process_time()
    for game in Game.objects.filter(match__round=round)[:BY_THE_DOORS]:
        with changing_game(game.pk, COMMAND_LINE) as change:
            for hand in range(HANDS_A_GAME):
                add_hand(
                    change, HandEntry(hand + 1, {"end": "domino", "winner": "home", "pips": [hand + 1, 20 - hand]})
                )
    return (time.process_time() - began) / BY_THE_DOORS / HANDS_A_GAME


def measure(teams: int, baseline: float) -> str:
    from files.archive import import_archive, write_archive
    from files.reading import read_sheets
    from files.sheets.importing import Stage, store_sheets
    from files.writing.downloads import WORKBOOK, write_file
    from tournaments.actors import COMMAND_LINE

    cup, text, reached = swiss_of(teams), sheets_for(teams), {}

    def note(stage: Stage, done: int, total: int) -> None:
        reached[stage] = time.process_time()

    def store() -> Any:
        return store_sheets(cup.pk, read_sheets(text), COMMAND_LINE, note)

    whole, stored = timed(store)
    locked = time.process_time() - reached[Stage.SCORING]
    again, _stored = timed(store)
    workbook, _file = timed(partial(write_file, cup.pk, WORKBOOK))
    out, archive = timed(partial(write_archive, cup.pk))
    back, _copy = timed(partial(import_archive, archive.encode(), slug=f"copy-{teams}"))
    seconds = " | ".join(f"{each:.1f}" for each in (whole, locked, again, workbook, out, back))
    return f"| {teams} | {stored.entered:,} | {seconds} | {locked / (baseline * stored.entered):.2f} |"


def main() -> None:
    from capicua.database import migrate_if_needed

    migrate_if_needed()
    baseline = seconds_a_hand_by_the_doors()
    print("| Teams | Hands | Import | Locked | Again | Workbook | Archive out | Archive in | Locked ÷ doors |")
    print("|---:" * 9 + "|")
    for teams in TEAMS:
        print(measure(teams, baseline), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CAPICUA_HOME=home, DJANGO_SETTINGS_MODULE="capicua.settings")
        django.setup()
        main()
