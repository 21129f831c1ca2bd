from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from tournaments.accounts.credentials import issue_token


class Command(CapicuaCommand):
    help = _("Prints a new API token for a director, who is made if need be.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--label", default="", metavar="TEXT", help=_("What it is for"))

    def handle(self, name: str, label: str, **options: Any) -> None:
        self.stdout.write(issue_token(name, label))
