import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation
from openpyxl import load_workbook

from files.reading.cells import folded
from files.reading.own_words import CELL_WORDS, SHEET_HEADINGS, TITLES
from files.reading.sheet_cells import ABSENTEES, ENDS
from files.reading.sheet_columns import name_of
from files.reading.vocabulary import YES_OR_NO
from files.writing.downloads import FILES, write_file
from tests import builders
from tests.desk.events import champions_of
from tests.files import events
from tournaments.variants import PRESET_LABELS

pytestmark = pytest.mark.django_db

SHAPES = (
    {"teams": 3},
    {"teams": 3, "system": "swiss", "rounds": 2, "hands_after_time": 1, "level_at_time": "draw"},
    {"teams": 2, "rotations": 3, "match_by": "games", "stop_when_decided": True, "system": "double_round_robin"},
)


def imports_alike(cup, file, roster="teams.csv", sheet=None):
    data, before = write_file(cup.pk, file, "semicolon"), events.revision(cup)
    again = events.import_sheets(cup, data, sheet)
    assert (again.entered, again.corrected, events.revision(cup)) == (0, 0, before)
    events.import_sheets(copy := events.empty_copy(cup, roster), data, sheet)
    assert events.standings(copy) == events.standings(cup)
    assert events.stale(copy) == []
    return copy


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(PRESET_LABELS)))
def test_exported_sheets_change_nothing_where_they_came_from_and_give_a_copy_the_same_standings(seed, rules):
    cup = events.played(seed, rules=rules, **SHAPES[seed % 3])
    assert events.scores(imports_alike(cup, "hands.csv")) == events.scores(cup)
    imports_alike(cup, "games.csv")


@pytest.mark.parametrize("language", ["en", "es", "pl"])
def test_the_workbook_imports_as_a_roster_and_as_sheets_in_any_language(language):
    cup = events.played(20, 2, rules="patio", pairs_per_team=2)
    cup.teams.update(club="C. D. Añil", tags=["women"])
    with translation.override(language):
        copy = imports_alike(cup, "tournament.xlsx", roster="tournament.xlsx", sheet=str(TITLES["hands"]))
        assert [name_of(str(heading)) for heading in SHEET_HEADINGS.values()] == list(SHEET_HEADINGS)
    assert events.scores(copy) == events.scores(cup)
    assert list(copy.teams.values_list("club", "tags")) == [("C. D. Añil", ["women"])] * 2


@pytest.mark.parametrize("file", ["games.csv", "hands.csv"])
def test_a_deciding_game_settles_the_copy_too_and_counts_for_nothing_else(file):
    copy = imports_alike(cup := events.with_a_deciding_game(), file)
    assert [row["points"] for row in events.standings(copy).values()] == [350, 350]
    assert [team.number for team in champions_of(copy)] == [cup.round_set.get().matches.get().away.number]


def test_scores_typed_into_the_workbook_go_in_once_the_director_has_said_which_sheet(desk):
    [game] = builders.games_of(builders.next_round(cup := events.entered(2)))
    book, file = load_workbook(io.BytesIO(write_file(cup.pk, "tournament.xlsx"))), io.BytesIO()
    book["Games"]["H3"], book["Games"]["I3"] = 205, 99
    book.save(file)
    page = desk.post("/desk/cup/files/", {"file": SimpleUploadedFile("cup.xlsx", file.getvalue())}).url
    assert desk.get(page).context["sheets"] == ["Games", "Hands"]
    desk.post(page, {"sheet": "Games"})
    game.refresh_from_db()
    assert game.score == (205, 99)


def test_a_csv_opens_in_a_spanish_excel_and_holds_no_formula(desk):
    cup = events.entered(2)
    builders.result(builders.games_of(builders.next_round(cup))[0], 210, 140)
    answer = desk.get("/desk/cup/files/standings.csv", headers={"accept-language": "es"})
    assert answer["Content-Disposition"] == 'attachment; filename="cup-standings.csv"'
    assert answer.content.startswith("\ufeffgroup;rank;name;club;final_place;status;played;points;".encode())
    rows = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=";")
    assert [(row["name"], row["points"]) for row in rows] == [("Peña O’Neill", "210"), ("'=1+1", "140")]


def test_the_standings_file_names_the_winner_of_the_playoff_and_who_has_left(api):
    cup = builders.tournament(3, pairs_per_team=1, playoff=2)
    for _round in range(3):
        builders.play_round(builders.next_round(cup))
    api.post(f"/api/v1/tournaments/cup/teams/{cup.teams.get(name='T3').pk}/withdraw/")
    builders.result(builders.games_of(builders.next_round(cup))[0], 10, 200)
    text = api.get("/api/v1/tournaments/cup/files/standings.csv").content.decode("utf-8-sig")
    rows = [(row["rank"], row["name"], row["final_place"], row["status"]) for row in csv.DictReader(io.StringIO(text))]
    assert rows == [("1", "T1", "2", ""), ("2", "T2", "1", ""), ("3", "T3", "3", "Withdrawn")]


