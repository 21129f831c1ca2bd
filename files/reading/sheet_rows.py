"""Reads score sheets: a row for each hand, game or match. Only their shape is checked here, not the game's rules."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.reading.cells import Row, folded, whole_number
from files.reading.faults import MOST_FAULTS, Fault, nothing_to_read, too_many_cells, too_many_faults
from files.reading.match_cells import games_won
from files.reading.rows import rows_of
from files.reading.sheet_cells import SheetCells
from files.reading.sheet_columns import GAMES_WON, PARTNERS, SEAT_PIPS, columns_of, header_score, player_columns
from files.reading.vocabulary import TOTALS
from tournaments import limits

OF_A_GAME = ("round", "rotation", "table", "home_team", "home_pair", "away_team", "away_pair")
OF_A_MATCH = ("home_team", "away_team", *PARTNERS)
OF_A_HAND = ("hand", "home_pips", "away_pips", *SEAT_PIPS, "record")
OF_A_RESULT = (*OF_A_HAND, "end", "winner", "points", "home_points", "away_points", "absent")
BYES = frozenset({"bye", "descanso", "descansa", "libre", "pauza", "wolny los"})
DECIDING = 0
MOST_TABLES = limits.TEAMS * limits.PAIRS_PER_TEAM

# The cells of a row that name its home players, and its away players.
ListedPlayers = tuple[list[str], ...]


@dataclass(frozen=True, slots=True)
class ByeRow:
    row: int
    round: int
    team: str


@dataclass(frozen=True, slots=True)
class SeatedRow:
    """The game that a row speaks of. A deciding game has the rotation `DECIDING`."""

    row: int
    round: int
    rotation: int
    home_team: str
    home_pair: int
    away_team: str
    away_pair: int
    table: int | None
    # Only where partners change.
    home_partner: str = field(default="", kw_only=True)
    away_partner: str = field(default="", kw_only=True)


@dataclass(frozen=True, slots=True)
class ResultRow(SeatedRow):
    # Held as text, which equal entries share: a dictionary for each row would treble a large file's memory.
    entry_json: str

    @property
    def entry(self) -> dict[str, Any]:
        entry: dict[str, Any] = json.loads(self.entry_json)
        return entry


@dataclass(frozen=True, slots=True)
class GameRow(ResultRow):
    """`entry` is the body of `PUT games/ID/result/`."""


@dataclass(frozen=True, slots=True)
class HandRow(ResultRow):
    """`entry` is the body of `POST games/ID/hands/`, less its key and number."""

    number: int


@dataclass(frozen=True, slots=True)
class PenaltyRow(ResultRow):
    """`entry` has `against`, `points`, `card` and `reason`. `number` is the hand in which it was given."""

    number: int


@dataclass(frozen=True, slots=True)
class MatchRow(SeatedRow):
    """Speaks of a whole match, so its rotation and its pairs mean nothing."""

    games: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Sheets:
    """The good rows in the file's order, and the faults of the others. `unplayed` games are seated, with no result."""

    rows: tuple[ResultRow | MatchRow | ByeRow, ...]
    unplayed: tuple[SeatedRow, ...]
    faults: tuple[Fault, ...]
    # Of the rounds that have a target of their own.
    targets: dict[int, int] = field(default_factory=dict)
    # By the row's number. They seat nobody, and are only checked.
    players: dict[int, ListedPlayers] = field(default_factory=dict)


def read_sheets(data: bytes | str, *, sheet: str | None = None) -> Sheets:
    """Raises a Refusal only where no row can be read; the faults of single rows come back beside the good rows."""
    rows = rows_of(data, limits.SHEET_BYTES, header_score, sheet, ("games", "hands"))
    top = list(islice(rows, 200))
    if not top:
        raise nothing_to_read()
    scores = [header_score(row) for row in top[:40]]
    if not any(scores):
        message = _("No row names the columns. The header needs at least round, home_team and away_team.")
        raise Refusal(message, code="no_header", field="file")
    start = next(at for at, score in enumerate(scores) if score)
    start += scores[start + 1 : start + 2] > [scores[start]]
    header, body = top[start], top[start + 1 :]
    # Sorting a sheet can carry its header below some of the results.
    above = [row for row in top[:start] if row.filled >= 5 and _has_numbers(row)]
    return _read_rows(header, chain(above, _filled_down(header, body, rows)))


def _has_numbers(row: Row) -> bool:
    return sum(whole_number(cell) is not None for cell in row.cells) >= 3


def _filled_down(header: Row, top: list[Row], rest: Iterable[Row]) -> Iterator[Row]:
    """Repeats what is written once for many rows, as in merged cells. A lone empty cell stays a fault."""
    columns = columns_of(header)
    results = [row for row in top if row.filled > 1]
    once = {
        name: at
        for name, at in columns.items()
        if name in (*OF_A_GAME, *PARTNERS) and sum(not row.at(at) for row in results) * 2 >= len(results) > 1
    }
    above: dict[str, str] = {}
    for row in chain(top, rest):
        if once and any(whole_number(cell) is not None for cell in row.cells) and not _says_total(row):
            # A row that names its home team starts a new match, which may be a bye.
            new_match = bool(row.at(columns["home_team"]))
            goes_on = (whole_number(row.at(columns.get("hand"))) or 1) > 1
            cells = row.cells + [""] * (len(header.cells) - len(row.cells))
            for name, at in once.items():
                if name == "round" or goes_on or (not new_match and name in (*OF_A_MATCH, "rotation")):
                    cells[at] = cells[at] or above.get(name, "")
                above[name] = cells[at]
            yield Row(row.number, cells)
        else:
            # A line that says only “Round 2” holds for the rows below it too.
            above["round"] = row.at(columns["round"]) or above.get("round", "")
            yield row


