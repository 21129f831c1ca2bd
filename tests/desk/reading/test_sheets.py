from desk.reading import ByeRow, read_sheets
from tests.paths import CASES


def test_the_sample_tournament_has_1361_hands():
    sheets = read_sheets((CASES / "internacional" / "hands.csv").read_bytes())
    first = sheets.rows[0]
    assert (len(sheets.rows), sheets.faults) == (1361, ())
    assert (first.row, first.home_team, first.away_team, first.number) == (2, "Peña El Tranque", "Añoranza", 1)
    assert first.entry == {"end": "block", "winner": "away", "pips": [19, 13]}


def test_good_rows_come_back_beside_the_faults_of_the_others():
    sheets = read_sheets("round,home_team,away_team,home_points,away_points\n1,A,B,200,90\n1,C,D,x,5\n1,E,,,")
    assert sheets.rows[0].entry == {"score": [200, 90]}
    assert sheets.rows[1:] == (ByeRow(4, 1, "E"),)
    assert [str(fault) for fault in sheets.faults] == [
        "Row 3: “home_points” must be a whole number from 0 to 100000, not “x”."
    ]
