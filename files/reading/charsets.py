"""Bytes as text.

A roster is too short for statistics: general detectors turn Peña into Peńa. So each old encoding is tried, and the one
whose letters stand where Spanish or Polish would put them is taken.
"""

import codecs
import re
from itertools import islice

from django.utils.translation import gettext as _

from common.refusals import Refusal

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows, Mac and DOS, the likeliest first.
WESTERN = ("cp1252", "mac_roman", "cp850")
POLISH = ("cp1250", "iso8859_2", "cp852")
SOUNDS_POLISH = re.compile(rb"sz|cz|rz|sk[ia]\b|zawodni|runda", re.IGNORECASE)
SOUNDS_WESTERN = re.compile(rb"ez\b|[ao]s\b|qu|jugador|ronda", re.IGNORECASE)
HIGH_BYTE = re.compile(rb"[\x80-\xff]")
LATIN_IN_UTF8 = re.compile(rb"[\xc3-\xc5][\x80-\xbf]|\xe2\x80")
LINE = re.compile(rb"[^\r\n]+")
VOWELS = "aeiouyáéíóúàèòãõąę"
PUNCTUATION = "\xa0–—‘’“”„«»¡¿•…€°´·"


def decoded(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise _unknown_encoding() from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    if not LATIN_IN_UTF8.search(data):
        return data.decode(_old_encoding(data), "replace")
    # Lines added in another program can leave a file with two encodings.
    old_lines = (line[0] for line in LINE.finditer(data) if not _is_utf8(line[0]))
    old = _old_encoding(b"\n".join(islice(old_lines, 2_000)))
    return "".join(line.decode("utf-8" if _is_utf8(line) else old, "replace") for line in data.splitlines(True))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:1000:2], data[1:1000:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 > odd.count(0) else None


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return line.isascii() or bool(LATIN_IN_UTF8.search(line))


def _old_encoding(data: bytes) -> str:
    places = (found.start() for found in islice(HIGH_BYTE.finditer(data), 5_000))
    trios = {(data[at - 1 : at] or b" ") + data[at : at + 2].ljust(2) for at in places}
    start = data[:20_000]
    polish_first = len(SOUNDS_POLISH.findall(start)) > len(SOUNDS_WESTERN.findall(start))
    fit = {
        encoding: sum(_fit(trio.decode(encoding, "replace"), encoding in POLISH) for trio in trios)
        for encoding in (POLISH + WESTERN if polish_first else WESTERN + POLISH)
    }
    best = max(fit, key=fit.__getitem__)
    if fit[best] < 0:
        raise _unknown_encoding()
    return best


def _fit(trio: str, polish: bool) -> int:
    """How well the middle character sits between its neighbours."""
    before, character, after = trio[0], trio[1], trio[2]
    if character in "ºª":
        return 2 if before in "0123456789NnMD." and not after.islower() else -3
    if character in PUNCTUATION:
        return 0 if before.isalpha() and after.islower() else 1
    letter = character.lower()
    if (before.islower() and character.isupper()) or (character.islower() and after.isupper()):
        return -3
    if before.isalpha() and character.isupper() and after.islower():
        return -3
    if letter in "ñńśćź" and (after.lower() in VOWELS) != (letter == "ñ"):
        return -3
    if polish and letter in "ąćęłńóśźż":
        # An ę is Portuguese ê in the other encoding, so alone it proves nothing.
        return 1 if letter == "ę" else 2
    if not (before.isascii() or after.isascii()) or letter not in "áéíóúüñàèìòùçâêîôûãõäëïößøåščřžě":
        return -3
    starts_small = character.islower() and not before.isalpha()
    spanish = letter in "áéíóúñ" or (before + letter).lower() == "gü"
    return 2 if spanish and not polish and not starts_small else 1


def _unknown_encoding() -> Refusal:
    message = _("The letters of this file cannot be made out. Save it as “CSV UTF-8” or as a workbook.")
    return Refusal(message, code="unreadable_file", field="file")
