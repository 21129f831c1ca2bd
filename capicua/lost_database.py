"""Keeps a database that is missing, emptied or damaged from passing for a new installation."""

import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _

from capicua.backup_files import time_of
from capicua.laptop.preferences import preferences
from capicua.laptop.second_copy import NAMES
from common.database_file import Loss, loss_of, size_of
from common.outages import Outage
from common.refusals import Refusal
from desk.backups import DUMP, SQLITE, backups_folder, can_back_up, database_file, dated_backups

MOST_LISTED = 5


class LostDatabase(Refusal):
    def __init__(self, loss: Loss) -> None:
        super().__init__(loss.message, code=Outage.DATABASE_DAMAGED.value)


def present_loss(*, thorough: bool = False) -> Loss | None:
    if can_back_up():
        return loss_of(database_file(), thorough=thorough)
    return None if MigrationRecorder(connection).applied_migrations() else Loss.EMPTY


def refuse_if_lost(*, thorough: bool = False) -> None:
    """Only backups tell a lost database from one that has yet to be made.

    `thorough` reads every page, if there is a backup to offer. With none, what can still be read is all there is.
    """
    has_backups = bool(backups_on_offer() or _second_copy_folder())
    loss = present_loss(thorough=thorough and has_backups)
    if loss and (has_backups or loss is Loss.DAMAGED):
        raise LostDatabase(loss)


def backups_on_offer() -> list[Path]:
    """Lists this installation's backups, latest first. What a restore has replaced was not wanted, and comes last."""
    ending = SQLITE if can_back_up() else DUMP
    # Their names keep their order when the computer's clock is set back, and the files' times do not.
    dated = [path for path in reversed(dated_backups(ending)) if size_of(path)]
    others = sorted(_other_backups(ending) - set(dated), key=time_of, reverse=True)
    newer = [path for path in others if not dated or time_of(path) > time_of(dated[0])]
    return sorted([*newer, *dated, *others[len(newer) :]], key=lambda path: path.stem.endswith("Z-replaced"))


def _other_backups(ending: str) -> set[Path]:
    found = {*backups_folder().glob(f"*{ending}"), *settings.HOME.glob(f"*{ending}")}
    if folder := _second_copy_folder():
        # A stick can be pulled out at any moment.
        with suppress(OSError):
            found |= set(folder.glob(NAMES))
    database = Path(connection.settings_dict["NAME"]).resolve()
    return {path for path in found if size_of(path) and path.resolve() != database}


def _second_copy_folder() -> Path | None:
    chosen = preferences().get("second_copy")
    return Path(chosen["folder"]) if chosen and can_back_up() else None


def ways_out() -> str:
    """Says what can be done about a lost database, to somebody at a terminal."""
    lines = []
    if backups := backups_on_offer():
        lines.append(_("These are its latest backups:"))
        lines += [f"  {time_of(path):%Y-%m-%d %H:%M} UTC  {path}" for path in backups[:MOST_LISTED]]
    elif folder := _second_copy_folder():
        lines.append(_("Its second copy was kept in %(folder)s, and is not there now.") % {"folder": folder})
    lines.append(_how_to_restore(backups[0] if backups else "FILE"))
    lines.append(_("To begin again with no tournaments: %(command)s") % {"command": "capicua start_afresh"})
    return "\n".join(lines)


def _how_to_restore(backup: Path | str) -> str:
    quoted = (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)([str(backup)])
    if can_back_up():
        return _("To restore a backup: %(command)s") % {"command": f"capicua restore {quoted}"}
    command = f'pg_restore --single-transaction --no-owner --dbname="$DATABASE_URL" {quoted}'
    return _("Restore into an empty database, with the server stopped, with: %(back)s") % {"back": command}
