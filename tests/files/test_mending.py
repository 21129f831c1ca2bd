"""A director mends a list in its preview, by the API or by the command. Every name is made up."""

import json

import pytest

from desk.models import Upload
from desk.setup.tournaments import change_settings
from desk.teams.withdrawals import withdraw_team
from files.reading import read_roster
from files.rosters import store_roster
from files.writing.downloads import write_file
from tests import builders
from tests.files.events import run
from tests.forms.reading import form_with

pytestmark = pytest.mark.django_db

PAGE, CALL = "/desk/cup/teams/import/", "/api/v1/tournaments/cup/roster/"
PAIRS = "1. Ana y Luis\n2. Hnos. Gil\n3. Eva y Juan (de Elda)"
SHEET = "Equipo;Jugador;Socio\nSol;Ana;11\n;Luis;12\nMar;Eva;13\n;Juan;14\n;Pío;15"


@pytest.fixture
def cup():
    return builders.tournament(0, pairs_per_team=1)


def stored(cup):
    return {team.name: [player.name for player in team.lineup] for team in cup.teams.all()}


def preview_of(desk, text):
    return desk.post(PAGE, {"text": text}, follow=True)


def press(desk, page, button="", **typed):
    answer = form_with(page, button).send(desk, button, **typed)
    return desk.get(answer.url.partition("#")[0]) if answer.status_code == 302 else answer


def asked(page):
    return [shown.line.row for shown in page.context["in_doubt"]]


def test_faults_come_before_doubts_and_keep_the_list_from_being_stored(cup, desk):
    page = preview_of(desk, "1. Eva y Juan (de Elda)\n2. Ana y Luis\n3. Hnos. Gil")
    assert asked(page) == [3, 1]
    assert "Nothing was stored" in press(desk, page).text
    assert stored(cup) == {}


def test_a_line_is_typed_over_and_another_confirmed(cup, desk):
    page = press(desk, preview_of(desk, PAIRS), "mend=3:entry", **{"cell-2-0": "Hnos. Gil: Pío / Leo"})
    assert asked(page) == []
    press(desk, page)
    assert stored(cup) == {"Ana / Luis": ["Ana", "Luis"], "Hnos. Gil": ["Pío", "Leo"], "Eva / Juan": ["Eva", "Juan"]}


def test_what_is_typed_is_shown_before_it_is_stored_and_never_lost(cup, desk):
    page = press(desk, preview_of(desk, "Ana y Luis\nEva y Juan"), **{"cell-1-0": "Ana Gil / <i>Luis</i>"})
    assert ("Your corrections are applied" in page.text, "<i>Luis" in page.text, stored(cup)) == (True, False, {})
    press(desk, page)
    assert list(stored(cup)) == ["Ana Gil / <i>Luis</i>", "Eva / Juan"]


def test_corrections_can_be_undone(cup, desk):
    page = press(desk, preview_of(desk, PAIRS), "mend=2:left_out")
    assert asked(page) == [3]
    assert asked(press(desk, page, "forget")) == [2, 3]


def test_two_pages_mend_one_list_and_the_stale_one_stores_nothing(cup, desk):
    stale = preview_of(desk, "Ana y Luis\nEva y Juan\nPío y Leo")
    press(desk, stale, "mend=1:left_out")
    assert "The list reads differently" in press(desk, stale).text
    assert stored(cup) == {}
    press(desk, press(desk, stale, "apply", **{"cell-2-0": "Eva / Juana"}))
    assert list(stored(cup)) == ["Eva / Juana", "Pío / Leo"]
    assert "imported already" in press(desk, stale, "mend=3:left_out").text
    assert (len(stored(cup)), Upload.objects.count()) == (2, 0)


def test_a_preview_from_before_the_event_changed_its_size_stores_nothing(desk):
    cup = builders.tournament(0, pairs_per_team=2)
    stale = preview_of(desk, "Equipo;Pareja;Jugador\nSol;1;Ana\nSol;1;Luis\nSol;2;Eva\nSol;2;Juan")
    change_settings(cup.pk, {"pairs_per_team": 1}, builders.director())
    assert "The list reads differently" in press(desk, stale).text
    assert stored(cup) == {}


def test_a_table_is_mended_by_row_by_cell_and_by_column(cup, desk):
    page = press(desk, preview_of(desk, SHEET), "mend=4:left_out", **{"cell-2-1": "Ana Gil"})
    press(desk, press(desk, page, "apply", **{"column-2": "licence"}))
    assert stored(cup) == {"Sol": ["Ana Gil", "Luis"], "Mar": ["Juan", "Pío"]}
    assert [player.licence for player in cup.teams.last().lineup] == ["14", "15"]


