"""Starts the real `serve` on loopback, as a laptop or as a server, with tournaments under way. Needs Linux."""

import multiprocessing
import os
import re
import resource
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.hall import Hall
from tests.installation import Installation
from tests.server import services

SET_UPS = ("laptop", "server")


@dataclass(frozen=True)
class Running:
    port: int
    halls: list[Hall]
    # The processes that are Capicúa's; PostgreSQL and Redis are not among them.
    pid: int

    def processor_seconds(self) -> float:
        ticks = (text.rpartition(")")[2].split()[11:13] for text in self._read("stat"))
        return sum(int(user) + int(system) for user, system in ticks) / os.sysconf("SC_CLK_TCK")

    def threads(self) -> int:
        return self._total("Threads")

    def peak_megabytes(self) -> float:
        return self._total("VmHWM") / 1024

    def _total(self, name: str) -> int:
        return sum(int(re.findall(rf"{name}:\s*(\d+)", text)[0]) for text in self._read("status"))

    def _read(self, name: str) -> list[str]:
        return [Path(f"/proc/{pid}/{name}").read_text() for pid in services.family_of(self.pid)]


@contextmanager
def running(set_up: str, teams: int, rounds: int, events: int = 1) -> Iterator[Running]:
    """A server has a web process for each core. Both set-ups wait for the disk at each commit."""
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site: Installation
        if set_up == "laptop":
            site = Installation(folder / "home")
        elif missing := services.what_is_missing():
            sys.exit(missing)
        else:
            postgresql = stack.enter_context(services.PostgreSQL(fsync=True))
            site = services.Site(folder, postgresql, stack.enter_context(services.Redis()), "--workers", os.cpu_count())
        site.environment["DJANGO_SETTINGS_MODULE"] = "benchmarks.bare_settings"
        # In a process of its own, since Django can be pointed at only one installation.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as builder:
            halls = builder.submit(_build, site.environment, teams, rounds, events).result()
        stack.enter_context(site)
        if set_up == "laptop":
            site.serve()
        yield Running(site.port, halls, site.server.pid)


def _build(environment: dict[str, str], teams: int, rounds: int, events: int) -> list[Hall]:
    import django
    from django.core.management import call_command
    from django.db import connection

    os.environ.clear()
    os.environ.update(environment)
    django.setup()
    from common.side_process import end_side_processes

    call_command("migrate", verbosity=0)
    halls = [Hall(f"cup-{number}", teams, rounds) for number in range(events)]
    if connection.vendor == "postgresql":
        # Its own upkeep would have done this during the days that the rounds took.
        connection.cursor().execute("VACUUM ANALYZE")
    # A large field is paired in one, and this process would wait for it for ever.
    end_side_processes()
    return halls
