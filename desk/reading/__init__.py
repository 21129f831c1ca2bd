"""Reads the files that directors bring: bytes or pasted text in, frozen values out, and no error but a Refusal."""

from desk.reading.cells import as_text, from_text
from desk.reading.faults import Fault, faulty_rows
from desk.reading.roster import read_roster
from desk.reading.roster_columns import Column, UnclearColumns
from desk.reading.sheets import ByeRow, GameRow, HandRow, SeatedRow, Sheets, read_sheets
from desk.reading.teams import RosterPlayer, RosterTeam

__all__ = [
    "ByeRow",
    "Column",
    "Fault",
    "GameRow",
    "HandRow",
    "RosterPlayer",
    "RosterTeam",
    "SeatedRow",
    "Sheets",
    "UnclearColumns",
    "as_text",
    "faulty_rows",
    "from_text",
    "read_roster",
    "read_sheets",
]
