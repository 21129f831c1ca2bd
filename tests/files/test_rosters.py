import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from openpyxl import Workbook

from common.refusals import FaultyRows
from desk.models import Upload
from desk.teams.entering import add_team
from files.reading import read_roster
from files.rosters import preview_roster, store_roster
from tests import builders
from tests.files.events import revision, run
from tests.paths import CASES
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db

ROSTERS = CASES / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_text("utf-8"))
PAGE, CALL = "/desk/cup/teams/import/", "/api/v1/tournaments/cup/roster/"
CHAT = "*Añoranza*\n1. Ana Gil\n2. Łukasz Żak\n\n*Doble Seis*\n1. Luis Peña\n2. <b>Eva</b>"


@pytest.fixture
def cup():
    return builders.tournament(0, pairs_per_team=1)


def stored(cup):
    return [{"name": team.name, "players": [player.name for player in team.lineup]} for team in cup.teams.all()]


def store(cup, text):
    return vars(store_roster(cup.pk, read_roster(text), builders.director()))


def send(desk, data):
    return desk.post(PAGE, {"file": SimpleUploadedFile("list", data)}).url


@pytest.mark.parametrize("path", sorted(set(ROSTERS.iterdir()) - {ROSTERS / "expected.json"}), ids=lambda p: p.name)
def test_every_shape_of_roster_is_printed_and_stored_as_the_same_teams(path):
    cup = builders.tournament(0, pairs_per_team=3)
    assert json.loads(run("import_roster", path, "--into", "cup")) == stored(cup) == EXPECTED


def test_a_pasted_list_is_shown_first_and_stored_by_one_more_click(cup, desk):
    preview = desk.post(PAGE, {"text": CHAT}).url
    page = desk.get(preview).text
    assert "Łukasz Żak" in page
    assert "&lt;b&gt;Eva" in page
    assert stored(cup) == []

    assert desk.post(preview).url == "/desk/cup/teams/"
    assert stored(cup)[0] == {"name": "Añoranza", "players": ["Ana Gil", "Łukasz Żak"]}
    assert not Upload.objects.exists()
    assert desk.post(preview).url == "/desk/cup/teams/"
    assert cup.teams.count() == 2


def test_talk_that_is_left_out_is_shown_by_the_page_and_the_command(cup, desk, tmp_path, capsys):
    chat = CHAT.replace("<b>Eva</b>", "Eva") + "\n\nTraigan hielo"
    last = desk.post(PAGE, {"text": chat}, follow=True).context["lines"][-1].line
    assert (last.source, last.meaning) == ("Traigan hielo", "note")
    (tmp_path / "chat.txt").write_text(chat, "utf-8")
    assert "hielo" not in run("import_roster", tmp_path / "chat.txt")
    assert capsys.readouterr().err == "Row 9: Left out: Traigan hielo\n"


def test_the_preview_offers_other_spellings_and_stores_the_one_that_is_chosen(cup, desk):
    preview = send(desk, "team;player\nSol;Inês Gil\nSol;Ana Paz\n".encode("cp1252"))
    page = desk.get(preview).text
    assert '<a class="button" href="?encoding=cp1252">Inês</a>' in page
    assert '<a class="button" href="?encoding=cp1250">Inęs</a>' in page
    assert 'name="encoding" value="cp1252"' in desk.get(preview + "?encoding=cp1252&choose=1").text
    assert "is not a known encoding" in desk.post(preview + "?encoding=klingon").text
    assert stored(cup) == []

    desk.post(preview + "?encoding=cp1252")
    assert stored(cup) == [{"name": "Sol", "players": ["Inês Gil", "Ana Paz"]}]


def test_the_preview_does_not_ask_about_accents_that_are_certain(cup, desk):
    assert "accents" not in desk.get(send(desk, CHAT.encode())).text


def test_the_api_and_the_command_read_a_roster_in_the_encoding_that_is_named(cup, api, tmp_path):
    (path := tmp_path / "list.csv").write_bytes(data := "team;player\nЗаря;Иван Петров\n".encode("cp1251"))
    expected = [{"name": "Заря", "players": ["Иван Петров"]}]
    assert json.loads(run("import_roster", path, "--encoding", "windows-1251")) == expected

    refused = api.post(CALL + "?encoding=utf-8", data, content_type="text/csv")
    assert (refused.status_code, refused.json()["code"], stored(cup)) == (400, "wrong_encoding", [])
    api.post(CALL + "?encoding=cp1251", data, content_type="text/csv")
    assert stored(cup) == expected


