"""Copies of the whole database. A backup is an SQLite file with one more table, which says what made it."""

import logging
import os
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.database_file import WAIT_SECONDS, Loss, loss_of, opened_to_read
from common.disk import patiently, put_in_place
from common.outages import Outage, outage_of
from common.refusals import Conflict, Refusal
from tournaments.models import Tournament

STAMP = "capicua_backup"
SQLITE, DUMP = ".sqlite3", ".dump"
SIDE_FILES = ("-wal", "-shm")
KEPT_OF_ROUNDS = 10
KEPT_OF_MIGRATIONS = 3
# A backup before a round must leave this much for the round's hands.
SPARE_BYTES = 50_000_000
ABANDONED_AFTER_SECONDS = 600

logger = logging.getLogger(__name__)
_last_backed_up: dict[str, tuple[object, ...]] = {}


def can_back_up() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    if not can_back_up():
        message = _("This installation is on PostgreSQL, which has its own tools. Back up with: %(out)s")
        message += "\n" + _("Restore into an empty database, with the server stopped, with: %(back)s")
        lines = {
            "out": 'pg_dump --format=custom --file=capicua.dump "$DATABASE_URL"',
            "back": 'pg_restore --single-transaction --no-owner --dbname="$DATABASE_URL" capicua.dump',
        }
        raise Conflict(message % lines, code="postgresql")
    return Path(connection.settings_dict["NAME"])


def backups_folder() -> Path:
    return Path(settings.HOME) / "backups"


def opened(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None))


def write_backup(target: Path) -> None:
    """Copies what has been committed, at one moment, while others go on writing. The file is whole or absent."""
    source = database_file()
    own_files = {source.resolve().with_name(source.name + ending) for ending in ("", *SIDE_FILES)}
    if target.resolve() in own_files:
        raise Refusal(_("%(path)s is the database itself. Choose another file.") % {"path": target})
    with _to_be_copied(source) as database:
        try:
            # The copy is renamed into place, which would do away with a pipe or a device of that name.
            if target.exists() and not target.is_file():
                raise Refusal(_("%(path)s is not an ordinary file. Choose another.") % {"path": target})
            with scratch_file(target.resolve().parent) as unfinished:
                # Unlike a copy page by page, this leaves behind what has been deleted or erased.
                database.execute("VACUUM INTO ?", [str(unfinished)])
                with opened(unfinished) as copy:
                    _stamp(copy)
                put_in_place(unfinished, target.resolve())
        except (OSError, sqlite3.Error) as error:
            raise _not_written(target, error) from error


def _to_be_copied(source: Path) -> closing[sqlite3.Connection]:
    """Refuses a database that is lost, whose copy would take the place of a good one."""
    loss = loss_of(source)
    if loss is Loss.MISSING:
        raise Refusal(_("There is no database in %(folder)s yet.") % {"folder": source.parent}, code="no_database")
    if loss:
        raise Refusal(loss.message, code=Outage.DATABASE_DAMAGED.value)
    try:
        return opened_to_read(source)
    except sqlite3.Error as error:
        message = _("No backup was made, because the database in %(folder)s cannot be read: %(cause)s.")
        raise Refusal(message % {"folder": source.parent, "cause": error}, code="unreadable") from error


def _stamp(copy: sqlite3.Connection) -> None:
    copy.execute(f"DROP TABLE IF EXISTS {STAMP}")
    copy.execute(f"CREATE TABLE {STAMP} (version TEXT, made_at TEXT)")
    copy.execute(f"INSERT INTO {STAMP} VALUES (?, ?)", [settings.VERSION, timezone.now().isoformat()])


