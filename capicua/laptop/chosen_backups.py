"""Keeps the backup that was chosen on a page, from when it is shown until it has been restored."""

import json
import logging
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import Error as DatabaseFailure
from django.utils import translation
from django.utils.translation import gettext as _

from capicua.backup_files import BackupSummary, inspect_backup, time_of
from capicua.laptop.drives import folders_on_sticks
from capicua.laptop.second_copy import NAMES
from capicua.restoring import restore
from common.disk import write_whole
from common.refusals import Refusal
from desk.backups import backups_folder, dated_backups

LATEST_SHOWN = 6
OUTCOME_FILE = "restore-outcome.json"

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class FoundBackup:
    path: Path
    made_at: datetime
    is_second_copy: bool


def found_backups(second_copy: Path | None) -> list[FoundBackup]:
    """Lists the second copies that are within reach, and then the latest of this computer's own backups."""
    folders = {*folders_on_sticks(), *([second_copy] if second_copy else [])}
    copies = [backup for folder in folders for backup in _found(folder, NAMES)]
    own = {backup.path: backup for backup in _found(backups_folder(), "*.sqlite3")}
    # The names keep their order when the computer's clock is set back, and the files' times do not.
    dated = [own.pop(path) for path in reversed(dated_backups()) if path in own]
    return _latest_first(copies) + dated[:LATEST_SHOWN] + _latest_first(own.values())[:LATEST_SHOWN]


def _latest_first(backups: Iterable[FoundBackup]) -> list[FoundBackup]:
    return sorted(backups, key=lambda backup: backup.made_at, reverse=True)


def _found(folder: Path, names: str) -> list[FoundBackup]:
    try:
        return [FoundBackup(path, time_of(path), names == NAMES) for path in folder.glob(names)]
    except OSError:
        # A stick can be pulled out at any moment.
        return []


def chosen_file(name: str) -> Path:
    return Path(settings.HOME) / f"to-restore-{name}.backup"


def choose_backup(source: IO[bytes], called: str) -> str:
    """Returns the name that the copy is kept under. It is a copy, so that what is restored is what was shown."""
    forget_chosen()
    kept = chosen_file(name := secrets.token_hex(16))
    try:
        kept.touch(mode=0o600)
        with kept.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        inspect_backup(kept, called)
    except BaseException:
        kept.unlink(missing_ok=True)
        raise
    return name


def summary_of(name: str) -> BackupSummary | None:
    return inspect_backup(chosen_file(name)) if chosen_file(name).exists() else None


def forget_chosen() -> None:
    for old in Path(settings.HOME).glob(chosen_file("*").name):
        with suppress(OSError):
            old.unlink()


def restore_chosen(name: str, language: str) -> None:
    """Leaves the outcome for the next process to show, in the language of whoever is waiting for it."""
    with translation.override(language):
        try:
            outcome = {"replaced": str(restore(chosen_file(name)) or "")}
        except Refusal as refusal:
            outcome = {"fault": refusal.message}
        except (DatabaseFailure, OSError) as error:
            logger.exception("A restore has failed.")
            outcome = {"fault": _("The database cannot be used: %(cause)s") % {"cause": error}}
    forget_chosen()
    with suppress(OSError):
        write_whole(settings.HOME / OUTCOME_FILE, json.dumps({name: outcome}))


def outcome_of(name: str) -> dict[str, Any] | None:
    try:
        outcome: dict[str, Any] = json.loads((settings.HOME / OUTCOME_FILE).read_text(encoding="utf-8"))[name]
    except (OSError, ValueError, KeyError):
        return None
    return outcome
