import sys
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, read_file, tournament_at
from capicua.management.progress import ProgressBar
from capicua.management.questions import naming_the_flags
from files.later_changes import log_mark
from files.reading import read_sheets, recoded
from files.sheets.importing import store_sheets
from tournaments import limits
from tournaments.actors import COMMAND_LINE


class Command(CapicuaCommand):
    help = _("Enters a file of score sheets: all of it, or none.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--into", metavar="SLUG", required=True)
        parser.add_argument("--sheet", metavar="NAME", help=_("which sheet of a workbook"))
        parser.add_argument("--encoding", metavar="NAME", help=_("a text file's encoding, such as cp1252"))

    def handle(self, file: str, into: str, sheet: str | None, encoding: str | None, **options: Any) -> None:
        tournament = tournament_at(into)
        mark = log_mark(tournament.pk)
        with ProgressBar(sys.stderr) as progress, naming_the_flags():
            sheets = read_sheets(recoded(read_file(file, limits.SHEET_BYTES), encoding), sheet=sheet)
            stored = store_sheets(tournament.pk, sheets, COMMAND_LINE, progress, mark=mark)
        for sentence in stored.replaced:
            print(sentence, file=sys.stderr)
        self.stdout.write(str(stored))
