"""The score sheets and the workbook of an event in which partners change."""

import io

import pytest
from django.utils import translation
from openpyxl import load_workbook

from common.refusals import FaultyRows
from files.writing.downloads import write_file
from gameplay.models import Game
from tests import builders
from tests.files.events import import_sheets, standings
from tests.scoring.individuals import under_way

HEADER = "round,home_team,home_partner,away_team,away_partner,home_points,away_points\n"
pytestmark = pytest.mark.django_db


def seatings(cup):
    games = Game.objects.filter(match__round__tournament=cup).order_by("match__round__number", "table")
    return [([player.name for player in game.seats], game.score) for game in games]


@pytest.mark.parametrize(
    ("file", "sheet", "language"),
    [
        ("games.csv", None, "en"),
        ("hands.csv", None, "en"),
        ("tournament.xlsx", "Manos", "es"),
        ("tournament.xlsx", "Rozgrywki", "pl"),
    ],
)
def test_an_export_gives_an_empty_copy_the_same_tables_and_standings(file, sheet, language):
    cup, copy = under_way(), builders.individual_event(9, slug="copy")
    with translation.override(language):
        data = write_file(cup.pk, file)

    import_sheets(copy, data, sheet)

    assert (seatings(copy), standings(copy)) == (seatings(cup), standings(cup))
    again = import_sheets(cup, data, sheet)
    assert (again.entered, again.corrected) == (0, 0)


def test_the_workbook_speaks_of_players_and_partners():
    with translation.override("es"):
        book = load_workbook(io.BytesIO(write_file(under_way().pk, "tournament.xlsx")))

    assert not {"Cuadro cruzado", "Parejas"} & set(book.sheetnames)
    assert "equipo" not in str([book.sheetnames, *(list(sheet.values) for sheet in book)]).lower()
    assert list(book["Jugadores"].values)[1:3] == [("Jugador", "Club"), ("P1", "Norte")]
    assert list(book["Partidas"].values)[2][:9] == (1, 1, 1, "P1", "P3", "P2", "P4", 230, 150)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "2,P9,P6,p1,P8,200,75",
        "Ronda;Local;Visitante;Puntos local;Puntos visitante\n2;P6 / P9;P1/P8;200;75",
        "Ronda;Jugador local;Compañera local;Jugador visitante;Compañero visitante;Puntos local;Puntos visitante\n"
        "2;P6;P9;P8;P1;200;75",
    ],
)
def test_partners_are_read_in_either_order_and_from_one_cell(text):
    cup = under_way()

    import_sheets(cup, text)

    assert seatings(cup)[2] == (["P6", "P8", "P9", "P1"], (200, 75))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (HEADER + "2,P6,,P8,P1,200,75", "does not name the partner of P6"),
        (HEADER + "2,P6,P8,P8,P1,200,75", "four different players"),
        (HEADER + "2,P6,P10,P8,P1,200,75", "no player called “P10”"),
        (HEADER + "2,P6,P1,P8,P9,200,75", "P6 / P1 does not meet P8 / P9 in round 2"),
        (HEADER + "2,P1,P8,P6,P9,200,75", "P6 / P9 are the home pair"),
        (HEADER + "2,P7,P2,,,,", "“away_team” is empty"),
        (
            "round,home_team,home_partner,away_team,away_partner,hand,end,winner,pips_0,pips_1,pips_2,pips_3\n"
            "2,P9,P6,P8,P1,1,domino,home,0,10,5,12",
            "order in which they sit",
        ),
    ],
)
def test_a_row_that_fits_no_table_is_named_and_nothing_is_stored(text, fault):
    cup = under_way()
    before = seatings(cup)

    with pytest.raises(FaultyRows, match=fault):
        import_sheets(cup, text)
    assert seatings(cup) == before


def test_a_teams_sheet_may_still_list_its_players():
    game = builders.first_game(pairs_per_team=1)
    header = "round,home_team,home player,away_team,away player,home_points,away_points\n"

    import_sheets(game.tournament, header + "1,T1,Ana,T2,Luis,200,75")

    assert Game.objects.get().score == (200, 75)
