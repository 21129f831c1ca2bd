"""A data folder with a large made-up event between two rounds, and a small one under way beside it."""

import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.hall import Hall
from tests.installation import Installation

LARGE = "large"
ROUNDS_PLAYED = 2
SMALL_TEAMS = 120


def built_in(folder: Path, teams: int) -> tuple[Path, Hall]:
    """Returns the data folder and the small event. What an earlier run built in `folder` is used again."""
    home, kept = folder / f"home-{teams}", folder / f"hall-{teams}.pickle"
    if not kept.exists():
        # In a process of its own, since Django can be pointed at only one installation.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as builder:
            kept.write_bytes(pickle.dumps(builder.submit(_build, Installation(home).environment, teams).result()))
    return home, pickle.loads(kept.read_bytes())


def _build(environment: dict[str, str], teams: int) -> Hall:
    import django
    from django.core.management import call_command

    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="capicua.settings")
    django.setup()
    from common.side_process import end_side_processes
    from tests import builders

    call_command("migrate", verbosity=0)
    small = Hall("small", SMALL_TEAMS, 1)
    large = builders.tournament(teams, slug=LARGE, system="swiss", rounds=9, seed=1)
    for _round in range(ROUNDS_PLAYED):
        small.play(builders.next_round(large), only_begun=False)
    end_side_processes()
    return small
