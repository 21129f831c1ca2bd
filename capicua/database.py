"""Brings the database up to date before a command uses it, and knows whether a server is using it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from desk.files.backups import back_up_before_migration, can_back_up


def upkeep_lock() -> BaseFileLock:
    """Held while the database is migrated or restored."""
    return FileLock(settings.HOME / "migration.lock")


def migrate_if_needed() -> None:
    # A script may start the server and a command together, on an empty folder.
    with upkeep_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print(_("Preparing the database…"), file=sys.stderr)
            if executor.loader.applied_migrations and can_back_up():
                back_up_before_migration()
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def in_use_by_a_server() -> Iterator[None]:
    """Each server has a lock of its own, which the system frees however the server ends."""
    lock = FileLock(Path(settings.HOME) / f"server-{os.getpid()}.lock")
    with upkeep_lock():
        # Asking also clears away the files of servers that were killed.
        a_server_is_running()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def a_server_is_running() -> bool:
    """Ask this with `upkeep_lock` held, so that none starts meanwhile."""
    running = False
    for path in Path(settings.HOME).glob("server-*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            running = True
        else:
            with suppress(OSError):
                path.unlink()
    return running
