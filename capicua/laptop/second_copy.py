"""Keeps a whole backup in a second folder, such as a USB stick, so that a dead laptop costs half a minute."""

import hashlib
import logging
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from capicua.laptop.preferences import preferences, remember
from common.refusals import Refusal
from desk.backups import database_file, opened, write_backup

LOOK_EVERY_SECONDS = 5
MOST_BEHIND_SECONDS = 30
NAMES = "capicua-copy-*.sqlite3"

logger = logging.getLogger(__name__)


@dataclass
class Destination:
    folder: Path
    # A stick's folder that turns up on the laptop's own disk is an empty mount point.
    on_another_disk: bool
    chosen_at: float
    # By the monotonic clock, the last moment at which the copy is known to have held everything.
    current_at: float | None = None
    copied_version: int | None = None
    is_gone: bool = False
    fault: str = ""

    @property
    def seconds_behind(self) -> int | None:
        return None if self.current_at is None else int(time.monotonic() - self.current_at)

    @property
    def needs_attention(self) -> bool:
        waited = time.monotonic() - (self.current_at or self.chosen_at)
        return self.is_gone or bool(self.fault) or waited > MOST_BEHIND_SECONDS


class SecondCopy:
    """It reads a snapshot on a thread of its own, so a slow stick holds up nobody who writes."""

    def __init__(self, folder: Path | None = None) -> None:
        """A folder that is given here holds for this start only, in place of the one that is remembered."""
        self.destination: Destination | None = None
        self._wake = threading.Event()
        self._stopping = False
        if folder:
            database_file()
            self.destination = _prepared(folder.resolve())
        elif chosen := preferences().get("second_copy"):
            self.destination = Destination(Path(chosen["folder"]), chosen["on_another_disk"], time.monotonic())

    def choose(self, folder: Path) -> None:
        if not folder.is_absolute():
            raise Refusal(_("Give the folder's whole path, such as E:\\Capicua."), field="folder")
        destination = _prepared(folder)
        remember(second_copy={"folder": str(folder), "on_another_disk": destination.on_another_disk})
        self.destination = destination
        self._wake.set()

    def stop_copying(self) -> None:
        """The last copy stays where it is."""
        remember(second_copy=None)
        self.destination = None

    @contextmanager
    def kept_current(self) -> Iterator[None]:
        thread = threading.Thread(target=self._keep_copying, name="second-copy", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping = True
            self._wake.set()
            thread.join(timeout=MOST_BEHIND_SECONDS)

    def _keep_copying(self) -> None:
        while not self.destination and not self._stopping:
            self._pause()
        if not self.destination:
            return
        # SQLite tells of others' commits only to a connection that stays open.
        with opened(database_file()) as database:
            while True:
                last_time = self._stopping
                if destination := self.destination:
                    _bring_up_to_date(destination, database)
                if last_time:
                    return
                self._pause()

    def _pause(self) -> None:
        self._wake.wait(LOOK_EVERY_SECONDS)
        self._wake.clear()


def _prepared(folder: Path) -> Destination:
    try:
        folder.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return Destination(folder, _is_on_another_disk(folder), time.monotonic())
    except (OSError, ValueError) as error:
        facts = {"folder": folder, "cause": getattr(error, "strerror", None) or error}
        message = _("Capicúa cannot write to the folder %(folder)s: %(cause)s.")
        raise Refusal(message % facts, code="unwritable", field="folder") from error


def _is_on_another_disk(folder: Path) -> bool:
    return bool(folder.stat().st_dev != settings.HOME.stat().st_dev)


def _is_there(destination: Destination) -> bool:
    try:
        return destination.folder.is_dir() and _is_on_another_disk(destination.folder) >= destination.on_another_disk
    except OSError:
        return False


def _bring_up_to_date(destination: Destination, database: sqlite3.Connection) -> None:
    destination.is_gone = not _is_there(destination)
    if destination.is_gone:
        # The stick that comes back may be another one.
        destination.copied_version = None
        return
    began = time.monotonic()
    try:
        [(version,)] = database.execute("PRAGMA data_version").fetchall()
        target = destination.folder / _name_for(database)
        if version != destination.copied_version or not target.exists():
            write_backup(target)
    except (Refusal, OSError, sqlite3.Error) as error:
        if not destination.fault:
            logger.warning("The second copy is not being kept: %s", error)
        cause = error.__cause__ or error
        destination.fault = str(getattr(cause, "strerror", None) or cause)
    else:
        destination.current_at, destination.copied_version, destination.fault = began, version, ""


def _name_for(database: sqlite3.Connection) -> str:
    """Names it after this computer and this database, so that a new installation never overwrites a dead one's copy."""
    [(begun,)] = database.execute("SELECT min(applied) FROM django_migrations").fetchall()
    return NAMES.replace("*", hashlib.sha256(f"{settings.SECRET_KEY} {begun}".encode()).hexdigest()[:6])
