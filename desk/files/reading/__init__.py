"""Reads the files that directors bring: bytes or pasted text in, frozen values out, and no error but a Refusal."""

from desk.files.reading.cells import as_text, from_text, tidy
from desk.files.reading.faults import Fault, faulty_rows
from desk.files.reading.names import key_as_read
from desk.files.reading.remarks import Concern, Remark, likenesses, remarks_on
from desk.files.reading.roster import read_roster, roster_columns_of, talk_in
from desk.files.reading.roster_columns import Column, UnclearColumns
from desk.files.reading.sheets import (
    DECIDING,
    ByeRow,
    GameRow,
    HandRow,
    PenaltyRow,
    ResultRow,
    SeatedRow,
    Sheets,
    read_sheets,
)
from desk.files.reading.teams import RosterPlayer, RosterTeam
from desk.files.reading.workbooks import UnclearSheet

__all__ = [
    "DECIDING",
    "ByeRow",
    "Column",
    "Concern",
    "Fault",
    "GameRow",
    "HandRow",
    "PenaltyRow",
    "Remark",
    "ResultRow",
    "RosterPlayer",
    "RosterTeam",
    "SeatedRow",
    "Sheets",
    "UnclearColumns",
    "UnclearSheet",
    "as_text",
    "faulty_rows",
    "from_text",
    "key_as_read",
    "likenesses",
    "read_roster",
    "read_sheets",
    "remarks_on",
    "roster_columns_of",
    "talk_in",
    "tidy",
]
