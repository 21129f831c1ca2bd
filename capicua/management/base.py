"""What all of Capicúa's commands share."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from textwrap import indent
from typing import IO, Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error
from django.utils.translation import gettext as _

from capicua.database import migrate_if_needed
from capicua.lost_database import ways_out
from common.outages import Outage, outage_of
from common.refusals import Refusal
from common.spool import new_spool
from tournaments import limits
from tournaments.models import Tournament
from tournaments.names import clean_text


class CapicuaCommand(BaseCommand):
    """Migrates first, and turns a refusal into a sentence on standard error and exit status 1."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **options)
        parser.description = str(self.help)
        return parser

    def needs_database(self, options: dict[str, Any]) -> bool:
        return True

    def execute(self, *arguments: Any, **options: Any) -> Any:
        try:
            if self.needs_database(options):
                migrate_if_needed()
            return super().execute(*arguments, **options)
        except Refusal as refusal:
            raise self._refused(refusal.message, refusal.code) from refusal
        except (Error, OSError) as error:
            cause = " ".join(str(error).split())
            if outage := outage_of(error):
                raise self._refused(f"{outage.message} ({cause})", outage) from error
            if isinstance(error, OSError):
                raise
            raise self._refused(_("The database cannot be used: %(cause)s") % {"cause": cause}) from error

    def _refused(self, message: str, code: str = "") -> BaseException:
        if code == Outage.DATABASE_DAMAGED:
            message += "\n" + indent(ways_out(), "  ")
        # Django would put the word "CommandError" before the sentence.
        return SystemExit(message) if getattr(self, "_called_from_command_line", False) else CommandError(message)


def tournament_at(slug: str) -> Tournament:
    if tournament := Tournament.objects.filter(slug=clean_text(slug, field="slug")).first():
        return tournament
    raise Refusal(_("There is no tournament “%(slug)s”.") % {"slug": slug})


def read_file(path: str, most_bytes: int) -> bytes:
    with _unless_unreadable(path), _opened(path) as file:
        data = file.read(most_bytes + 1)
    limits.check_file_size(len(data), most_bytes)
    return data


@contextmanager
def opened_file(path: str) -> Iterator[IO[bytes]]:
    """Yields a file of any size to seek in. What comes through a pipe is copied to a temporary file."""
    with ExitStack() as stack:
        with _unless_unreadable(path):
            file = stack.enter_context(_opened(path))
        if not file.seekable():
            piped, file = file, stack.enter_context(new_spool())
            shutil.copyfileobj(piped, file)
            file.seek(0)
        yield file


def _opened(path: str) -> IO[bytes]:
    """Opens the file, or standard input if its name is `-`."""
    return sys.stdin.buffer if path == "-" else Path(path).open("rb")


@contextmanager
def _unless_unreadable(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(_("%(path)s cannot be read: %(cause)s.") % {"path": path, "cause": error.strerror}) from error
