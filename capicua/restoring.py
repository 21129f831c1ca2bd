"""Puts a backup, or a new database, in the place of the present one."""

import shutil
import sqlite3
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from capicua.backup_files import not_restored, stage
from capicua.database import migrate_if_needed
from capicua.lost_database import present_loss
from capicua.server.instances import running_servers, upkeep_lock
from common.database_file import is_sound, loss_of, size_of
from common.disk import patiently, put_in_place
from common.refusals import Conflict
from desk.backups import (
    DUMP,
    SIDE_FILES,
    SQLITE,
    can_back_up,
    database_file,
    dated_backups,
    dated_path,
    opened,
    scratch_file,
    write_backup,
)
from desk.floor.restored import note_restore


def restore(backup: Path) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    database = database_file()
    with upkeep_lock(settings.HOME), scratch_file(database.parent) as staged:
        if running_servers(settings.HOME):
            raise Conflict(_("The server is running. Stop it, and then restore."), code="serving")
        made_at = stage(backup, staged)
        connection.close()
        try:
            kept = _place_for_remains(database)
            if kept and not _is_damaged(database):
                _restore_through_sqlite(staged, database, kept)
            else:
                _replace_the_file(staged, database, kept)
        except (OSError, sqlite3.Error) as error:
            raise not_restored(error) from error
    note_restore(made_at)
    migrate_if_needed()
    return kept


def start_afresh() -> None:
    """Begins an empty installation, but only in the place of a database that is lost. It deletes nothing."""
    with upkeep_lock(settings.HOME):
        if running_servers(settings.HOME):
            raise Conflict(_("The server is running. Stop it first."), code="serving")
        if not present_loss(thorough=True):
            raise Conflict(_("The database is in good order, so it was left as it is."), code="not_lost")
        _save_from_rotation()
        if can_back_up():
            connection.close()
            _set_aside(database_file())
        migrate_if_needed(afresh=True)


def _save_from_rotation() -> None:
    """The new installation's backups would push these out, one by one, so they get a name that is never deleted."""
    for path in [*dated_backups(SQLITE), *dated_backups(DUMP)]:
        made_at, _z, occasion = path.stem.partition("Z-")
        if "before-" in occasion or occasion == "regular":
            patiently(partial(path.rename, path.with_stem(f"{made_at}Z-earlier-installation")))


def _parts(database: Path) -> dict[str, Path]:
    return {ending: database.with_name(database.name + ending) for ending in ("", *SIDE_FILES)}


def _place_for_remains(database: Path) -> Path | None:
    return dated_path("replaced") if any(map(size_of, _parts(database).values())) else None


def _keep_remains(database: Path, kept: Path | None) -> None:
    for ending, part in _parts(database).items():
        if kept and part.exists():
            with scratch_file(kept.parent) as copy:
                shutil.copyfile(part, copy)
                put_in_place(copy, kept.with_name(kept.name + ending))


def _set_aside(database: Path) -> None:
    _keep_remains(database, _place_for_remains(database))
    for part in reversed(_parts(database).values()):
        patiently(partial(part.unlink, missing_ok=True))


def _is_damaged(database: Path) -> bool:
    if loss_of(database):
        return True
    try:
        with opened(database) as current:
            return not is_sound(current)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        return True


def _restore_through_sqlite(staged: Path, database: Path, kept: Path) -> None:
    """Writes in one transaction, so a restore that is cut short changes nothing."""
    write_backup(kept)
    with opened(staged) as source, opened(database) as target:
        source.backup(target)


def _replace_the_file(staged: Path, database: Path, kept: Path | None) -> None:
    """SQLite can neither copy a damaged database nor write into it, and that is when a restore is needed most.

    The damaged file stays until the last step: a server that found none might begin an empty installation.
    """
    _keep_remains(database, kept)
    for ending in SIDE_FILES:
        database.with_name(database.name + ending).unlink(missing_ok=True)
    put_in_place(staged, database)
