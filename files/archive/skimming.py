"""Goes through an archive's JSON once, in bounded memory, and sets its long lists aside in a temporary file."""

import codecs
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from django.utils.translation import gettext as _

from common.long_work import step_aside, with_progress
from common.refusals import Refusal
from common.spool import Spool, SpooledList
from tournaments import limits

READ_IN_PLACE = 2 * limits.MEGABYTE
# In characters: one item of a long list, such as a match with its hands; and all that is in no such list.
LONGEST_ITEM = 32 * limits.MEGABYTE
LONGEST_REST = 4 * limits.MEGABYTE
READ_AT_ONCE = limits.MEGABYTE
# A number or a word that is cut off by the end of what has been read fails within this many characters of it.
MARGIN = 64
SPACE = re.compile(r"[ \t\r\n]*")

# An object's keys that hold long lists. Under a key with a shape of its own is a short list of such objects.
Shape = Mapping[str, "Shape | None"]


def not_an_archive(message: str = "") -> Refusal:
    message = message or _("This file is not an archive of a Capicúa tournament.")
    return Refusal(message, code="not_an_archive", field="file")


def skimmed(file: IO[bytes], shape: Shape, spool: Spool, most_bytes: int | None) -> Any:
    """Returns the document, with a `SpooledList` for each long list. `most_bytes` limits its size once unzipped."""
    try:
        with _unzipped(file) as (plain, size):
            if most_bytes:
                limits.check_file_size(size, most_bytes)
            if size > READ_IN_PLACE:
                step_aside(_("Reading the archive…"))
            return _Skimmer(_text_of(plain, size), spool).document(shape)
    except RecursionError:
        raise Refusal(_("The JSON is nested too deeply."), code="limit", field="file") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise not_an_archive(_("The zip file is cut short or damaged.")) from None
    except ValueError:
        raise not_an_archive() from None


@contextmanager
def _unzipped(file: IO[bytes]) -> Iterator[tuple[IO[bytes], int]]:
    """Yields the JSON and its size. Reading a zip file never gives more than the size that it declares."""
    is_zip, size = file.read(2) == b"PK", file.seek(0, io.SEEK_END)
    file.seek(0)
    with ExitStack() as opened:
        if is_zip:
            packed = opened.enter_context(zipfile.ZipFile(file))
            members = [member for member in packed.infolist() if is_readable_json(member)]
            if len(members) != 1:
                raise not_an_archive()
            file, size = opened.enter_context(packed.open(members[0])), members[0].file_size
        yield file, size


def is_readable_json(member: zipfile.ZipInfo) -> bool:
    """It must have no password, and be packed in a way that is read in bounded memory."""
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) and not member.flag_bits & 1
    # A Mac adds a folder of its own to what it zips.
    return is_plain and member.filename.lower().endswith(".json") and not member.filename.startswith("__MACOSX/")


def _text_of(file: IO[bytes], size: int) -> Iterator[str]:
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    chunks = with_progress(iter(lambda: file.read(READ_AT_ONCE), b""), size // READ_AT_ONCE, _("Reading the archive…"))
    return codecs.iterdecode(chunks, encoding, "surrogatepass")


class _Skimmer:
    """Follows the outer objects and lists itself, and leaves each value within them to `json`."""

    def __init__(self, chunks: Iterator[str], spool: Spool) -> None:
        self.chunks, self.spool, self.decoder = chunks, spool, json.JSONDecoder()
        self.text, self.at, self.has_ended = "", 0, False
        # Where `text` begins in the file.
        self.line = self.column = 1
        self.room = LONGEST_REST

    def document(self, shape: Shape) -> Any:
        if self._next_sign() != "{":
            with suppress(Refusal):
                self._value(LONGEST_REST)
            raise not_an_archive()
        document = self._object(shape)
        if self._next_sign():
            raise self._damaged(self.at)
        return document

    def _object(self, shape: Shape) -> Any:
        if self._next_sign() != "{":
            return self._kept_value()
        found: dict[str, Any] = {}
        for _member in self._members("}"):
            if self._next_sign() != '"':
                raise self._damaged(self.at)
            key = self._kept_value()
            self._take(":")
            if key not in shape or self._next_sign() != "[":
                found[key] = self._kept_value()
            elif inner := shape[key]:
                found[key] = [self._object(inner) for _item in self._members("]")]
            else:
                found[key] = SpooledList(self.spool, (self._value(LONGEST_ITEM)[0] for _item in self._members("]")))
        self._use_room(MARGIN)
        return found

    def _members(self, closing: str) -> Iterator[None]:
        """Stops before each member of the object or the list that opens here."""
        self.at += 1
        if self._next_sign() != closing:
            yield
            while self._next_sign() == ",":
                self.at += 1
                yield
        self._take(closing)

    def _take(self, sign: str) -> None:
        if self._next_sign() != sign:
            raise self._damaged(self.at)
        self.at += 1

    def _next_sign(self) -> str:
        while True:
            space: Any = SPACE.match(self.text, self.at)
            self.at = space.end()
            if self.at < len(self.text) or self.has_ended:
                return self.text[self.at : self.at + 1]
            self._read_on()

    def _kept_value(self) -> Any:
        value, length = self._value(self.room)
        self._use_room(length)
        return value

    def _use_room(self, length: int) -> None:
        self.room -= length
        if self.room < 0:
            raise self._too_long()

    def _value(self, longest: int) -> tuple[Any, int]:
        self._next_sign()
        while True:
            try:
                value, end = self.decoder.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                is_cut_off = error.pos > len(self.text) - MARGIN or error.msg.startswith("Unterminated string")
                if self.has_ended or not is_cut_off:
                    raise self._damaged(error.pos) from None
            else:
                if self.has_ended or end < len(self.text) - MARGIN:
                    length, self.at = end - self.at, end
                    return value, length
            if len(self.text) - self.at > longest + MARGIN:
                raise self._too_long()
            self._read_on()

    def _read_on(self) -> None:
        self.line, self.column = self._place(self.at)
        more = next(self.chunks, "")
        self.text, self.at, self.has_ended = self.text[self.at :] + more, 0, not more

    def _place(self, at: int) -> tuple[int, int]:
        lines = self.text.count("\n", 0, at)
        return self.line + lines, at - self.text.rfind("\n", 0, at) if lines else self.column + at

    def _damaged(self, at: int) -> Refusal:
        line, column = self._place(at)
        message = _("The archive is cut short or damaged, at line %(line)s, column %(column)s.")
        return not_an_archive(message % {"line": line, "column": column})

    def _too_long(self) -> Refusal:
        line, column = self._place(self.at)
        message = _("The archive has a part that is far too long, at line %(line)s, column %(column)s.")
        return Refusal(message % {"line": line, "column": column}, code="limit", field="file")
