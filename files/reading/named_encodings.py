"""Lets a director name a file's encoding, for the rare list in which it is guessed wrongly."""

import codecs
from contextlib import suppress

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading.charsets import OLD, WIDE, accented_words, is_valid, old_lines

MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def recoded(data: bytes, encoding: str | None) -> bytes:
    """Returns the file in UTF-8 if its encoding is named, so that no reader has to guess it."""
    if not encoding:
        return data
    from chardet.registry import lookup_encoding

    try:
        # Python's codecs alone would also take such names as “punycode”.
        codec = codecs.lookup(encoding if encoding.isprintable() and lookup_encoding(encoding) else "").name
    except LookupError:
        message = _("“%(encoding)s” is not a known encoding. Some usual ones are: %(usual)s.")
        about = {"encoding": encoding[:40], "usual": ", ".join(("utf-8", *OLD))}
        raise Refusal(message % about, code="unknown_encoding", field="encoding") from None
    # A workbook has zero bytes, and so has UTF-16.
    if codec in WIDE or (b"\0" not in data[:1_000] and (codec.startswith("utf") or not data.startswith(MARKS))):
        with suppress(UnicodeError):
            text = data.decode(codec)
            if codec not in WIDE or "\n" in text or "\r" in text:
                return text.removeprefix("\ufeff").encode()
    message = _("The file is not text in the encoding “%(encoding)s”. Name another, or none.")
    raise Refusal(message % {"encoding": encoding}, code="wrong_encoding", field="encoding")


def spellings(data: bytes) -> dict[str, str]:
    """Returns a few of the file's accented words in each old encoding that reads it differently, to choose from."""
    if b"\0" in data[:1_000] or is_valid(data, "utf-8"):
        return {}
    fitting = [encoding for encoding in OLD if is_valid(data, encoding)]
    shown: list[bytes] = []

    def spelt(words: list[bytes]) -> dict[str, str]:
        return {b", ".join(words).decode(encoding): encoding for encoding in reversed(fitting)}

    for word in dict.fromkeys(accented_words(old_lines(data))):
        if len(shown) < 3 or len(spelt([*shown, word])) > len(spelt(shown)):
            shown.append(word)
    choices = {encoding: words for words, encoding in spelt(shown).items() if words}
    return {encoding: choices[encoding] for encoding in OLD if encoding in choices}
