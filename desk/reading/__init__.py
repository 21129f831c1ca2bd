"""Reads the files that directors bring: bytes or pasted text in, frozen values out, and no error but a Refusal."""

from desk.reading.cells import as_text, from_text
from desk.reading.faults import Fault, faulty_rows
from desk.reading.names import name_key
from desk.reading.remarks import Concern, Remark, remarks_on
from desk.reading.roster import read_roster
from desk.reading.roster_columns import Column, UnclearColumns
from desk.reading.sheets import ByeRow, GameRow, HandRow, SeatedRow, Sheets, read_sheets
from desk.reading.teams import RosterPlayer, RosterTeam
from desk.reading.workbooks import UnclearSheet

__all__ = [
    "ByeRow",
    "Column",
    "Concern",
    "Fault",
    "GameRow",
    "HandRow",
    "Remark",
    "RosterPlayer",
    "RosterTeam",
    "SeatedRow",
    "Sheets",
    "UnclearColumns",
    "UnclearSheet",
    "as_text",
    "faulty_rows",
    "from_text",
    "name_key",
    "read_roster",
    "read_sheets",
    "remarks_on",
]
