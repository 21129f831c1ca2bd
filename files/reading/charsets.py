"""Turns the bytes of a text file into text, in the best of chardet's candidates.

chardet is imported only when it is needed, since it would slow every start and UTF-8 needs no guess.
"""

import codecs
import re
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from common.refusals import Refusal

WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
WINDOWS = ("cp1252", "cp1250")
OLD = (*WINDOWS, "mac-roman", "iso8859-2", "cp850", "cp852")
LANGUAGES = ("es", "pl", "pt", "fr", "it", "de", "en", "nl", "da", "sv", "no", "fi")
LINE = re.compile(rb"[^\r\n]+")
# A Latin letter or sign, or two other characters in a row. One could be old text by chance: the ÓŁ of SOKÓŁ.
SURELY_UTF8 = re.compile(rb"[\xc2-\xf4][\x80-\xbf](?:(?<=[\xc2-\xc5\xe2].)|[\x80-\xbf]{0,2}[\xc2-\xf4][\x80-\xbf])")
WORD = re.compile(rb"[0-9A-Za-z\x80-\xff]{2,}")
# A name has a plain letter in it, and is otherwise of Western or Polish ones; or it is an ordinal, such as 2º.
# Polish never puts ń, ś, ć or ź before a vowel. A capital Ø is left out, since it is more often a Polish Ż.
NAME = re.compile(
    "(?=.*(?-i:[A-Za-z]))(?!.*[ńśćź][aeiou])[“„«¡¿]?"
    "(?:[a-z0-9áéíóúüñàèìòùçâêîôûãõäëïößąćęłńśźżºª’´\xa0]|(?-i:[øåšž]))+[”»…]?|[0-9]+[ºª]",
    re.IGNORECASE,
)


def decoded(data: bytes) -> str:
    # Every line end of UTF-16 holds a zero byte.
    if b"\0" in data[:1_000] and (wide := _candidates(data[:4_000], WIDE)):
        try:
            return data.decode(wide[0][0])
        except UnicodeDecodeError:
            raise _unreadable() from None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode()
    old = _best_old_encoding(old_lines(data))
    if not SURELY_UTF8.search(data):
        return data.decode(old, "replace")
    # Lines added in another program can leave a file with two encodings.
    return "".join(line.decode("utf-8" if _is_utf8(line) else old, "replace") for line in data.splitlines(True))


def _best_old_encoding(sample: bytes) -> str:
    """Takes the candidate that spells most names: chardet knows prose, and often takes Peña for Hungarian."""
    words = accented_words(sample)
    candidates = _candidates(sample, OLD)
    names = {encoding: sum(_is_name(word.decode(encoding, "replace")) for word in words) for encoding, *_ in candidates}
    letters = b"".join(words)
    # In Cyrillic, Greek or Chinese next to nothing is a plain letter.
    other_script = len(letters.decode("ascii", "ignore")) * 2 < len(letters)
    if not names or (other_script and max(names.values()) * 3 < len(words) * 2):
        raise _unreadable()
    return max(
        (names[encoding], language in LANGUAGES, encoding in WINDOWS, confidence, -OLD.index(encoding), encoding)
        for encoding, language, confidence in candidates
    )[-1]


def _candidates(sample: bytes, encodings: tuple[str, ...]) -> list[tuple[str, str | None, float]]:
    """Returns each encoding that could be meant, with its language and chardet's confidence."""
    from chardet import detect_all

    found = detect_all(sample, True, compat_names=False, include_encodings=encodings, no_match_encoding=None)
    return [(one["encoding"], one["language"], one["confidence"]) for one in found if one["encoding"]]


def old_lines(data: bytes) -> bytes:
    """Only these lines say anything of the encoding, and in a long file they may come late."""
    lines = (line[0] for line in LINE.finditer(data) if not line[0].isascii())
    sample = b"".join(b" " + line for line in islice((line for line in lines if not _is_utf8(line)), 2_000))
    return sample[:200_000].translate(bytes.maketrans(bytes(range(32)), b" " * 32))


def accented_words(sample: bytes) -> list[bytes]:
    return [word[:40] for word in WORD.findall(sample) if not word.isascii()]


def _is_name(word: str) -> bool:
    return bool(NAME.fullmatch(word)) and (word.istitle() or word.isupper() or word.islower())


def _is_utf8(line: bytes) -> bool:
    return line.isascii() or (bool(SURELY_UTF8.search(line)) and is_valid(line, "utf-8"))


def is_valid(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _unreadable() -> Refusal:
    message = _("The letters of this file cannot be made out. Save it as “CSV UTF-8” or as a workbook.")
    return Refusal(message, code="unreadable_file", field="file")