def _not_written(target: Path, error: Exception) -> Refusal:
    outage = outage_of(error)
    if outage == Outage.DATABASE_DAMAGED:
        return Refusal(Loss.DAMAGED.message, code=outage.value)
    cause = getattr(error, "strerror", None) or error
    if outage == Outage.DISK_FULL:
        cause = _("the disk that holds %(folder)s is full") % {"folder": target.resolve().parent}
    message = _("The backup %(path)s cannot be written: %(cause)s.")
    return Refusal(message % {"path": target, "cause": cause}, code="unwritable")


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Gives an empty file that only its owner can read."""
    _clear_abandoned(folder)
    handle, name = tempfile.mkstemp(prefix=".capicua-", suffix=".partial", dir=folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for ending in ("", "-journal", *SIDE_FILES):
            with suppress(PermissionError):
                patiently(partial(Path(name + ending).unlink, missing_ok=True))


def _clear_abandoned(folder: Path) -> None:
    """A process that is killed leaves its scratch file, which is as large as the database and as private."""
    for path in folder.glob(".capicua-*.partial*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                path.unlink()


def dated_path(occasion: str, ending: str = SQLITE) -> Path:
    """Names a new file in the folder of backups. The names sort in the order in which the files were made.

    After the computer's clock has been set back, a name has the time just after that of the last one.
    """
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    when = timezone.now()
    for last in dated_backups(ending)[-1:]:
        with suppress(ValueError, OverflowError):
            when = max(when, datetime.strptime(last.name[:22], "%Y-%m-%d-%H%M%S.%f%z") + timedelta(milliseconds=1))
    return backups_folder() / f"{when:%Y-%m-%d-%H%M%S}.{when.microsecond // 1000:03}Z-{occasion}{ending}"


def dated_backups(ending: str = SQLITE) -> list[Path]:
    """Lists the backups that Capicúa has named, oldest first."""
    return sorted(backups_folder().glob(f"[0-9]???-??-??-??????.???Z-*{ending}"))


def backup_download() -> HttpResponse:
    # It is made in memory, since a full disk is one reason to want it.
    address = f"file:{secrets.token_hex(8)}?mode=memory&cache=shared"
    with (
        _to_be_copied(database_file()) as database,
        closing(sqlite3.connect(address, isolation_level=None, uri=True)) as copy,
    ):
        database.execute("VACUUM INTO ?", [address])
        _stamp(copy)
        content = copy.serialize()
    name = f"capicua-{timezone.now():%Y-%m-%d-%H%M}Z.sqlite3"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return HttpResponse(content, "application/vnd.sqlite3", headers=headers)


def latest_automatic_backup() -> Path | None:
    return max(backups_folder().glob("*-before-*.sqlite3"), default=None)


def back_up_before_migration() -> Path:
    return _back_up("before-upgrade", "*Z-before-upgrade.sqlite3", KEPT_OF_MIGRATIONS)


def back_up_before_round(tournament: Tournament, number: int) -> None:
    """May be called inside the transaction that publishes the round, which it does not see. It never stops a round."""
    if tournament.demo or not can_back_up():
        return
    try:
        with opened(database_file()) as database:
            query = f"SELECT uuid, revision FROM {Tournament._meta.db_table} WHERE id = ?"
            committed = database.execute(query, [tournament.pk]).fetchone()
        # One transaction may publish many rounds, and their backups would all be the same.
        if committed and _last_backed_up.get("round") != committed:
            check_room(_size_of_the_database())
            _back_up(f"{tournament.slug}-before-round-{number}", "*-before-round-*.sqlite3", KEPT_OF_ROUNDS)
            _last_backed_up["round"] = committed
            patiently(partial(_failure_note().unlink, missing_ok=True))
    except (Refusal, OSError, sqlite3.Error) as error:
        logger.warning("No backup was made before round %s: %s", number, error)
        cause = error.__cause__ or error
        with suppress(OSError):
            _failure_note().write_text(str(getattr(cause, "strerror", None) or cause), encoding="utf-8")
        _last_backed_up.clear()


def backup_failure() -> str | None:
    """Returns why the last backup before a round was not made, until one has been."""
    try:
        return _failure_note().read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None


def _failure_note() -> Path:
    return Path(settings.HOME) / "backup-failed"


def _size_of_the_database() -> int:
    with opened(database_file()) as database:
        (size,) = database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    return int(size)


def check_room(size: int) -> None:
    """Refuses a backup of that size if it would take the last room. The folder of backups may be on another disk."""
    if shutil.disk_usage(backups_folder() if backups_folder().is_dir() else settings.HOME).free < size + SPARE_BYTES:
        raise OSError(_("the disk is nearly full"))


def _back_up(occasion: str, of_its_kind: str, kept: int) -> Path:
    path = dated_path(occasion)
    write_backup(path)
    others = sorted(set(backups_folder().glob(of_its_kind)) - {path}, reverse=True)
    for old in others[kept - 1 :]:
        # One that a virus scanner holds goes the next time.
        with suppress(OSError):
            old.unlink()
    return path