def _says_total(row: Row) -> bool:
    return any(cell.casefold().rstrip(":") in TOTALS for cell in row.cells)


def _read_rows(header: Row, rows: Iterable[Row]) -> Sheets:
    columns = columns_of(header)
    results: list[ResultRow | MatchRow | ByeRow] = []
    targets: dict[int, int] = {}
    unplayed: list[SeatedRow] = []
    faults: list[Fault] = []
    players: dict[int, ListedPlayers] = {}
    listing = player_columns(header, columns)
    for row in rows:
        if len(faults) >= MOST_FAULTS:
            faults.append(too_many_faults(row.number))
            break
        cells = SheetCells(row, header, columns)
        read = _read_row(row.number, cells)
        target = cells.number("round_target", 1, limits.TARGET) if cells.has("round_target") else None
        if target and not cells.causes and targets.setdefault(read.round, target) != target:
            cells.blame("round_target", _("“%(column)s” is %(value)s, but an earlier row of the round differs."))
        if row.spills_over(header) and not header_score(row):
            faults.append(too_many_cells(row.number))
        elif not cells.causes:
            if any(listing):
                players[row.number] = tuple([sys.intern(row.at(at)) for at in side] for side in listing)
            if isinstance(read, ResultRow | MatchRow | ByeRow):
                results.append(read)
            else:
                unplayed.append(read)
        elif header_score(row):
            header, columns = row, columns_of(row)
            listing = player_columns(header, columns)
        elif not _is_aside(row, cells):
            faults += [Fault(row.number, cause) for cause in cells.causes]
    if not (results or unplayed or faults):
        raise nothing_to_read()
    return Sheets(tuple(results), tuple(unplayed), tuple(faults), targets, players)


def _read_row(row: int, cells: SheetCells) -> SeatedRow | ByeRow:
    round_number = cells.number("round", 1, limits.ROUNDS)
    home = sys.intern(cells.team("home_team"))
    partners: dict[str, Any] = {name: sys.intern(cells.team(name)) for name in PARTNERS if name in cells.filled}
    if cells.filled.get("away_team", "bye").casefold() in BYES and not (partners or _has_a_result(cells)):
        return ByeRow(row, round_number, home)
    if cells.has("games", *GAMES_WON):
        of_one_game, has_more = cells.has("hand", "rotation", "home_pair", "away_pair"), cells.has(*OF_A_RESULT)
        if not (of_one_game or has_more):
            return MatchRow(
                row, round_number, 1, home, 1, cells.team("away_team"), 1, None, games_won(cells), **partners
            )
        # Beside one game's score, the games won so far say nothing new.
        if not has_more or (not of_one_game and sum(games_won(cells)) > 1):
            cells.causes.append(_("A row for a whole match takes its games alone, with no rotation, pairs or points."))
    game = (
        row,
        round_number,
        DECIDING if cells.is_ticked("deciding") else cells.number_or_one("rotation", limits.ROTATIONS),
        home,
        cells.number_or_one("home_pair", limits.PAIRS_PER_TEAM),
        sys.intern(cells.team("away_team")),
        cells.number_or_one("away_pair", limits.PAIRS_PER_TEAM),
        cells.number("table", 1, MOST_TABLES) if cells.has("table") else None,
    )
    if cells.has("penalty_against", "penalty_points", "penalty_card"):
        if cells.has("end", "home_pips", "pips_0", "points", "record", "home_points", "absent"):
            cells.causes.append(_("A penalty needs a row of its own."))
        return PenaltyRow(
            *game, json.dumps(cells.penalty_entry()), cells.number("hand", 1, limits.HANDS_PER_GAME), **partners
        )
    if cells.has(*OF_A_HAND) or (cells.has("end", "points") and not cells.has("home_points", "away_points", "absent")):
        number = cells.number("hand", 1, limits.HANDS_PER_GAME)
        return HandRow(*game, sys.intern(json.dumps(cells.hand_entry())), number, **partners)
    entry = cells.game_entry()
    return GameRow(*game, sys.intern(json.dumps(entry)), **partners) if entry else SeatedRow(*game, **partners)


def _has_a_result(cells: SheetCells) -> bool:
    """Programs and formulas write noughts where there is no score."""
    return any(cells.filled.get(name, "0") != "0" for name in (*OF_A_RESULT, "games", *GAMES_WON))


def _is_aside(row: Row, cells: SheetCells) -> bool:
    """A line of totals, of units, a subtitle or a note: nothing that could be a result with a slip in it."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1:
        return filled[0] == row.at(0) or not cells.has("home_team", *OF_A_RESULT)
    if all(cell[0] in "([" and cell[-1] in ")]" for cell in filled):
        return True
    totals = any(folded(cell).partition(" ")[0] in TOTALS for cell in filled)
    return totals and not (cells.has("home_team") and cells.has("away_team"))
