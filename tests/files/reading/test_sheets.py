import pytest

from common.refusals import Refusal
from files.reading import ByeRow, read_sheets
from tests.files.reading.saving import WAYS, table, text
from tests.paths import CASES, ROOT

GAMES = "round,home_team,away_team,home_points,away_points"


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


@pytest.mark.parametrize("way", WAYS)
def test_sheets_read_the_same_however_they_are_saved(way):
    rows = table("internacional/hands.csv")[:37]
    sheets = read_sheets(WAYS[way](rows))
    assert sheets.faults == ()
    assert [(row.home_team, row.away_pair, row.number, row.entry) for row in sheets.rows] == [
        (row[2], int(row[5]), int(row[6]), {"end": row[7], "winner": row[8], "pips": [int(row[9]), int(row[10])]})
        for row in rows[1:]
    ]


@pytest.mark.parametrize(
    "data",
    [
        "Ronda;Rotación;Equipo local;Pareja local;Equipo visitante;Pareja visitante;Mano;Final;Ganador;Tantos local;"
        "Tantos visitante\nRonda 4;2ª;Sol;3;Mar;2;5,0;Tranque;Visitante;19,00;13",
        "Runda;Rotacja;Gospodarze;Para gospodarzy;Goście;Para gości;Rozdanie;Koniec;Zwycięzca;Oczka gospodarzy;"
        "Oczka gości\n4;2;Sol;3;Mar;2;5;blokada;goście;19;13",
        "Round;Rotation;HomeTeam;Home pair;Away team;Away pair;Hand no.;End;Winner;Pips (home);Pips (away)\n"
        "4.0;2;Sol;3;Mar;2;5;BLOCK;mar;1.9E+01;13",
    ],
)
def test_headings_and_values_may_be_spanish_polish_or_english(data):
    (row,) = read_sheets(data).rows
    seating = (row.round, row.rotation, row.home_team, row.home_pair, row.away_team, row.away_pair, row.number)
    assert seating == (4, 2, "Sol", 3, "Mar", 2, 5)
    assert row.entry == {"end": "block", "winner": "away", "pips": [19, 13]}


@pytest.mark.parametrize(
    ("columns", "cells", "entry"),
    [
        ("hand,end,winner,home_pips,away_pips", "1,block,,8,8", {"end": "block", "pips": [8, 8]}),
        ("hand,end,winner,points", "1,domino,home,35", {"end": "domino", "winner": "home", "points": 35}),
        (
            "hand,end,pips_0,pips_1,pips_2,pips_3,last,opener",
            "1,block,4,12,0,18,2,0",
            {"end": "block", "pips": [4, 12, 0, 18], "last": 2, "opener": 0},
        ),
        (
            "hand,end,points,bonuses",
            "1,block,9,Capicúa local; pass_around:away",
            {
                "end": "block",
                "points": 9,
                "bonuses": [{"kind": "capicua", "side": "home"}, {"kind": "pass_around", "side": "away"}],
            },
        ),
        ("hand,record", '1,"{""opener"": 0}"', {"record": {"opener": 0}}),
        ("home_points,away_points,time_up", "120,0,sí", {"score": [120, 0], "time_up": True}),
        ("Tantos local,Tantos visitante,time_up", "200,0,FALSO", {"score": [200, 0]}),
        ("home_points,away_points,absent", "200,0,visitante", {"absent": "away"}),
        ("absent", "ambos", {"absent": "both"}),
    ],
)
def test_further_columns_carry_what_other_rules_need(columns, cells, entry):
    (row,) = read_sheets(f"round,table,home_team,away_team,{columns}\n1,7,Sol,Mar,{cells}").rows
    assert (row.table, row.rotation, row.home_pair, row.away_pair, row.entry) == (7, 1, 1, 1, entry)


def test_a_game_with_no_result_is_set_apart():
    sheets = read_sheets(f"{GAMES}\n1,Sol,Mar,,\n1,Luna,Descansa,,")
    assert ([row.away_team for row in sheets.unplayed], sheets.rows) == (["Mar"], (ByeRow(3, 1, "Luna"),))


