from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand, opened_file
from common.refusals import Refusal
from files.archive import import_archive
from tournaments.accounts.credentials import user_named


class Command(CapicuaCommand):
    help = _("Makes a tournament of an archive, and prints its slug.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--slug", metavar="NEW", default="", help=_("its address, in place of the archive’s"))
        parser.add_argument("--director", metavar="NAME", help=_("who manages it; otherwise whoever set up Capicúa"))

    def handle(self, file: str, slug: str, director: str | None, **options: Any) -> None:
        user = None if director is None else user_named(director)
        if director is not None and user is None:
            raise Refusal(_("There is no account called “%(name)s”.") % {"name": director})
        # An event has no limit on its corrections or its log, so only a file that is sent has one on its size.
        with opened_file(file) as opened:
            self.stdout.write(import_archive(opened, slug=slug, director=user, most_bytes=None).slug)
