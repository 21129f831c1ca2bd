"""Puts a backup in the place of the database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from capicua import __version__
from capicua.database import a_server_is_running, migrate_if_needed, upkeep_lock
from desk.files.backups import STAMP, database_file, dated_path, opened, scratch_file, write_backup
from tournaments.refusals import Conflict, Refusal

SIGNATURE = b"SQLite format 3\0"
SIDE_FILES = ("-wal", "-shm")


def restore(backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    database = database_file()
    with upkeep_lock(), scratch_file(database.parent) as staged:
        if a_server_is_running():
            raise Conflict(_("The server is running. Stop it, and then restore."), code="serving")
        _stage(backup, staged)
        connection.close()
        try:
            kept = _keep(database) if database.exists() else None
            # Written through SQLite and not over the file, so a restore that is cut short changes nothing.
            with opened(staged) as source, opened(database) as target:
                source.backup(target)
        except (OSError, sqlite3.Error) as error:
            raise Refusal(_("The database cannot be used: %(cause)s") % {"cause": error}) from error
    migrate_if_needed()
    return kept


def _stage(backup: Path, staged: Path) -> None:
    """Checks a copy, so that the backup itself is only ever read."""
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
            copy.execute(f"DROP TABLE IF EXISTS {STAMP}")
    except OSError as error:
        raise Refusal(_("%(path)s cannot be read: %(cause)s.") % {"path": backup, "cause": error.strerror}) from error
    except sqlite3.Error as error:
        raise _damaged(backup) from error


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


def _is_sound(database: sqlite3.Connection) -> bool:
    return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]


def _keep(database: Path) -> Path:
    kept = dated_path("replaced")
    try:
        with opened(database) as current:
            sound = _is_sound(current)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        sound = False
    if sound:
        write_backup(kept)
    else:
        # SQLite can neither copy a damaged database nor write into it, and that is when a restore is needed most.
        for ending in ("", *SIDE_FILES):
            if (part := database.with_name(database.name + ending)).exists():
                shutil.move(part, kept.with_name(kept.name + ending))
    return kept


def _not_a_backup(path: Path) -> Refusal:
    message = _("%(path)s is not a backup of Capicúa. For a tournament’s archive, use import_archive.")
    return Refusal(message % {"path": path}, code="not_a_backup")


def _damaged(path: Path) -> Refusal:
    return Refusal(_("The backup %(path)s is damaged, so nothing was restored.") % {"path": path}, code="damaged")
