"""Tells whether SQLite's file still holds a database.

Only SQLite may open that file: closing it any other way drops the locks of every connection in the process.
"""

import sqlite3
from contextlib import closing
from enum import Enum, auto
from pathlib import Path

from django.utils.translation import gettext as _

from common.outages import Outage, outage_of

WAIT_SECONDS = 30


class Loss(Enum):
    MISSING = auto()
    EMPTY = auto()
    DAMAGED = auto()

    @property
    def message(self) -> str:
        return {
            Loss.MISSING: _("The database is missing."),
            Loss.EMPTY: _("The database has been emptied."),
            Loss.DAMAGED: _("The database is damaged."),
        }[self]


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def opened_to_read(path: Path) -> closing[sqlite3.Connection]:
    """Opens the database, even on a disk that has no room for the file through which SQLite's readers meet."""
    try:
        return _opened(path, "NORMAL")
    except sqlite3.OperationalError as error:
        if outage_of(error) not in (Outage.DISK_FULL, Outage.DISK_FAILED):
            raise
    # Had anybody else the database open, that file would be there.
    return _opened(path, "EXCLUSIVE")


def _opened(path: Path, locking: str) -> closing[sqlite3.Connection]:
    database = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None, uri=True)
    try:
        database.execute(f"PRAGMA locking_mode={locking}")
        database.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        database.close()
        raise
    return closing(database)


def is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def loss_of(path: Path, *, thorough: bool = False) -> Loss | None:
    """Looks at the file's length and its list of tables, or with `thorough` at every page.

    A database that is only busy, or on a disk that fails, is not lost.
    """
    # SQLite would take a file of one byte or none for a new database, and delete the log of changes beside it.
    if size_of(path) <= 1:
        return Loss.EMPTY if path.exists() else Loss.MISSING
    try:
        with opened_to_read(path) as database:
            if _ends_in_mid_page(path, database) or (thorough and not _has_whole_pages(database)):
                return Loss.DAMAGED
            return None if _has_been_migrated(database) else Loss.EMPTY
    except sqlite3.Error as error:
        return Loss.DAMAGED if outage_of(error) == Outage.DATABASE_DAMAGED else None


def _ends_in_mid_page(path: Path, database: sqlite3.Connection) -> bool:
    """SQLite itself misses only whole pages. While it has a log, the rest of a page may be in that."""
    [(page,)] = database.execute("PRAGMA page_size").fetchall()
    return size_of(path) % page != 0 and size_of(path.with_name(f"{path.name}-wal")) == 0


def _has_whole_pages(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]


def _has_been_migrated(database: sqlite3.Connection) -> bool:
    has_table = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchall()
    return bool(has_table and database.execute("SELECT 1 FROM django_migrations LIMIT 1").fetchall())
