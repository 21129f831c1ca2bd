"""Sets listings as the sheets of an xlsx workbook, fit to be printed or sent on as they are."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties

from files.reading.own_words import CELL_WORDS, WORDED_COLUMNS
from files.writing.listing import Cell, Listing

FELT, IVORY, RULE = "12472F", "FBF6E6", "8B8672"
FONT = "Calibri"
HEADER_ROW = 2
NARROWEST, WIDEST = 7, 44
WIDEST_UPRIGHT = 95
WORDY = re.compile(r"name|club|stage|player|licence|tags|team|bonuses|reason|record")
NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\]")


def as_workbook(title: str, listings: Iterable[Listing]) -> bytes:
    workbook = Workbook(write_only=True)
    workbook.properties.title, workbook.properties.creator = title, "Capicúa"
    for style in _styles():
        workbook.add_named_style(style)
    for listing in listings:
        _add_sheet(workbook, title, listing)
    written = io.BytesIO()
    workbook.save(written)
    return written.getvalue()


def _styles() -> Iterable[NamedStyle]:
    yield NamedStyle("Event", Font(FONT, 15, bold=True, color=FELT), alignment=Alignment(vertical="center"))
    for kind, side in ("words", "left"), ("figures", "center"):
        yield NamedStyle(
            f"Heading {kind}",
            Font(FONT, 11, bold=True, color=IVORY),
            PatternFill("solid", fgColor=FELT),
            alignment=Alignment(side, "center", wrap_text=True),
        )
        # Text stays text when it is typed over, so a licence keeps its leading zeros.
        plain: dict[str, Any] = {"alignment": Alignment(side), "number_format": "@" if kind == "words" else "General"}
        yield NamedStyle(f"Cell {kind}", Font(FONT, 11), **plain)
        yield NamedStyle(f"First {kind}", Font(FONT, 11), border=Border(top=Side("thin", color=RULE)), **plain)


def _add_sheet(workbook: Workbook, title: str, listing: Listing) -> None:
    rows = list(_in_words(listing))
    names = [
        name
        for name in listing.columns
        if name not in listing.optional or any(row.get(name) not in (None, "") for row in rows)
    ]
    kinds = ["words" if WORDY.search(name) else "figures" for name in names]
    headings = [str(listing.columns[name]) for name in names]
    sheet: Any = workbook.create_sheet(NOT_IN_A_TITLE.sub(" ", str(listing.title))[:31])
    _lay_out(sheet, [_width(heading, name, rows) for heading, name in zip(headings, names, strict=True)])

    # A cell is written out as soon as it is placed, so one serves for all that are like it.
    @lru_cache(maxsize=4096)
    def cell(value: Cell, style: str) -> Any:
        made = WriteOnlyCell(sheet, None if value == "" else value)
        made.style = style
        if value and isinstance(value, str):
            # Or a name that starts with an equals sign would be written as a formula.
            made.data_type = "s"
        return made

    sheet.append([cell(title, "Event")])
    sheet.append([cell(heading, f"Heading {kind}") for heading, kind in zip(headings, kinds, strict=True)])
    section = None
    for row in rows:
        last, section = section, [row.get(name) for name in listing.sections]
        line = "First" if last not in (None, section) else "Cell"
        sheet.append([cell(row.get(name), f"{line} {kind}") for name, kind in zip(names, kinds, strict=True)])


def _in_words(listing: Listing) -> Iterable[Mapping[str, Cell]]:
    """Puts “home”, “block” and the like into the reader's language."""
    words: dict[Cell, str] = {code: str(word) for code, word in CELL_WORDS.items()}
    worded = [name for name in WORDED_COLUMNS if name in listing.columns]
    for row in listing.rows:
        filled = {name: str(word) for name, word in listing.if_empty.items() if not row.get(name)}
        yield {**row, **filled, **{name: words[row[name]] for name in worded if row.get(name) in words}}


def _width(heading: str, name: str, rows: Sequence[Mapping[str, Cell]]) -> int:
    """A heading may take two lines."""
    longest = max((len(str(row.get(name) or "")) for row in rows), default=0)
    least = 2 * NARROWEST if WORDY.search(name) else NARROWEST
    return min(WIDEST, max(least, longest + 3, len(heading) // 2 + 4, *(len(word) + 3 for word in heading.split())))


def _lay_out(sheet: Any, widths: Sequence[int]) -> None:
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.row_dimensions[1].height = sheet.row_dimensions[HEADER_ROW].height = 32
    sheet.freeze_panes = f"A{HEADER_ROW + 1}"
    sheet.print_title_rows = f"1:{HEADER_ROW}"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0
    sheet.page_setup.orientation = "landscape" if sum(widths) > WIDEST_UPRIGHT else "portrait"
    sheet.oddFooter.center.text = "&A · &P / &N"
