"""One cell: its text however it was typed, the number in it, and how to write it so that it is never a formula."""

import re
import unicodedata
from typing import NamedTuple

# Apostrophes that already stand before a formula's sign count too, so that taking one away is always right.
FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
QUOTED_AS_FORMULA = re.compile(r'="([^"]*)"')
# Controls, soft hyphens, direction marks, byte-order marks and half characters. Joiners stay: emoji are made with them.
UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
# Three zeros are left out: 1.000 is one to some and a thousand to others.
WHOLE_NUMBER = re.compile(r"['+]?(\d{1,9})(?:[.,](?:0{0,2}|0{4,}))?")
WORD = re.compile(r"[^\W\d_]+|\d+")
ACCENT = re.compile("[\u0300-\u036f]")


class Row(NamedTuple):
    """A row that has something in it, under the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def as_text(cell: str) -> str:
    """The cell as it must be written to a CSV file for a spreadsheet not to take it for a formula."""
    return "'" + cell if FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undoes `as_text`. The readers do this to every cell."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def tidy(cell: str) -> str:
    """The text that a person sees in the cell, in one spelling."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", UNSEEN.sub("", cell))
    cell = " ".join(cell.split())
    if quoted := QUOTED_AS_FORMULA.fullmatch(cell):
        return quoted[1].strip()
    return from_text(cell)


def words(cell: str) -> list[str]:
    """The words and numbers of a cell, without case, accents or punctuation."""
    plain = ACCENT.sub("", unicodedata.normalize("NFKD", cell.replace("º", " ").replace("ª", " ")))
    return WORD.findall(plain.casefold().replace("ł", "l"))


def folded(cell: str) -> str:
    return " ".join(words(cell))


def whole_number(cell: str) -> int | None:
    match = WHOLE_NUMBER.fullmatch(cell)
    return int(match[1]) if match else None
