"""Tells a database or a disk that has failed from a fault in the program. An outage passes, so clients try again."""

import errno
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TypeVar

from django import db
from django.core.cache import cache
from django.http import HttpResponse
from django.utils.translation import gettext as _

RETRY_SECONDS = 5
LOG_EVERY_SECONDS = 30
# The key under which /healthz finds why the database last refused. Pads that wait renew it with each try.
REFUSING = "database-refusing"
REFUSING_SECONDS = 2 * RETRY_SECONDS
# Damage does not pass, so this key stays until the database has been checked.
MET_DAMAGE = "database-met-damage"

Answer = TypeVar("Answer", bound=HttpResponse)
logger = logging.getLogger(__name__)


class Outage(StrEnum):
    """Names what has failed. The values are error codes of the API."""

    BUSY = "busy"
    DATABASE_DOWN = "database_down"
    DISK_FULL = "disk_full"
    DISK_FAILED = "disk_failed"
    DATABASE_DAMAGED = "database_damaged"

    @property
    def message(self) -> str:
        return {
            Outage.BUSY: _("The database is busy with a long job. Try again in a moment."),
            Outage.DATABASE_DOWN: _("The database does not answer. Try again in a moment."),
            Outage.DISK_FULL: _("The disk that Capicúa writes to is full. Once there is room on it, try again."),
            Outage.DISK_FAILED: _("Capicúa cannot write to its disk, which may be full. Check it, and try again."),
            Outage.DATABASE_DAMAGED: _("The database is damaged. It has to be restored from a backup."),
        }[self]


OF_SYSTEM = {
    errno.ENOSPC: Outage.DISK_FULL,
    errno.EDQUOT: Outage.DISK_FULL,
    errno.EFBIG: Outage.DISK_FULL,
    errno.EIO: Outage.DISK_FAILED,
    errno.EROFS: Outage.DISK_FAILED,
}
OF_SQLITE = {
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_LOCKED: Outage.BUSY,
    sqlite3.SQLITE_FULL: Outage.DISK_FULL,
    # SQLite reports a quota, and no room for its shared memory file, in this way too.
    sqlite3.SQLITE_IOERR: Outage.DISK_FAILED,
    sqlite3.SQLITE_CANTOPEN: Outage.DISK_FAILED,
    sqlite3.SQLITE_READONLY: Outage.DISK_FAILED,
    sqlite3.SQLITE_CORRUPT: Outage.DATABASE_DAMAGED,
    sqlite3.SQLITE_NOTADB: Outage.DATABASE_DAMAGED,
}
# By SQLSTATE, or else by its class.
OF_POSTGRESQL = {
    "08": Outage.DATABASE_DOWN,  # connection exception
    "25006": Outage.DATABASE_DOWN,  # read only, as a standby is during a failover
    "25P03": Outage.DATABASE_DOWN,  # idle in a transaction for too long, and cut off
    "40": Outage.BUSY,  # rolled back in favour of another transaction
    "53": Outage.DATABASE_DOWN,  # out of memory or connections
    "53100": Outage.DISK_FULL,
    "55P03": Outage.BUSY,  # lock time-out
    "57": Outage.DATABASE_DOWN,  # shutting down or starting
    "57014": Outage.BUSY,  # statement time-out
    "58": Outage.DISK_FAILED,
    "XX001": Outage.DATABASE_DAMAGED,
    "XX002": Outage.DATABASE_DAMAGED,
}

_logged_at: dict[Outage, float] = {}


def outage_of(error: BaseException | None) -> Outage | None:
    """Finds an outage in the error or its causes: Django wraps the driver's, and cleaning up may raise another."""
    while error is not None:
        if outage := _named_by(error):
            return outage
        if isinstance(error, db.OperationalError | db.InterfaceError) and _is_lost_connection(error.__cause__):
            return Outage.DATABASE_DOWN
        error = error.__cause__ or error.__context__
    return None


@contextmanager
def remembered() -> Iterator[None]:
    """Notes the outage on an error that goes to another process, since pickling drops what caused the error."""
    try:
        yield
    except Exception as error:
        vars(error)["outage"] = outage_of(error)
        raise


def _named_by(error: BaseException) -> Outage | None:
    if isinstance(outage := getattr(error, "outage", None), Outage):
        return outage
    if isinstance(error, OSError):
        return OF_SYSTEM.get(error.errno or 0)
    if isinstance(error, sqlite3.Error):
        # The low byte of an extended code is its kind.
        return OF_SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    state = getattr(error, "sqlstate", None) or ""
    return OF_POSTGRESQL.get(state) or OF_POSTGRESQL.get(state[:2])


def _is_lost_connection(error: BaseException | None) -> bool:
    """An error of psycopg's has no SQLSTATE if the server gave no answer."""
    return getattr(error, "sqlstate", "") is None


def unavailable(response: Answer, outage: Outage, error: BaseException | None) -> Answer:
    """Makes the response a 503. It logs only now and then, since a hall that keeps trying would fill the log."""
    # /healthz sees for itself whether the database answers, and a busy one still works.
    if isinstance(error, db.Error) and outage not in (Outage.BUSY, Outage.DATABASE_DOWN):
        cache.set(REFUSING, outage.value, REFUSING_SECONDS)
        if outage == Outage.DATABASE_DAMAGED:
            cache.set(MET_DAMAGE, True, None)
    response.status_code = 503
    response["Retry-After"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    response._has_been_logged = True  # type: ignore[attr-defined]
    if time.monotonic() >= _logged_at.get(outage, -LOG_EVERY_SECONDS) + LOG_EVERY_SECONDS:
        _logged_at[outage] = time.monotonic()
        logger.error("Requests are being refused (%s): %s", outage.value, " ".join(str(error).split()))
    return response