@pytest.mark.parametrize(("text", "pairs"), [(CHAT, 1), (CHAT + "\n3. Pío\n4. Paz", 3)])
def test_a_first_roster_of_smaller_teams_offers_to_fit_the_tournament_to_them(desk, text, pairs):
    cup = builders.tournament(0)
    preview = desk.post(PAGE, {"text": text}).url
    assert ("Import, and play with 1 pair a team" in desk.get(preview).text) == (pairs == 1)
    assert "Entries added: 2." in desk.post(preview, {"fewer_pairs": ""}, follow=True).text
    cup.refresh_from_db()
    assert cup.pairs_per_team == pairs


def test_a_refused_roster_leaves_the_size_of_the_teams_as_it_was(desk):
    cup = builders.tournament(0)
    desk.post(desk.post(PAGE, {"text": "Sol: Ana, Ana\nMar: Eva, Luis"}).url, {"fewer_pairs": ""})
    cup.refresh_from_db()
    assert (cup.pairs_per_team, stored(cup)) == (3, [])


@pytest.mark.parametrize(("third", "marked"), [("Eva", True), ("Eva (suplente)", False)])
def test_two_teams_that_have_run_together_are_marked(cup, third, marked):
    (arrival,) = preview_roster(cup, read_roster(f"Sol: Ana, Luis, {third}, Pío"))
    assert arrival.remarks == ["It has players enough for two teams. Is a team's name missing?"] * marked


def test_a_list_that_cannot_be_read_comes_back_as_it_was_typed(cup, desk):
    page = desk.post(PAGE, {"text": 'team,player\nUno,"Ana\nUno,Eva\nDos,Eva'}, follow=True).text
    assert "Row 2: A quotation mark is opened" in page
    assert "Uno,&quot;Ana\nUno,Eva" in page


def test_what_cannot_be_stored_is_shown_beside_its_line(cup, desk):
    preview = desk.post(PAGE, {"text": "team,player\nUno,Ana\nUno,Ana\nDos,Eva"}).url
    [shown] = desk.post(preview).context["in_doubt"]
    assert (shown.line.row, shown.faults[0][:26]) == (2, "“Ana” is in the team twice")
    assert stored(cup) == []


def test_the_director_says_which_column_is_which(cup, desk):
    preview = send(desk, b"Ana,Gil,Uno\nEva,Sol,Uno\n")
    assert desk.get(preview + "?choose=1").text.count('<select name="columns"') == 3
    desk.post(preview + "?columns=first_name&columns=surname&columns=team&first_row=1")
    assert stored(cup) == [{"name": "Uno", "players": ["Ana Gil", "Eva Sol"]}]


def test_columns_that_contradict_each_other_are_asked_for_again(cup, desk):
    page = desk.post(send(desk, b"Uno,Ana\nUno,Eva\n") + "?columns=team&columns=team").text
    assert "More than one column is “Team”." in page
    assert "Which column is which?" in page


def test_the_director_says_which_sheet_of_a_workbook(cup, desk):
    book, file = Workbook(), io.BytesIO()
    for title in "Men", "Women":
        sheet = book.create_sheet(title)
        sheet.append(["Team", "Player"])
        sheet.append([title, "Cruz"])
    book.save(file)
    preview = send(desk, file.getvalue())
    assert 'name="sheet" value="Women"' in desk.get(preview).text
    desk.post(preview + "?sheet=Women")
    assert stored(cup) == [{"name": "Women", "players": ["Cruz"]}]


def test_the_command_names_the_flags_that_settle_unclear_columns(tmp_path):
    (path := tmp_path / "list.csv").write_text("Uno,Ana,Gil\nUno,Eva,Sol\nDos,Luis,Paz\nDos,Juan,Mar\n")
    with pytest.raises(CommandError, match="--columns team,"):
        run("import_roster", path, "--columns", "team,team")
    read = json.loads(run("import_roster", path, "--columns", "team,first_name,surname"))
    assert read[1] == {"name": "Dos", "players": ["Luis Paz", "Juan Mar"]}


