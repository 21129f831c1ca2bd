"""Puts a backup in the place of the database."""

import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from capicua.backup_files import inspect_backup, is_sound, not_restored, stage
from capicua.database import migrate_if_needed
from capicua.server.instances import running_servers, upkeep_lock
from common.disk import put_in_place
from common.refusals import Conflict
from desk.backups import (
    SIDE_FILES,
    database_file,
    dated_path,
    opened,
    scratch_file,
    write_backup,
)
from desk.floor.restored import note_restore

__all__ = ["inspect_backup", "restore"]


def restore(backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    database = database_file()
    with upkeep_lock(settings.HOME), scratch_file(database.parent) as staged:
        if running_servers(settings.HOME):
            raise Conflict(_("The server is running. Stop it, and then restore."), code="serving")
        made_at = stage(backup, staged)
        connection.close()
        try:
            kept = dated_path("replaced") if database.exists() else None
            if kept and not _is_damaged(database):
                _restore_through_sqlite(staged, database, kept)
            else:
                _replace_the_file(staged, database, kept)
        except (OSError, sqlite3.Error) as error:
            raise not_restored(error) from error
    note_restore(made_at)
    migrate_if_needed()
    return kept


def _is_damaged(database: Path) -> bool:
    try:
        with opened(database) as current:
            return not is_sound(current)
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
