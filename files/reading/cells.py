"""One cell: its text however it was typed, the number in it, and how to write it so that it is never a formula."""

import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

from files.reading.faults import Fault, RowsAtFault

MOST_COLUMNS = 256

# Apostrophes that already stand before a formula's sign count too, so that taking one away is always right.
FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")
QUOTED_AS_FORMULA = re.compile(r'="([^"]*)"')
# Hardly anybody types these quotation marks, yet the old encodings of Windows have them.
QUOTED_NAME = re.compile("‹[^\x00-\x1f\x7f-\x9f\ud800-\udfff]+›")
# Controls, soft hyphens, direction marks, byte-order marks and half characters. Joiners stay: emoji are made with them.
UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
# Three zeros are left out: 1.000 is one to some and a thousand to others.
WHOLE_NUMBER = re.compile(r"['+]?(\d{1,9})(?:[.,](?:0{0,2}|0{4,}))?")
EXPONENT = re.compile(r"\d(?:[.,]\d{1,20})?[eE]\+?0{0,2}\d")
# Letters that need no mending, which spares nearly every cell the slow way.
ORDINARY = re.compile("[ -~ÁÉÍÓÚÜÑáéíóúüñĄĆĘŁŃŚŹŻąćęłńśźż]*")
# How UTF-8 starts a letter or a quotation mark once a spreadsheet has opened it as Windows text: PeÃ±a.
MAYBE_MISREAD = re.compile("[ÂÃÄÅ]|â€")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
CURLY_APOSTROPHE = re.compile(r"(?<=\w)[’‘´ʼ](?=\w)")
LONG_HYPHEN = re.compile(r"(?<=\w)[‐‑–](?=\w)")
WORD = re.compile(r"[^\W\d_]+|\d+")
ACCENT = re.compile("[\u0300-\u036f]")


class Row(NamedTuple):
    """A row that has something in it, under the number that a spreadsheet shows beside it."""

    number: int
    cells: list[str]

    @classmethod
    def of(cls, number: int, cells: list[str]) -> "Row":
        if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
            raise RowsAtFault([Fault(number, _("It has more than %(most)d columns.") % {"most": MOST_COLUMNS})])
        return cls(number, [cell if cell.isascii() and cell.isalnum() else tidy(cell) for cell in cells[:MOST_COLUMNS]])

    @property
    def filled(self) -> int:
        """Counts the cells that have something in them."""
        return len(self.cells) - self.cells.count("")

    @property
    def width(self) -> int:
        """Counts the cells up to the last that has something in it."""
        return max(index for index, cell in enumerate(self.cells) if cell) + 1

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def at(self, column: int | None) -> str:
        """Returns the cell on one line, or nothing where the row has no such column."""
        return self.cells[column].replace("\n", " ") if column is not None and column < len(self.cells) else ""

    def spills_over(self, header: "Row") -> bool:
        """Says whether a separator inside a cell has pushed the rest of the row past the last heading."""
        if len(self.cells) <= len(header.cells):
            return False
        return any(self.cells[header.width :])


def as_text(cell: str) -> str:
    """Returns the cell as it must be written to a CSV file for a spreadsheet not to take it for a formula."""
    return "'" + cell if FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undoes `as_text`. The readers do this to every cell."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def quoted(name: str) -> str:
    """Marks a cell as a name to be taken letter for letter. The marks stay until a reader has found its place."""
    return f"‹{name}›"


def is_quoted(cell: str) -> bool:
    return cell.startswith("‹") and bool(QUOTED_NAME.fullmatch(cell))


def unquoted(cell: str) -> str:
    return cell[1:-1] if is_quoted(cell) else cell


def straightened(cell: str) -> str:
    return LONG_HYPHEN.sub("-", CURLY_APOSTROPHE.sub("'", cell))


def tidy(cell: str) -> str:
    """Returns the text that a person sees in the cell, in one spelling."""
    if ORDINARY.fullmatch(cell):
        cell = " ".join(cell.split())
    elif is_quoted(cell):
        return cell
    else:
        if MAYBE_MISREAD.search(cell):
            cell = _mended(cell)
        cell = UNSEEN.sub("", COLOUR_CODE.sub("", cell))
        # Normalising takes quadratic time on a heap of accents, and no name is this long.
        cell = unicodedata.normalize("NFC", cell) if len(cell) < 2_000 else cell
        cell = straightened(cell)
        cell = "\n".join(filter(None, (" ".join(line.split()) for line in cell.splitlines())))
    if formula := QUOTED_AS_FORMULA.fullmatch(cell):
        return formula[1].strip()
    return from_text(cell)


def _mended(cell: str) -> str:
    # Imported here because it would slow every start.
    from ftfy import apply_plan

    # Left to judge a cell by itself, ftfy would pass over Åšliwa, and turn IRMÃ MARIA into IRMà MARIA.
    try:
        return apply_plan(cell, [("encode", "sloppy-windows-1252"), ("decode", "utf-8")])
    except UnicodeError:
        return cell


def words(cell: str) -> list[str]:
    """Returns the words and numbers of a cell, without case, accents or punctuation. A quoted name has none."""
    if is_quoted(cell):
        return []
    plain = ACCENT.sub("", unicodedata.normalize("NFKD", cell[:2_000].replace("º", " ").replace("ª", " ")))
    return WORD.findall(plain.casefold().replace("ł", "l"))


def folded(cell: str) -> str:
    return " ".join(words(cell))


def whole_number(cell: str) -> int | None:
    if match := WHOLE_NUMBER.fullmatch(cell):
        return int(match[1])
    if EXPONENT.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return int(number)
    return None
