"""Puts a backup in the place of the database."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from capicua import __version__
from capicua.database import migrate_if_needed
from capicua.server.instances import running_servers, upkeep_lock
from common.disk import put_in_place
from common.outages import Outage, outage_of
from common.refusals import Conflict, Refusal
from desk.backups import (
    SIDE_FILES,
    STAMP,
    database_file,
    dated_path,
    opened,
    scratch_file,
    write_backup,
)
from desk.floor.restored import note_restore

SIGNATURE = b"SQLite format 3\0"


def restore(backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    database = database_file()
    with upkeep_lock(settings.HOME), scratch_file(database.parent) as staged:
        if running_servers(settings.HOME):
            raise Conflict(_("The server is running. Stop it, and then restore."), code="serving")
        made_at = _stage(backup, staged)
        connection.close()
        try:
            kept = dated_path("replaced") if database.exists() else None
            if kept and not _is_damaged(database):
                _restore_through_sqlite(staged, database, kept)
            else:
                _replace_the_file(staged, database, kept)
        except (OSError, sqlite3.Error) as error:
            raise _not_restored(error) from error
    note_restore(made_at)
    migrate_if_needed()
    return kept


def _stage(backup: Path, staged: Path) -> datetime:
    """Checks a copy, so that the backup itself is only ever read. Returns when it was made."""
    try:
        with backup.open("rb") as file:
            if file.read(len(SIGNATURE)) != SIGNATURE:
                raise _not_a_backup(backup)
        if backup.with_name(backup.name + "-wal").exists():
            # A data folder that was copied whole has its latest changes in that second file.
            with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as source:
                source.execute("VACUUM INTO ?", [str(staged)])
        else:
            shutil.copyfile(backup, staged)
        with opened(staged) as copy:
            _check(copy, backup)
            made_at = _made_at(copy, backup)
            copy.execute(f"DROP TABLE IF EXISTS {STAMP}")
        return made_at
    except (OSError, sqlite3.Error) as error:
        outage = outage_of(error)
        if outage == Outage.DISK_FULL or (outage == Outage.DISK_FAILED and isinstance(error, sqlite3.Error)):
            # The fault is this computer's, and nobody must throw a good backup away for it.
            raise _not_restored(error) from error
        if isinstance(error, sqlite3.Error):
            raise _damaged(backup) from error
        raise Refusal(_("%(path)s cannot be read: %(cause)s.") % {"path": backup, "cause": error.strerror}) from error


def _check(copy: sqlite3.Connection, backup: Path) -> None:
    if not _is_sound(copy):
        raise _damaged(backup)
    tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not {"django_migrations", "tournaments_tournament", "gameplay_game"} <= tables:
        raise _not_a_backup(backup)
    migrations = MigrationLoader(None).disk_migrations
    known = {*migrations, *(tuple(old) for migration in migrations.values() for old in migration.replaces)}
    if unknown := sorted(set(copy.execute("SELECT app, name FROM django_migrations")) - known):
        stamp = copy.execute(f"SELECT version FROM {STAMP}").fetchone() if STAMP in tables else None
        message = _("This backup was made by a newer Capicúa (%(theirs)s); this is %(ours)s. Upgrade first.")
        theirs = stamp[0] if stamp else ".".join(unknown[0])
        raise Refusal(message % {"theirs": theirs, "ours": __version__}, code="newer_version")


def _made_at(copy: sqlite3.Connection, backup: Path) -> datetime:
    try:
        return datetime.fromisoformat(copy.execute(f"SELECT made_at FROM {STAMP}").fetchone()[0])
    except (sqlite3.OperationalError, TypeError, ValueError):
        # A database that was copied by hand has no stamp.
        return datetime.fromtimestamp(backup.stat().st_mtime, UTC)


def _is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def _is_damaged(database: Path) -> bool:
    try:
        with opened(database) as current:
            return not _is_sound(current)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return True


def _restore_through_sqlite(staged: Path, database: Path, kept: Path) -> None:
    """In one transaction, so a restore that is cut short changes nothing."""
    write_backup(kept)
    with opened(staged) as source, opened(database) as target:
        source.backup(target)


def _replace_the_file(staged: Path, database: Path, kept: Path | None) -> None:
    """SQLite can neither copy a damaged database nor write into it, and that is when a restore is needed most.

    The damaged file stays until the last step: a server that found none would begin an empty installation.
    """
    for ending in ("", *SIDE_FILES):
        if kept and (part := database.with_name(database.name + ending)).exists():
            with scratch_file(kept.parent) as copy:
                shutil.copyfile(part, copy)
                put_in_place(copy, kept.with_name(kept.name + ending))
    for ending in SIDE_FILES:
        database.with_name(database.name + ending).unlink(missing_ok=True)
    put_in_place(staged, database)


def _not_restored(error: Exception) -> Refusal:
    outage = outage_of(error)
    cause = outage.message if outage else _("The database cannot be used: %(cause)s") % {"cause": error}
    return Refusal(_("Nothing was restored.") + " " + cause, code="not_restored")


def _not_a_backup(path: Path) -> Refusal:
    message = _("%(path)s is not a backup of Capicúa. For a tournament’s archive, use import_archive.")
    return Refusal(message % {"path": path}, code="not_a_backup")


def _damaged(path: Path) -> Refusal:
    return Refusal(_("The backup %(path)s is damaged, so nothing was restored.") % {"path": path}, code="damaged")
