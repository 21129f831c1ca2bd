"""Times the long work of a 1,200-team event against release 0.1.0, on one database.

python -m benchmarks.long_work PATH_OF_0.1.0 [--workbook-only] [--teams N]

Each release runs this file's steps in a process of its own, so nothing here is imported from either at the top.
"""

import argparse
import inspect
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

ROUNDS = 2
WORKBOOK = "The workbook"


def build(teams: int) -> None:
    from benchmarks.hall import Hall

    Hall("cup", teams, ROUNDS)


def timed(work: Callable[[], Any]) -> tuple[float, float]:
    """Returns the processor's seconds in all, and from the taking of the lock to the end."""
    from django.db import connection

    from tournaments.changes import RAISE_REVISION

    locked_at: list[float] = []

    def watch(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if sql == RAISE_REVISION:
            locked_at.append(time.process_time())
        return execute(sql, *arguments)

    with connection.execute_wrapper(watch):
        began = time.process_time()
        work()
        ended = time.process_time()
    return ended - began, ended - min(locked_at, default=ended)


def measure(workbook_only: bool) -> dict[str, tuple[float, float]]:
    from desk.rounds.publishing import change_round, publish_round
    from desk.setup.tournaments import try_settings
    from gameplay.models import Game
    from tournaments.actors import PROGRAM
    from tournaments.models import Tournament

    downloads = import_module(("files" if Path("files").is_dir() else "desk.files") + ".writing.downloads")
    cup = Tournament.objects.get().pk
    found = {WORKBOOK: timed(lambda: downloads.write_file(cup, "tournament.xlsx"))}
    if workbook_only:
        return found
    by: list[Any] = [PROGRAM] if "by" in inspect.signature(try_settings).parameters else []
    found["A dry run of a new target"] = timed(lambda: try_settings(cup, {"options": {"target": 150}}, *by))
    found["A played round's new target"] = timed(lambda: change_round(cup, 1, {"target": 150}, PROGRAM))
    # Standings read only the totals, so this finishes the last round for them.
    Game.objects.update(state=Game.State.OFFICIAL)
    Tournament.objects.update(rounds=ROUNDS + 1)
    found["Pairing and publishing a round"] = timed(lambda: publish_round(cup, ROUNDS + 1, PROGRAM))
    return found


def run_step(step: str, argument: str) -> None:
    # In place of this file's folder, so that the packages are those of the checkout that it runs in.
    sys.path[0] = str(Path.cwd())
    import django
    from django.core.management import call_command

    django.setup()
    call_command("migrate", verbosity=0)
    print(json.dumps({"build": build, "measure": measure}[step](json.loads(argument))))


def in_checkout(checkout: Path, home: Path, step: str, argument: Any) -> Any:
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}
    environment |= {"CAPICUA_HOME": str(home), "DJANGO_SETTINGS_MODULE": "capicua.settings"}
    command = [sys.executable, "-B", str(Path(__file__).resolve()), "--step", step, json.dumps(argument)]
    return json.loads(subprocess.run(command, cwd=checkout, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", type=Path, help="a checkout of release 0.1.0")
    parser.add_argument("--teams", type=int, default=1_200)
    parser.add_argument("--workbook-only", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        old_home, new_home = Path(folder) / "old", Path(folder) / "new"
        in_checkout(options.released, old_home, "build", options.teams)
        shutil.copytree(old_home, new_home)
        old = in_checkout(options.released, old_home, "measure", options.workbook_only)
        new = in_checkout(Path(__file__).resolve().parent.parent, new_home, "measure", options.workbook_only)
    print("| | Time | Time in 0.1.0 | Ratio | Locked | Locked in 0.1.0 |\n|---|--:|--:|--:|--:|--:|")
    for name, (whole, locked) in new.items():
        was, was_locked = old[name]
        print(f"| {name} | {whole:.1f} | {was:.1f} | {whole / was:.2f} | {locked:.1f} | {was_locked:.1f} |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--step"]:
        run_step(*sys.argv[2:])
    else:
        main()
