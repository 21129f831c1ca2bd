"""Reads a match's result in games alone: from two cells, or from one that says 5-3."""

import re

from django.utils.translation import gettext as _

from files.reading.sheet_cells import SheetCells
from files.reading.sheet_columns import GAMES_WON
from tournaments import limits

MOST_GAMES = limits.ROTATIONS * limits.PAIRS_PER_TEAM
# A slash or a leading nought is how a spreadsheet writes the date that it has made of a result.
IN_ONE_CELL = re.compile(r"(0|[1-9][0-9]?) ?(?:[-‐‑–—−:x]| a ) ?(0|[1-9][0-9]?)", re.IGNORECASE)


def games_won(cells: SheetCells) -> tuple[int, int]:
    if cells.has(*GAMES_WON):
        home, away = (cells.number(name, 0, MOST_GAMES) for name in GAMES_WON)
        return home, away
    if found := IN_ONE_CELL.fullmatch(cells.filled["games"].removeprefix("'")):
        return int(found[1]), int(found[2])
    sentence = _(
        "“%(column)s” must be the games of both sides, as in 5-3, not “%(value)s”. "
        "If the spreadsheet has made a date of it, format the column as text and type it again."
    )
    cells.blame("games", sentence)
    return 0, 0
