"""The files that a tournament can be downloaded as, by name."""

import csv
import io
from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from common.long_work import step_aside
from files.archive import write_archive, zipped_archive
from files.reading import as_text
from files.reading.own_words import TITLES
from files.writing import calendar_export, roster_export, sheet_export, standings_export
from files.writing.listing import Cell, Listing
from files.writing.workbook import as_workbook
from gameplay.event_size import is_large
from scoring.fixed_partners import fixed_partners_or_404
from tournaments.calendars import has_calendar
from tournaments.models import Tournament
from tournaments.snapshot import remembering_snapshot, snapshot_of
from tournaments.systems import system_of

LISTINGS: dict[str, Callable[[Tournament], Listing]] = {
    "standings": standings_export.standings,
    "clubs": standings_export.clubs,
    "crosstable": standings_export.crosstable,
    "teams": roster_export.teams,
    "calendar": calendar_export.calendar,
    "seating": sheet_export.seating,
    "games": sheet_export.games,
    "hands": sheet_export.hands,
    "pairs": standings_export.pairs,
    "players": standings_export.players,
}
OF_FIXED_PARTNERS = ("crosstable", "pairs")
WORKBOOK, ROSTER_TEMPLATE = "tournament.xlsx", "roster-template"
ARCHIVE, ZIPPED_ARCHIVE = "archive.json", "archive.zip"
FILES = (
    WORKBOOK,
    *(f"{name}.csv" for name in LISTINGS),
    "calendar.xlsx",
    f"{ROSTER_TEMPLATE}.xlsx",
    f"{ROSTER_TEMPLATE}.csv",
    ARCHIVE,
    ZIPPED_ARCHIVE,
)
SEPARATORS = {"comma": ",", "semicolon": ";"}
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "zip": "application/zip",
}


def usual_separator() -> str:
    """Where the comma is the decimal mark, a spreadsheet expects semicolons."""
    return "comma" if (translation.get_language() or "en").startswith("en") else "semicolon"


def download(tournament: Tournament, file: str, separator: str = "") -> HttpResponse:
    if file not in FILES:
        raise Http404
    if file.removesuffix(".csv") in OF_FIXED_PARTNERS:
        fixed_partners_or_404(tournament)
    is_template = file.startswith(ROSTER_TEMPLATE)
    if not is_template and is_large(tournament.pk):
        step_aside(_("Writing the file…"))
    content = write_file(tournament.pk, file, separator if separator in SEPARATORS else usual_separator())
    name = f"{tournament.slug}.xlsx" if file == WORKBOOK else f"{tournament.slug}-{file}"
    return attachment(content, name)


def attachment(content: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(content, CONTENT_TYPES[name.rpartition(".")[2]], headers=headers)


def write_file(tournament_id: int, file: str, separator: str = "comma") -> bytes:
    if file == ARCHIVE:
        return write_archive(tournament_id).encode()
    if file == ZIPPED_ARCHIVE:
        return zipped_archive(tournament_id)
    name, _dot, kind = file.rpartition(".")
    with remembering_snapshot(), snapshot_of(tournament_id) as tournament:
        chosen = _sheets_of(tournament) if file == WORKBOOK else [LISTINGS.get(name, roster_export.roster_template)]
        listings = (listing(tournament) for listing in chosen)
        if kind == "csv":
            return as_csv(next(listings), SEPARATORS[separator])
        return as_workbook(tournament.name, listings)


def titles_of(tournament: Tournament) -> dict[str, StrOrPromise]:
    """Gives the title of each table that is offered for this tournament, by its name."""
    titles: dict[str, StrOrPromise] = {name: TITLES[name] for name in LISTINGS}
    if not tournament.has_club_table:
        del titles["clubs"]
    if not has_calendar(tournament):
        del titles["calendar"]
    if not tournament.entrant.is_individual:
        return titles
    offered = {name: title for name, title in titles.items() if name not in (*OF_FIXED_PARTNERS, "players")}
    return offered | {"teams": TITLES["players"]}


def _sheets_of(tournament: Tournament) -> list[Callable[[Tournament], Listing]]:
    # Ranked by their figures, a knockout's pairs would stand in another order than on the podium.
    left_out = (
        ("pairs", "players") if system_of(tournament).places_by_stage and not tournament.entrant.has_pairs else ()
    )
    listings = LISTINGS | {"standings": standings_export.places}
    return [listings[name] for name in titles_of(tournament) if name not in left_out]


def as_csv(listing: Listing, separator: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(listing.columns)
    for row in listing.rows:
        cells = map(row.get, listing.columns)
        writer.writerow([_csv_cell(cell, separator) for cell in cells])
    # Without the mark in front, Excel takes the file for the computer's old code page.
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell, separator: str) -> Cell:
    """A spreadsheet that expects semicolons expects a decimal comma too, and would take 7.5 for a date."""
    if isinstance(cell, float) and separator == SEPARATORS["semicolon"]:
        return str(cell).replace(".", ",")
    return as_text(cell) if isinstance(cell, str) else cell
