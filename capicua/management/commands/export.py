from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, tournament_at
from files.archive import archive_in_pieces


class Command(CapicuaCommand):
    help = _("Prints a whole tournament as an archive.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="SLUG")

    def handle(self, slug: str, **options: Any) -> None:
        # PowerShell decodes a program's output in the console's code page before it writes it to a file.
        for piece in archive_in_pieces(tournament_at(slug).pk, ascii_only=True):
            self.stdout.write(piece, ending="")
