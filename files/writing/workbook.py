"""Sets listings as the sheets of an xlsx workbook, fit to be printed or sent on as they are.

openpyxl writes the styles, the layout and the headings. The rows are written here and put in afterwards, because it
makes several objects for each cell, and a large event has millions.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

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
WORDY = re.compile(r"name|club|stage|player|partner|licence|tags|team|bonuses|reason|record|venue|usual|remark")
NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\]")
# In a workbook `_x0041_` stands for the letter A, unless its underscore is itself written in that way.
LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
END_OF_ROWS = b"</sheetData>"


def as_workbook(title: str, listings: Iterable[Listing]) -> bytes:
    workbook = Workbook(write_only=True)
    workbook.properties.title, workbook.properties.creator = title, "Capicúa"
    for style in _styles():
        workbook.add_named_style(style)
    rows = {
        f"xl/worksheets/sheet{number}.xml": _add_sheet(workbook, title, listing)
        for number, listing in enumerate(listings, 1)
    }
    headed, written = io.BytesIO(), io.BytesIO()
    workbook.save(headed)
    with ZipFile(headed) as parts, ZipFile(written, "w", ZIP_DEFLATED, compresslevel=3) as whole:
        for name in parts.namelist():
            top, end, rest = parts.read(name).partition(END_OF_ROWS)
            with whole.open(name, "w") as part:
                part.write(top)
                part.writelines(rows.pop(name, ()))
                part.write(end + rest)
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


def _add_sheet(workbook: Workbook, title: str, listing: Listing) -> Iterator[bytes]:
    """Adds a sheet with its headings, and returns the XML of the rows that belong under them."""
    columns = _in_words(listing)
    names = [name for name, cells in columns.items() if name not in listing.optional or set(cells) - {None, ""}]
    kinds = ["words" if WORDY.search(name) else "figures" for name in names]
    headings = [str(listing.columns[name]) for name in names]
    sheet: Any = workbook.create_sheet(NOT_IN_A_TITLE.sub(" ", str(listing.title))[:31])
    _lay_out(sheet, [_width(heading, name, columns[name]) for heading, name in zip(headings, names, strict=True)])
    sheet.append([_styled(sheet, "Event", title)])
    sheet.append([_styled(sheet, f"Heading {kind}", heading) for heading, kind in zip(headings, kinds, strict=True)])
    usual, first = (
        [_cell_writer(_styled(sheet, f"{line} {kind}").style_id) for kind in kinds] for line in ("Cell", "First")
    )

    def rows() -> Iterator[bytes]:
        section = None
        marks = [at for at, name in enumerate(names) if name in listing.sections]
        for number, row in enumerate(zip(*map(columns.pop, names), strict=True), HEADER_ROW + 1):
            last, section = section, [row[at] for at in marks]
            writers = first if last not in (None, section) else usual
            cells = "".join([write(cell) for write, cell in zip(writers, row, strict=True)])
            yield f'<row r="{number}">{cells}</row>'.encode()

    return rows()


def _styled(sheet: Any, style: str, text: str | None = None) -> Any:
    cell = WriteOnlyCell(sheet, text)
    # Or a name that starts with an equals sign would be written as a formula.
    cell.style, cell.data_type = style, "s"
    return cell


def _cell_writer(style: int) -> Callable[[Cell], str]:
    @lru_cache(maxsize=4096)
    def written(value: Cell) -> str:
        if value is None or value == "":
            return f'<c s="{style}"/>'
        if isinstance(value, str):
            text = escape(LIKE_AN_ESCAPE.sub("_x005F_", value))
            return f'<c s="{style}" t="inlineStr"><is><t>{text}</t></is></c>'
        return f'<c s="{style}"><v>{value}</v></c>'

    return written


def _in_words(listing: Listing) -> dict[str, list[Cell]]:
    """Returns the cells by column, with “home”, “block” and the like in the reader's language."""
    rows = [tuple(map(row.get, listing.columns)) for row in listing.rows]
    columns = {name: [row[at] for row in rows] for at, name in enumerate(listing.columns)}
    words: dict[Cell, str] = {code: str(word) for code, word in CELL_WORDS.items()}
    for name in columns.keys() & WORDED_COLUMNS:
        columns[name] = [words.get(cell, cell) for cell in columns[name]]
    for name, word in listing.if_empty.items():
        columns[name] = [cell or str(word) for cell in columns[name]]
    return columns


def _width(heading: str, name: str, cells: Sequence[Cell]) -> int:
    """Returns a column's width, in which its heading may take two lines."""
    longest = max((len(str(cell or "")) for cell in set(cells)), default=0)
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
