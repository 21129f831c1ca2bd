"""Turns whatever went wrong into a sentence. Tracebacks go to a file beside the server's log."""

import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from capicua.server.window.words import gettext as _
from common.refusals import Refusal

LONGEST_LOG_BYTES = 1_000_000
TRACEBACK = "Traceback (most recent call last):"


def error_log(home: Path) -> Path:
    """Returns the file for the window's tracebacks and the server's standard error, emptied if it has grown long."""
    path = home / "logs" / "window.log"
    path.parent.mkdir(exist_ok=True)
    if not path.exists() or path.stat().st_size > LONGEST_LOG_BYTES:
        path.write_bytes(b"")
    return path


def sentence_for(error: BaseException, home: Path) -> str:
    if isinstance(error, Refusal):
        return error.message
    with suppress(OSError), error_log(home).open("a", encoding="utf-8") as log:
        print(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}Z", file=log)
        traceback.print_exception(error, file=log)
    if isinstance(error, OSError) and error.strerror and error.filename:
        return _("Capicúa cannot use %(path)s: %(cause)s.") % {"path": error.filename, "cause": error.strerror}
    return _unexpected(home)


def why_it_ended(exit_status: int, last_words: str, home: Path) -> str:
    """`serve` refuses with one sentence and status 1. Python ends a traceback, and Windows a kill, with 1 too."""
    # What is indented under the sentence is advice for somebody at a terminal.
    lines = [line for line in last_words.splitlines() if line[:1].strip() and line != _("Preparing the database…")]
    return lines[-1] if exit_status == 1 and lines and TRACEBACK not in last_words else _unexpected(home)


def _unexpected(home: Path) -> str:
    return _("Something unexpected went wrong. The details are in the folder %(path)s") % {"path": home / "logs"}
