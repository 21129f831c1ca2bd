from pathlib import Path
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from capicua.restoring import restore


class Command(CapicuaCommand):
    help = _("Replaces the whole installation with a backup. The server must be stopped.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def needs_database(self, options: dict[str, Any]) -> bool:
        # The database that is there may be damaged.
        return False

    def handle(self, file: Path, **options: Any) -> None:
        kept = restore(file)
        self.stdout.write(_("%(path)s has been restored.") % {"path": file})
        if kept:
            self.stdout.write(_("What it replaced is kept as %(path)s.") % {"path": kept})