def test_what_is_written_once_holds_for_the_rows_below():
    rows = table("internacional/hands.csv")[:300]
    once = [row if row[6] in ("hand", "1") else [""] * 6 + row[6:] for row in rows]
    assert read_sheets(text(once)) == read_sheets(text(rows))


def test_subtitles_and_totals_among_merged_cells_are_no_games():
    sheets = read_sheets(f"{GAMES},note\n1,A,B,200,0\n,C,D,200,0\n,,,400,0,Total\nRonda 2\n,A,C,200,0\n,B,D,0,200")
    assert [(row.round, row.home_team) for row in sheets.rows] == [(1, "A"), (1, "C"), (2, "A"), (2, "B")]


def test_results_sorted_above_the_header_are_not_lost():
    assert [row.home_team for row in read_sheets(f"1,Sol,Mar,200,0\n{GAMES}\n1,Luna,Río,0,200").rows] == ["Sol", "Luna"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",Sol,Mar,200,0", "“round” is empty"),
        ("101,Sol,Mar,200,0", "from 1 to 100"),
        ("1,Sol,,200,0", "“away_team” is empty"),
        ("1,Sol,#REF!,,", "spreadsheet error"),
        ("1,Sol,Mar,200,", "“away_points” is empty"),
        ("1,Sol,Mar,1.000,0", "not “1.000”"),
        ("1,Sol,Mar,200.5,0", "not “200.5”"),
        ("1,Sol,Mar,-200,0", "not “-200”"),
        ("1,Sol,Mar,200,0,90", "more cells than the header"),
        (",,,,200", "is empty"),
    ],
)
def test_a_fault_names_its_row_and_cause(row, cause):
    sheets = read_sheets(f"{GAMES}\n1,A,B,200,0\n1,C,D,200,0\n\n{row}")
    assert (len(sheets.rows), {fault.row for fault in sheets.faults}) == (2, {5})
    assert cause in sheets.faults[0].cause


def test_every_faulty_cell_of_a_hand_is_named():
    sheets = read_sheets(
        "round,home_team,away_team,hand,end,winner,points,last,bonuses,record\n"
        "1,Sol,Mar,1,fin,Luna,9,4,capicua,\n1,Sol,Mar,2,,,,,," + "[" * 5000
    )
    assert [fault.cause.split()[0] for fault in sheets.faults] == [
        "“end”",
        "“winner”",
        "“last”",
        "“bonuses”",
        "“record”",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("round,home_team,away_team,home_points\n1,A,B,200", "Row 1: The column “away_points” is missing"),
        (f"{GAMES},Ronda\n1,A,B,200,0,2", "Two columns mean"),
        ("team,player\nSol,Ana", "No row names the columns"),
        (GAMES, "nothing below its header"),
    ],
)
def test_a_file_that_cannot_be_read_at_all_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheets(data)


def test_the_list_of_faults_has_an_end():
    faults = read_sheets(GAMES + "\n1,A,B,x,0" * 6000).faults
    assert len(faults) == 5001
    assert "too many faults" in faults[-1].cause


@pytest.mark.parametrize("shape", ["hands", "games"])
def test_the_samples_of_the_manual_are_read(shape):
    manual = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    sample = manual.split(f"### A row for each {shape[:-1]}")[1].split("```")[1].removeprefix("csv")
    sheets = read_sheets(sample)
    assert (len(sheets.rows), sheets.faults) == (3, ())


def test_a_row_with_no_away_team_and_only_noughts_is_a_bye_but_one_with_a_score_is_a_slip():
    sheets = read_sheets("round,home_team,away_team,home_points,away_points\n1,Sol,,0,0\n1,Mar,,200,35\n")

    assert sheets.rows == (ByeRow(2, 1, "Sol"),)
    assert {fault.row for fault in sheets.faults} == {3}


def test_a_card_may_be_named_in_spanish_or_polish():
    header = "round,home_team,away_team,hand,points,penalty_against,penalty_card\n"
    cards = ("Amarilla", "roja", "negra", "żółta", "Czerwona", "czarna", "verde")
    sheets = read_sheets(header + "".join(f"1,Sol,Mar,1,,home,{card}\n" for card in cards))

    assert [row.entry["card"] for row in sheets.rows] == ["yellow", "red", "black"] * 2
    assert [fault.row for fault in sheets.faults] == [8]
