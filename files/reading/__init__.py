"""Reads the files that directors bring: bytes or pasted text in, frozen values out, and no error but a Refusal."""

from files.reading.cells import as_text, from_text, tidy
from files.reading.faults import Fault, RowsAtFault
from files.reading.named_encodings import recoded, spellings
from files.reading.names import key_as_read
from files.reading.remarks import Concern, Remark, likenesses, remarks_on
from files.reading.roster import Reading, read_list, read_roster, roster_columns_of
from files.reading.roster_columns import Column, UnclearColumns
from files.reading.roster_lines import UNUSED, Line, Meaning, Mend, Mends, mends_from
from files.reading.roster_teams import RosterPlayer, RosterTeam
from files.reading.sheet_rows import (
    DECIDING,
    ByeRow,
    GameRow,
    HandRow,
    MatchRow,
    PenaltyRow,
    ResultRow,
    SeatedRow,
    Sheets,
    read_sheets,
)
from files.reading.workbooks import UnclearSheet

__all__ = [
    "DECIDING",
    "UNUSED",
    "ByeRow",
    "Column",
    "Concern",
    "Fault",
    "GameRow",
    "HandRow",
    "Line",
    "MatchRow",
    "Meaning",
    "Mend",
    "Mends",
    "PenaltyRow",
    "Reading",
    "Remark",
    "ResultRow",
    "RosterPlayer",
    "RosterTeam",
    "RowsAtFault",
    "SeatedRow",
    "Sheets",
    "UnclearColumns",
    "UnclearSheet",
    "as_text",
    "from_text",
    "key_as_read",
    "likenesses",
    "mends_from",
    "read_list",
    "read_roster",
    "read_sheets",
    "recoded",
    "remarks_on",
    "roster_columns_of",
    "spellings",
    "tidy",
]
