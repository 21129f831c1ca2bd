"""The rows of an xlsx, xls or ods workbook."""

import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading import unpack
from files.reading.cells import Row
from files.reading.delimited import HeaderScore
from files.reading.faults import too_large
from files.reading.own_words import own_sheets
from tournaments.limits import MEGABYTE

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# The stream in which Office keeps an encrypted xlsx. Calamine does not know every such file for what it is.
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
SHEET_NAME = re.compile(rb'^".*\n', re.MULTILINE)


class UnclearSheet(Refusal):
    """The director has to say which of the workbook's `sheets` is meant."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self.sheets = tuple(sheets)
        message = _("Any of these sheets could be meant: %(sheets)s. Choose one, or save it as a file of its own.")
        super().__init__(message % {"sheets": ", ".join(self.sheets)}, code="unclear_sheet", field="file")


def rows_in(
    data: bytes, most_bytes: int, header_score: HeaderScore, sheet: str | None, own: tuple[str, ...]
) -> Iterator[Row]:
    """The rows of the sheet that is named, or of the only one with a header, or of the only one.

    Of a workbook that Capicúa wrote, only the sheets `own` can be meant.
    """
    unpacked = _unpacked(data, most_bytes)
    starts = {json.loads(name[0]): name.end() for name in SHEET_NAME.finditer(unpacked)}
    if not starts:
        return iter(())
    if sheet in starts:
        return _rows(unpacked, starts[sheet])
    if sheet is not None:
        raise UnclearSheet(starts)
    headed = [
        name
        for name, start in starts.items()
        if any(header_score(row) >= 2 for row in islice(_rows(unpacked, start), 40))
    ]
    likely = own_sheets(starts, own) or headed or list(starts)
    if len(likely) > 1:
        raise UnclearSheet(likely)
    return _rows(unpacked, starts[likely[0]])


def _rows(unpacked: bytes, start: int) -> Iterator[Row]:
    lines = io.BytesIO(unpacked)
    lines.seek(start)
    for line in lines:
        if not line.startswith(b"["):
            return
        yield Row.of(*json.loads(line))


def _unpacked(data: bytes, most_bytes: int) -> bytes:
    # -P keeps this folder's modules from hiding those of the standard library.
    command = [sys.executable, "-P", unpack.__file__, str(most_bytes)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=30 + 2 * most_bytes / MEGABYTE)
    except subprocess.TimeoutExpired:
        raise _damaged() from None
    if done.returncode == 0:
        return done.stdout
    if done.returncode == unpack.Failure.TOO_LARGE:
        raise too_large(most_bytes)
    if done.returncode == unpack.Failure.LOCKED or ENCRYPTED in data:
        message = _("The workbook has a password. Save a copy without one.")
        raise Refusal(message, code="unreadable_file", field="file")
    if done.returncode == unpack.Failure.TOO_WIDE or b"memory allocation" in done.stderr:
        message = _("A sheet reaches over too many cells. Copy only its table into a new workbook.")
        raise Refusal(message, code="too_large", field="file")
    raise _damaged()


def _damaged() -> Refusal:
    message = _("The file is damaged, or is not a workbook. Save it again as xlsx or CSV.")
    return Refusal(message, code="unreadable_file", field="file")
