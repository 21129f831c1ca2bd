"""The crosstable as a grid of coloured cells, and the same in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.crosstable import CrossRow, Crosstable, Meeting, Result
from scoring.short_names import ShortNames

HEAD, MEETING, GAP = 28, 48, 3
# For scores in points, and for scores in games.
WIDE_COLUMN, NARROW_COLUMN = 76, 48
# What two lines of the column of names hold.
LETTERS_ON_A_PHONE, LETTERS_ON_A_SCREEN = 20, 44
# A large event has thousands of cells, too many for a template.
CELL = (
    '<a href="{}" class="{}" tabindex="-1" transform="translate({} {})"><rect x="-{}" width="{}" height="45" rx="7"/>'
    '<text y="19">{}</text><text y="36" class="minor">{}</text></a>'
)
SENTENCE = '<li><a href="{}">{}</a></li>'


@dataclass(frozen=True)
class Band:
    """One team's row."""

    row: CrossRow
    y: int
    own_x: int
    cells: SafeString
    sentences: SafeString
    # For a phone, and for a wider screen.
    names: tuple[str, str]


@dataclass(frozen=True)
class CrossPicture:
    table: Crosstable
    width: int
    height: int
    cell_width: int
    band_height: int
    columns: list[tuple[int, int]]  # a column's number, and the x of its middle
    bands: list[Band]


def draw_crosstable(table: Crosstable, slug: str) -> CrossPicture:
    band = MEETING * max([1, *(len(cell) for row in table.rows for cell in row.cells)])
    matches = {meeting.match for row in table.rows for meeting in row.meetings}
    address = {match: reverse("match", args=[slug, match]) for match in matches}
    words = _Words()
    short = all(each.scored < 100 for row in table.rows for each in row.meetings if each.result != Result.BYE)
    width = NARROW_COLUMN if short else WIDE_COLUMN
    cell_width = width - GAP

    def cells(row: CrossRow, y: int) -> Iterator[tuple[object, ...]]:
        for column, cell in enumerate(row.cells):
            for leg, each in enumerate(cell):
                box = column * width + cell_width // 2, y + leg * MEETING, cell_width // 2, cell_width
                yield address[each.match], "annulled" if each.annulled else each.result, *box, *words.cell(each, table)

    bands, short_names = [], ShortNames(row.standing.team.name for row in table.rows)
    for index, row in enumerate(table.rows):
        y = HEAD + index * band
        sentences = format_html_join(
            "", SENTENCE, ((address[each.match], words.sentence(each)) for each in row.meetings)
        )
        name = row.standing.team.name
        names = short_names.fit(name, LETTERS_ON_A_PHONE), short_names.fit(name, LETTERS_ON_A_SCREEN)
        bands.append(Band(row, y, index * width, format_html_join("", CELL, cells(row, y)), sentences, names))
    columns = [(number, index * width + cell_width // 2) for index, number in enumerate(table.columns)]
    return CrossPicture(table, len(columns) * width, HEAD + len(bands) * band, cell_width, band - GAP, columns, bands)


class _Words:
    """Translated once for all the cells."""

    def __init__(self) -> None:
        self.against = pgettext("short: against", "v %(place)s")
        self.round = pgettext("short: round", "R%(number)s")
        self.annulled = _("This match is annulled, and counts for nobody.")
        self.sentences = {
            Result.WON: _("Round %(round)s: won against %(team)s, %(score)s."),
            Result.DRAWN: _("Round %(round)s: drew with %(team)s, %(score)s."),
            Result.LOST: _("Round %(round)s: lost to %(team)s, %(score)s."),
            Result.UNFINISHED: _("Round %(round)s: against %(team)s, not finished."),
            Result.BYE: _("Round %(round)s: bye."),
        }

    def cell(self, meeting: Meeting, table: Crosstable) -> tuple[str, str]:
        if meeting.result == Result.BYE:
            return "–", ""
        score = "…" if meeting.result == Result.UNFINISHED else f"{meeting.scored}–{meeting.conceded}"
        if table.by_round:
            return score, self.against % {"place": meeting.opponent_place}
        return score, self.round % {"number": meeting.round}

    def sentence(self, meeting: Meeting) -> str:
        facts = {"round": meeting.round, "team": meeting.opponent, "score": f"{meeting.scored}–{meeting.conceded}"}
        sentence = self.sentences[meeting.result] % facts
        return f"{sentence} {self.annulled}" if meeting.annulled else sentence