def test_a_list_that_was_taken_for_a_table_can_be_read_line_by_line(cup, desk):
    address = desk.post(PAGE, {"text": "Sol\nAna\nLuis"}).url
    assert "Which column is which?" in desk.get(address).text
    page = press(desk, desk.get(address + "?by_lines=1"), "mend=1:team")
    press(desk, page)
    assert stored(cup) == {"Sol": ["Ana", "Luis"]}


def test_a_long_list_is_shown_in_parts_and_its_doubts_first(cup, desk):
    page = preview_of(desk, "".join(f"{n}. Ana{n} y Luis{n}\n" for n in range(1, 400)) + "400. Pío")
    assert (asked(page), len(page.context["lines"]), len(page.context["teams"])) == ([400], 150, 60)
    page = press(desk, page, "turn=lines:3", **{"cell-400-0": "Pío / Leo"})
    assert (asked(page), page.context["lines"][0].line.row, page.context["team_count"]) == ([], 301, 400)


def test_the_api_names_the_lines_in_doubt_and_takes_corrections(cup, api):
    refused = api.post(CALL, PAIRS, content_type="text/plain")
    assert (refused.status_code, refused.json()["code"], stored(cup)) == (400, "faulty_rows", {})
    assert "Row 2: “2. Hnos. Gil”" in refused.json()["detail"]

    answer = api.post(CALL + "?line=2:left_out", PAIRS, content_type="text/plain").json()
    assert [line["meaning"] for line in answer["lines"]] == ["entry", "left_out", "entry"]
    assert answer["remarks"] == ["Row 3: In “3. Eva y Juan (de Elda)”, “de Elda” was taken for a note."]
    assert [team["remarks"] for team in answer["teams"]] == [[], answer["remarks"]]
    assert list(stored(cup)) == ["Ana / Luis", "Eva / Juan"]


@pytest.mark.parametrize("line", ["2", "x:note", "2:captain", "9:note"])
def test_the_api_refuses_a_correction_that_fits_no_line(cup, api, line):
    assert api.post(f"{CALL}?line={line}", "Ana y Luis\nEva y Juan", content_type="text/plain").status_code == 400
    assert stored(cup) == {}


def test_the_command_lists_unused_columns_and_takes_corrections(tmp_path, capsys):
    (path := tmp_path / "list.csv").write_text(SHEET, "utf-8")
    printed = run("import_roster", path, "--players", "2", "--line", "2:player:Luna|Ana Gil", "--line", "6:left_out")
    assert json.loads(printed) == [
        {"name": "Luna", "players": ["Ana Gil", "Luis"]},
        {"name": "Mar", "players": ["Eva", "Juan"]},
    ]
    assert capsys.readouterr().err.splitlines() == ["Row 6: Left out: Pío | 15", "Column 3 is not used: “Socio”."]


def test_a_list_that_names_a_withdrawn_team_says_so(cup, desk, api):
    api.post(CALL, SHEET, content_type="text/csv")
    withdraw_team(cup.pk, cup.teams.get(name="Mar").pk, builders.director())
    teams = api.post(CALL, SHEET, content_type="text/csv").json()["teams"]
    said = "“Mar” is out of the tournament (withdrawn). Importing the list does not change that."
    assert [team["remarks"] for team in teams] == [[], [said]]
    assert said in preview_of(desk, SHEET).text
    assert cup.teams.playing().count() == 1


@pytest.mark.parametrize("file", ["teams.csv", "tournament.xlsx"])
def test_individuals_are_pasted_mended_and_read_back_from_their_export(desk, file):
    cup = builders.tournament(0, partners="changing")
    page = preview_of(desk, "1. Ana Gil (Norte)\n2. Luis Paz lic. 007\n3. Ana Gil - Sur")
    assert form_with(page, "").values["cell-1-0"] == ["Ana Gil - Norte"]
    press(desk, press(desk, page, "apply", **{"cell-2-0": "Luis Paz Gil (lic. 007) - Norte"}))
    assert [(team.name, team.club, *((one.name, one.licence) for one in team.lineup)) for team in cup.teams.all()] == [
        ("Ana Gil", "Norte", ("Ana Gil", "")),
        ("Luis Paz Gil", "Norte", ("Luis Paz Gil", "007")),
        ("Ana Gil (Sur)", "Sur", ("Ana Gil (Sur)", "")),
    ]
    again = store_roster(cup.pk, read_roster(write_file(cup.pk, file), size=1), builders.director())
    assert (again.added, again.changed, again.unchanged) == (0, 0, 3)


def test_the_template_for_individuals_has_players_and_clubs(desk):
    builders.tournament(0, partners="changing")
    players = read_roster(desk.get("/desk/cup/files/roster-template.xlsx").content, size=1)
    assert [(one.name, one.club) for one in players] == [("Ana Acosta", "Doble Seis"), ("Ana Núñez", "La Salida")]
