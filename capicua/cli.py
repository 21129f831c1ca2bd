"""The command line. The rules engine's commands are answered here; the others are Django management commands."""

import io
import os
import sys

from capicua import __version__, engine_commands
from capicua.computer_language import computer_language
from capicua.home import BadSetting, open_home

REFUSED = 1
WRONG_USAGE = 2
INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    # A redirected stream on Windows is in a code page that lacks half of the players' names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(_with_default_command(arguments))
    except BadSetting as error:
        print(error, file=sys.stderr)
        return REFUSED
    except BrokenPipeError:
        # The reader has all it wants; Python would complain once more when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED


def _with_default_command(arguments: list[str]) -> list[str]:
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        return ["serve", *arguments]
    return arguments


def _run(arguments: list[str]) -> int:
    if arguments[0] in engine_commands.COMMANDS:
        return engine_commands.main(arguments)
    open_home()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "capicua.settings")

    import django
    from django.core.management import execute_from_command_line, get_commands
    from django.utils import translation

    django.setup()
    if arguments[0] == "serve":
        # A director meets this command first. Scripts read what the others print, so those stay in English.
        translation.activate(computer_language())
    if arguments in (["help"], ["--help"], ["-h"]):
        print(_overview())
    elif arguments == ["--version"]:
        print(__version__)
    elif arguments[0] == "test" or arguments[0] not in {*get_commands(), "help"}:
        print(_overview(), file=sys.stderr)
        return WRONG_USAGE
    elif arguments[0] == "migrate" and (refusal := _refusal_to_migrate()):
        print(refusal, file=sys.stderr)
        return REFUSED
    else:
        execute_from_command_line(["capicua", *arguments])
    return 0


def _refusal_to_migrate() -> str | None:
    """Django's own `migrate` would make a new installation of a lost database."""
    from capicua.lost_database import LostDatabase, refuse_if_lost, ways_out

    try:
        refuse_if_lost()
    except LostDatabase as lost:
        return f"{lost.message}\n{ways_out()}"
    return None


def _overview() -> str:
    from django.core.management import get_commands, load_command_class
    from django.utils.translation import gettext as _

    purposes = {name: load_command_class(app, name).help for name, app in get_commands().items() if app == "capicua"}
    purposes |= {
        "replay": _("Scores hand records."),
        "solve": _("Finds the best plays of unfinished hands, with all tiles seen."),
        "simulate": _("Plays hands between bots."),
        "test": _("Runs the tests (only as: python3 run.py test)."),
    }
    lines = [f"  {name:<16}{purpose}" for name, purpose in sorted(purposes.items())]
    return "\n".join([_("Usage: capicua COMMAND [--help]"), "", *lines])