def test_the_same_roster_twice_changes_nothing(cup):
    store(cup, CHAT)
    before = revision(cup)
    assert store(cup, CHAT) == {"added": 0, "changed": 0, "unchanged": 2, "replaced": []}
    assert revision(cup) == before


def test_a_typed_curly_apostrophe_or_long_hyphen_neither_doubles_nor_changes_a_team(cup):
    add_team(cup.pk, TeamEntry("O’Neill–Paz", [PlayerEntry("Ana D’Or")]), builders.director())
    again = store(cup, "team,player\nO’Neill–Paz,Ana D’Or")
    assert again == {"added": 0, "changed": 0, "unchanged": 1, "replaced": []}
    assert store(cup, "team,player\nO'Neill-Paz,Ana D'Or\nO'Neill-Paz,Eva")["changed"] == 1
    assert stored(cup) == [{"name": "O’Neill–Paz", "players": ["Ana D’Or", "Eva"]}]


def test_a_corrected_spelling_renames_the_team_that_has_those_players(cup):
    store(cup, "team,player\nAnoransa,Ana Gil\nAnoransa,Eva Sol")
    assert store(cup, "team,player\nAñoranza,Ana Gil\nAñoranza,Eva Sol")["changed"] == 1
    assert [team["name"] for team in stored(cup)] == ["Añoranza"]


def test_a_like_name_with_other_players_is_another_team_and_is_marked(cup):
    store(cup, "team,player\nLa Peña,Ana Gil\nLa Peña,Eva Sol")
    [arrival] = preview_roster(cup, read_roster("team,player\nPena,Luis Paz"))
    assert arrival.stored is None
    assert arrival.remarks[0] == "1 player is missing."
    assert "This may be “La Peña”" in arrival.remarks[1]


def test_a_like_name_with_only_one_player_in_common_replaces_no_team(cup):
    store(cup, "team,player\nLa Peña,Ana Gil\nLa Peña,Eva Sol\nLa Peña,Luz Mota")
    store(cup, "team,player\nPena,Ana Gil\nPena,Luis Paz")
    assert [(team["name"], len(team["players"])) for team in stored(cup)] == [("La Peña", 3), ("Pena", 2)]


def test_one_faulty_team_keeps_all_out(cup):
    with pytest.raises(FaultyRows, match="Row 3"):
        store(cup, "team,player\nUno,Ana\nDos,Eva\nDos,eva")
    assert stored(cup) == []


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_template_imports_as_two_full_teams(desk, kind):
    builders.tournament(0)
    teams = read_roster(desk.get(f"/desk/cup/files/roster-template.{kind}").content)
    assert [len(team.players) for team in teams] == [6, 6]


def test_the_api_previews_and_stores_a_body_or_a_form_field(cup, api):
    previewed = api.post(CALL + "?dry_run=true", CHAT.encode(), content_type="text/plain").json()
    assert [team["name"] for team in previewed["teams"]] == ["Añoranza", "Doble Seis"]
    assert stored(cup) == []
    assert api.post(CALL, {"file": SimpleUploadedFile("a", CHAT.encode())}, format="multipart").json()["added"] == 2
    assert api.post(CALL).status_code == 400
    assert builders.api_as("Other").post(CALL, b"Uno", content_type="text/plain").status_code == 403


def test_another_tournaments_upload_cannot_be_reached(cup, desk):
    preview = desk.post(PAGE, {"text": CHAT}).url
    other = builders.tournament(0, slug="other")
    desk.post(preview.replace("/cup/", "/other/"))
    assert stored(other) == []


def test_the_page_the_api_and_the_command_all_know_that_the_event_is_for_pairs(cup, desk, api, tmp_path):
    chat = "Anotados\n- Ana y Luis\n- Eva y Juan"
    (tmp_path / "chat.txt").write_text(chat)
    page = desk.post(PAGE, {"text": chat}, follow=True).context
    called = api.post(CALL + "?dry_run=true", chat, content_type="text/plain").json()["teams"]
    printed = json.loads(run("import_roster", tmp_path / "chat.txt", "--into", "cup"))
    assert [shown.line.meaning for shown in page["lines"]] == ["note", "entry", "entry"]
    assert [team["name"] for team in called] == [team["name"] for team in printed] == ["Ana / Luis", "Eva / Juan"]
