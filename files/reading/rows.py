"""Any file as rows of tidy cells. Its kind is told from its content, since names and extensions mislead."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading import delimited, workbooks
from files.reading.cells import Row
from files.reading.charsets import decoded
from files.reading.faults import too_large

OTHER_FORMAT = re.compile(r'\s*(?:%PDF-|\{\\rtf|<(?:\?xml|!doctype|html|table|meta)|(?:\[\s*)?\{\s*")', re.IGNORECASE)
OTHER_SIGNATURES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite format")
CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
# The rules and code fences that text picks up in a chat.
DECORATION = re.compile(r"[-=_:*—– ]*|```\w*")


def rows_of(
    data: bytes | str, most_bytes: int, header_score: delimited.HeaderScore, sheet: str | None, own: tuple[str, ...]
) -> Iterator[Row]:
    """`header_score` is 2 or more for a row that is surely the header, which settles the separator and the sheet."""
    if len(data) > most_bytes:
        raise too_large(most_bytes)
    if isinstance(data, bytes) and data.startswith(workbooks.SIGNATURES):
        rows = workbooks.rows_in(data, most_bytes, header_score, sheet, own)
    else:
        rows = delimited.rows_in(_text(data), header_score)
    return (row for row in rows if not all(map(DECORATION.fullmatch, row.cells)))


def _text(data: bytes | str) -> str:
    if isinstance(data, str) or not data.startswith(OTHER_SIGNATURES):
        text = (data if isinstance(data, str) else decoded(data)).removeprefix("\ufeff")
        if not OTHER_FORMAT.match(text) and len(CONTROL.findall(text, 0, 2_000)) < 10:
            return text
    message = _("This kind of file cannot be read. Use CSV, xlsx, xls, ods or plain text.")
    raise Refusal(message, code="unreadable_file", field="file")
