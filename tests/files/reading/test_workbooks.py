import struct

import pytest

from common.refusals import FaultyRows, Refusal
from files.reading import UnclearSheet, read_roster, read_sheets
from tests.files.reading.saving import names, rezipped, xlsx
from tests.paths import CASES
from tournaments import limits

ROSTER = [["team", "player"], ["Sol", "Ana"]]
XLS = (CASES / "rosters-saved" / "merged-cells.xls").read_bytes()
ODS = (CASES / "rosters-saved" / "merged-cells.ods").read_bytes()


def code_of_refusal(data, read=read_roster):
    with pytest.raises(Refusal) as refusal:
        read(data)
    return refusal.value.code


@pytest.mark.parametrize("data", [XLS, ODS], ids=["xls", "ods"])
def test_a_number_has_no_point_and_a_row_keeps_its_number(data):
    first = read_roster(data)[0].players[0]
    assert (first.licence, first.row) == ("101", 4)


def test_the_director_chooses_between_sheets_that_both_hold_teams():
    data = xlsx(notes=[["Made up"]], men=ROSTER, women=[["team", "player"], ["Mar", "Eva"]])
    with pytest.raises(UnclearSheet) as unclear:
        read_roster(data)
    assert unclear.value.sheets == ("men", "women")
    assert names(read_roster(data, sheet="women")) == [("Mar", ["Eva"])]


def test_a_sheet_that_is_not_there_is_not_swapped_for_the_only_one():
    with pytest.raises(UnclearSheet, match="men"):
        read_roster(xlsx(men=ROSTER), sheet="women")


@pytest.mark.parametrize("cell", ["#REF!", "=A1&A2"])
def test_a_formula_that_failed_or_was_never_calculated_is_no_empty_cell(cell):
    with pytest.raises(FaultyRows, match="Row 3: A cell holds the spreadsheet error"):
        read_roster(xlsx(one=[*ROSTER, ["Sol", cell]]))


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="larger than 5 MB"):
        read_roster(b"x" * (limits.ROSTER_BYTES + 1))


def test_the_unpacked_size_counts_even_where_the_archive_understates_it():
    bomb = rezipped(xlsx(one=ROSTER), lambda name, part: part + b" " * limits.ROSTER_BYTES * ("sheet1" in name))
    assert code_of_refusal(bomb) == "too_large"
    size_at = bomb.rindex(b"xl/worksheets/sheet1.xml") - 22
    assert code_of_refusal(bomb[:size_at] + struct.pack("<I", 900) + bomb[size_at + 4 :]) == "unreadable_file"


@pytest.mark.parametrize("read", [read_roster, read_sheets])
def test_an_xlsx_with_a_cell_in_the_far_corner_is_refused(read):
    data = rezipped(xlsx(one=ROSTER), lambda name, part: part.replace(b'r="B2"', b'r="XFD1048576"'))
    assert code_of_refusal(data, read) == "too_large"


def test_a_range_that_is_only_claimed_does_no_harm():
    data = rezipped(xlsx(one=ROSTER), lambda name, part: part.replace(b"A1:B2", b"A1:XFD1048576"))
    assert names(read_roster(data)) == [("Sol", ["Ana"])]


def test_an_ods_that_repeats_a_row_a_million_times_is_refused():
    row = b'<table:table-row table:number-rows-repeated="1000000">'
    data = rezipped(ODS, lambda name, part: part.replace(b"<table:table-row>", row, 3))
    assert code_of_refusal(data) == "too_large"


@pytest.mark.parametrize(
    "data",
    [b"%PDF-1.7\n\xe2\xe3", b"\x89PNG\r\n", b"<html><table>", XLS[:700], ODS[:700]],
    ids=lambda data: data[:4].hex(),
)
def test_other_kinds_of_file_and_halves_of_workbooks_are_refused(data):
    assert code_of_refusal(data) == "unreadable_file"
