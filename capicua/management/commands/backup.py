from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.lost_database import refuse_if_lost
from capicua.management.base import CapicuaCommand
from desk.backups import can_back_up, write_backup


class Command(CapicuaCommand):
    help = _("Copies the whole installation into one file. The server may be running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def needs_database(self, options: dict[str, Any]) -> bool:
        # A backup is what one makes before an upgrade, so it must not be the upgrade.
        return False

    def handle(self, file: Path, **options: Any) -> None:
        if can_back_up():
            refuse_if_lost()
        write_backup(file)
        self.stdout.write(str(file.resolve()))
