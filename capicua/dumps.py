"""Backs up a PostgreSQL database with `pg_dump`, which reads one moment and holds up nobody."""

import logging
import os
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.core.cache import cache
from django.db import Error as DatabaseFailure
from django.db import connection

from common.disk import put_in_place
from desk.backups import DUMP, KEPT_OF_MIGRATIONS, check_room, dated_backups, dated_path, scratch_file
from tournaments.models import Tournament

EVERY_SECONDS = 600
LOOK_EVERY_SECONDS = 2
PAUSE_AFTER_FAILURE_SECONDS = 60
LONGEST_SECONDS = 3600
KEPT_LATEST = 6
KEPT_DAYS = 7
REGULAR, BEFORE_UPGRADE = "regular", "before-upgrade"
# The key under which /healthz finds that the last try failed.
FAILING = "backups-failing"
# Django gives these to psycopg itself, and libpq would refuse them.
NOT_FOR_LIBPQ = {"context", "cursor_factory", "prepare_threshold"}

logger = logging.getLogger(__name__)


class RegularDumps:
    def __init__(self) -> None:
        self.dumped_at_snapshot: str | None = None

    def start(self) -> None:
        threading.Thread(target=self._keep_dumping, name="dumps", daemon=True).start()

    def _keep_dumping(self) -> None:
        while True:
            time.sleep(LOOK_EVERY_SECONDS)
            try:
                self.dump_if_due()
            except DatabaseFailure:
                # That the database is down is reported elsewhere.
                connection.close()
            except OSError as error:
                logger.error("No backup was made: %s", error)
                cache.set(FAILING, True, 2 * PAUSE_AFTER_FAILURE_SECONDS)
                time.sleep(PAUSE_AFTER_FAILURE_SECONDS)

    def dump_if_due(self) -> None:
        if any(0 <= time.time() - last.stat().st_mtime < EVERY_SECONDS for last in _dumps(REGULAR)[-1:]):
            return
        with connection.cursor() as cursor:
            # It changes whenever anything is written.
            [snapshot] = cursor.execute("SELECT pg_current_snapshot()::text").fetchone()
        # Copies of an empty installation must not push out those of a full one.
        if snapshot != self.dumped_at_snapshot and Tournament.objects.exists():
            _dump(REGULAR)
            self.dumped_at_snapshot = snapshot
            cache.delete(FAILING)
            _delete(outdated(_dumps(REGULAR)))


def outdated(dumps: list[Path]) -> list[Path]:
    """Of dumps that are given oldest first, spares the latest few and the last of each recent day that has one."""
    last_of_each_day = list({path.name[:10]: path for path in dumps}.values())
    kept = {*dumps[-KEPT_LATEST:], *last_of_each_day[-KEPT_DAYS:]}
    return [path for path in dumps if path not in kept]


def dump_before_migration() -> None:
    """A machine that lacks `pg_dump` must still be able to upgrade."""
    try:
        _dump(BEFORE_UPGRADE)
    except OSError as error:
        logger.warning("No backup was made before the upgrade: %s", error)
    else:
        _delete(_dumps(BEFORE_UPGRADE)[:-KEPT_OF_MIGRATIONS])


def _dumps(occasion: str) -> list[Path]:
    return [path for path in dated_backups(DUMP) if path.stem.endswith(occasion)]


def _delete(dumps: list[Path]) -> None:
    for path in dumps:
        with suppress(OSError):
            path.unlink()


def _dump(occasion: str) -> None:
    with connection.cursor() as cursor:
        check_room(cursor.execute("SELECT pg_database_size(current_database())").fetchone()[0])
    path = dated_path(occasion, DUMP)
    with scratch_file(path.parent) as unfinished:
        _run_pg_dump(unfinished)
        put_in_place(unfinished, path)
    logger.info("backup", extra={"file": path.name})


def _run_pg_dump(target: Path) -> None:
    from psycopg.conninfo import make_conninfo

    parameters = {key: value for key, value in connection.get_connection_params().items() if key not in NOT_FOR_LIBPQ}
    # Anybody on the machine can read a command's arguments.
    secret = {"PGPASSWORD": password} if (password := parameters.pop("password", "")) else {}
    # Compressing would take a core from the pads, and hide a name from the search that follows an erasure.
    command = ["pg_dump", "--format=custom", "--compress=0", "--no-password", f"--file={target}"]
    try:
        subprocess.run(
            [*command, f"--dbname={make_conninfo(**parameters)}"],
            env=os.environ | secret,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=LONGEST_SECONDS,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        raise OSError(" ".join(error.stderr.split()) or f"pg_dump ended with status {error.returncode}") from error
    except subprocess.TimeoutExpired as error:
        raise OSError(f"pg_dump did not end within {LONGEST_SECONDS} s") from error
