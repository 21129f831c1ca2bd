"""Knows which servers are using a data folder. It needs neither Django nor the database, which may be damaged."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from common.disk import write_whole


@dataclass(frozen=True)
class Instance:
    """A running server holds a lock of its own, which the system frees however the server ends."""

    lock: Path

    @property
    def port(self) -> int | None:
        """Only a laptop's server says its port."""
        return self._said().get("port")

    @property
    def hall_address(self) -> str | None:
        """Gives the address that phones open, once they are let in."""
        return self._said().get("hall_address")

    @property
    def is_asked_to_stop(self) -> bool:
        return self.lock.with_suffix(".stop").exists()

    def say(self, port: int, hall_address: str | None = None) -> None:
        write_whole(self.lock.with_suffix(".json"), json.dumps({"port": port, "hall_address": hall_address}))

    def ask_to_stop(self) -> None:
        """Leaves a file, since Windows has no signal that a program without a console can act on."""
        self.lock.with_suffix(".stop").touch()

    def forget(self) -> None:
        for ending in ".json", ".stop", ".lock":
            with suppress(OSError):
                self.lock.with_suffix(ending).unlink()

    def _said(self) -> dict:
        try:
            return dict(json.loads(self.lock.with_suffix(".json").read_text(encoding="utf-8")))
        except (OSError, ValueError):
            return {}


def upkeep_lock(home: Path) -> BaseFileLock:
    """Is held while the database is migrated or restored, and while a server looks for others."""
    return FileLock(home / "migration.lock", is_singleton=True)


def running_servers(home: Path) -> list[Instance]:
    """Waits for a migration or a restore to end. It also clears away the files of servers that were killed."""
    running = []
    with upkeep_lock(home):
        for instance in map(Instance, sorted(home.glob("server-*.lock"))):
            try:
                with FileLock(instance.lock, timeout=0):
                    pass
            except Timeout:
                running.append(instance)
            else:
                instance.forget()
    return running


@contextmanager
def in_use_by_a_server(home: Path) -> Iterator[Instance]:
    instance = Instance(home / f"server-{os.getpid()}.lock")
    lock = FileLock(instance.lock)
    with upkeep_lock(home):
        running_servers(home)
        # An earlier process may have had the same number.
        instance.forget()
        lock.acquire()
    try:
        yield instance
    finally:
        lock.release()
        instance.forget()