def test_the_workbook_has_numbers_as_numbers_and_no_formula(api):
    cup = events.entered(2, name="=Cup")
    builders.result(builders.games_of(builders.next_round(cup))[0], 210, 140)
    book = load_workbook(io.BytesIO(api.get("/api/v1/tournaments/cup/files/tournament.xlsx").content))
    assert book.sheetnames == ["Standings", "Crosstable", "Teams", "Seating", "Games", "Hands", "Pairs", "Players"]
    assert [cell.value for cell in book["Standings"][4]][:4] == [2, "=1+1", 1, 140]
    assert [cell.value for cell in book["Crosstable"][3]] == [1, "Peña O’Neill", None, "210–140"]
    assert "=1+1 a / =1+1 b" in [cell.value for cell in book["Seating"][3]]
    assert all(cell.data_type != "f" for sheet in book for row in sheet for cell in row)


def test_every_file_of_an_empty_tournament_is_for_its_directors_alone(api, desk):
    builders.tournament(0)
    stranger = builders.api_as("Other")
    for file in FILES:
        assert desk.get(f"/desk/cup/files/{file}").status_code == 200
        assert stranger.get(f"/api/v1/tournaments/cup/files/{file}").status_code == 403
    assert api.get("/api/v1/tournaments/cup/files/games.csv", HTTP_ACCEPT="text/csv").status_code == 200
    assert api.get("/api/v1/tournaments/cup/files/other.csv").status_code == 404


def test_a_download_takes_no_more_queries_for_more_teams(django_assert_num_queries, django_assert_max_num_queries):
    small, large = builders.tournament(2), builders.tournament(8, slug="large")
    for cup in small, large:
        builders.next_round(cup)
    with django_assert_max_num_queries(60) as few:
        write_file(small.pk, "tournament.xlsx")
    with django_assert_num_queries(len(few)):
        write_file(large.pk, "tournament.xlsx")


def test_the_spanish_workbook_has_spanish_cells_and_the_standings_of_pairs_and_players():
    game = builders.first_game(pairs_per_team=1)
    for winner, points in ("away", 30), ("home", 100), ("home", 100):
        builders.hand(game, winner, points)
    game.match.home.players.update(licence="007")
    with translation.override("es"):
        book = load_workbook(io.BytesIO(write_file(game.tournament.pk, "tournament.xlsx")))

    def first_row(sheet):
        headings, first, *_rest = book[sheet].iter_rows(min_row=2, values_only=True)
        return dict(zip(headings, first, strict=True))

    assert {"dominó", "visitante"} <= set(first_row("Manos").values())
    winners = [player.name for player in game.match.home.lineup]
    assert (first_row("Parejas")["Pareja"], first_row("Parejas")["Puntos"]) == (" / ".join(winners), 200)
    assert first_row("Jugadores")["Jugador"] in winners
    assert first_row("Jugadores")["Licencia"] == "007"


@pytest.mark.parametrize("language", ["es", "pl"])
def test_every_word_that_the_workbook_writes_in_a_cell_is_read_back(language):
    with translation.override(language):
        read = {code: (ENDS | ABSENTEES | YES_OR_NO).get(folded(str(word))) for code, word in CELL_WORDS.items()}
    assert read == {code: code for code in CELL_WORDS}


@pytest.mark.parametrize(("language", "word"), [("en", "Bye"), ("es", "Descanso"), ("pl", "Pauza")])
def test_the_workbook_says_who_had_a_bye_in_a_word_that_is_read_back(language, word):
    cup = builders.tournament(3, pairs_per_team=1)
    resting = builders.play_round(builders.next_round(cup)).matches.get(away=None).home.name
    with translation.override(language):
        book = load_workbook(io.BytesIO(write_file(cup.pk, "tournament.xlsx")))
        sheets = {name: list(book[str(title)].values)[2:] for name, title in TITLES.items() if str(title) in book}
        copy = imports_alike(cup, "tournament.xlsx", sheet=str(TITLES["games"]))
    for name in "seating", "games", "hands":
        assert [[cell for cell in row if cell] for row in sheets[name] if resting in row] == [[1, resting, word]]
    assert {row[1]: row[-1] for row in sheets["standings"] if row[-1]} == {resting: 1}
    assert copy.round_set.get().matches.get(away=None).home.name == resting
