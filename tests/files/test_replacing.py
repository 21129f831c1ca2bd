"""An import says what it replaces, and replaces nothing that is newer than itself. Every name is made up."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from desk.models import Upload
from desk.rounds.publishing import take_back_round
from desk.teams.entering import change_team, remove_team
from desk.teams.players import substitute
from files import uploads
from gameplay.hands import undo_hand
from gameplay.models import Game
from gameplay.results import clear_result
from tests import builders
from tests.builders import director
from tests.files.events import import_sheets, run
from tests.files.test_sheets import CALL, GAMES, HANDS, PAGE
from tests.forms.reading import form_with
from tournaments.models import LogEntry, Player
from tournaments.team_entries import TeamEntry

pytestmark = pytest.mark.django_db

OLD = GAMES + "1,T1,T2,200,10"
UNDOES = "Round 1, table 1 (T1 – T2): “Final score: 200–110” becomes “Final score: 200–10”."
ROSTER_PAGE, ROSTER_CALL = "/desk/cup/teams/import/", "/api/v1/tournaments/cup/roster/"
ROSTER = "team,player,licence\nSur,Mario Gómez,77\nSur,Ana Wójcik,\n"


@pytest.fixture
def game():
    return builders.first_game(pairs_per_team=1)


def score():
    return Game.objects.get().score


def send(desk, text):
    return desk.post(PAGE, {"file": SimpleUploadedFile("games.csv", text.encode())}, follow=True)


def test_the_page_lists_what_a_file_would_replace_and_stores_it_only_when_told(game, desk):
    builders.result(game, 200, 110)
    page = send(desk, OLD)
    assert (page.context["replaces"], score()) == ([UNDOES], (200, 110))
    form_with(page, "replace").send(desk, "replace")
    assert (score(), Upload.objects.get().data) == ((200, 10), b"")


def test_agreeing_does_not_cover_a_correction_made_since(game, desk):
    builders.result(game, 200, 110)
    page = send(desk, OLD)
    builders.result(game, 200, 120)
    assert "Nothing was stored" in desk.get(form_with(page, "replace").send(desk, "replace").url).text
    assert score() == (200, 120)


def test_the_page_also_lists_a_removed_score_that_would_come_back_but_not_a_new_one(game, desk):
    builders.result(game, 200, 10)
    clear_result(game.pk, director())
    assert "had been removed" in send(desk, OLD).context["replaces"][0]
    assert send(desk, GAMES + "1,T1,T2,200,30").context["stored"].entered == 1


def test_the_api_and_the_command_correct_at_once_and_name_what_they_changed(game, api, tmp_path, capsys):
    builders.result(game, 200, 110)
    answer = api.post(CALL, OLD, content_type="text/csv").json()
    assert (answer["corrected"], answer["replaced"], score()) == (1, [UNDOES], (200, 10))
    builders.result(game, 200, 110)
    (path := tmp_path / "games.csv").write_text(OLD)
    assert "Corrected: 1." in run("import_results", path, "--into", "cup")
    assert UNDOES in capsys.readouterr().err


def cut_off(api, monkeypatch, text):
    """Returns a function that takes up a large import whose first attempt died."""
    monkeypatch.setattr(uploads, "SMALL_TEXT_BYTES", 10)
    upload = api.post(CALL, text, content_type="text/csv").json()["id"]
    Upload.objects.update(attempts=1)

    def take_up():
        # The clock was set back meanwhile, so by it every change is older than the file.
        LogEntry.objects.update(at=timezone.now() - timedelta(days=1))
        uploads.run_import(upload)
        return api.get(f"{CALL}{upload}/").json()["state"]

    return take_up


@pytest.mark.parametrize("removed", [False, True])
def test_an_import_that_is_taken_up_later_is_refused_over_a_newer_correction(game, api, monkeypatch, removed):
    take_up = cut_off(api, monkeypatch, OLD)
    builders.result(game, 200, 110)
    if removed:
        clear_result(game.pk, director())
    assert (take_up(), score()) == ("refused", (0, 0) if removed else (200, 110))


@pytest.mark.parametrize("undone", [False, True])
def test_a_file_goes_on_from_a_hand_that_came_meanwhile_unless_it_was_undone(game, api, monkeypatch, undone):
    rows = "round,home_team,away_team,hand,end,winner,points\n1,T1,T2,1,domino,home,25\n1,T1,T2,2,domino,home,30"
    take_up = cut_off(api, monkeypatch, rows)
    builders.hand(game, "home", 25)
    if undone:
        undo_hand(game.pk, 1, director())
    assert (take_up(), score()) == (("refused", (0, 0)) if undone else ("stored", (55, 0)))


def test_a_change_to_another_game_is_not_in_the_way(api, monkeypatch):
    first, second = builders.games_of(builders.next_round(builders.tournament(2, pairs_per_team=1, rotations=2)))
    builders.result(first, 200, 110)
    take_up = cut_off(api, monkeypatch, "round,rotation,home_team,away_team,home_points,away_points\n1,1,T1,T2,200,10")
    builders.result(second, 200, 50)
    assert take_up() == "stored"


def test_an_import_does_not_publish_a_round_that_was_taken_back_since(game, api, monkeypatch):
    take_up = cut_off(api, monkeypatch, HANDS + "1,T1,T2,1,domino,home,5,20")
    take_back_round(game.tournament.pk, 1, director())
    assert (take_up(), Game.objects.count()) == ("refused", 0)


@pytest.fixture
def sur(api):
    cup = builders.tournament(1, pairs_per_team=1)
    api.post(ROSTER_CALL, ROSTER, content_type="text/csv")
    return cup.teams.get(name="Sur")


def lineup(team):
    return [player.name for player in team.lineup]


def bring_eva_in(team):
    substitute(team.tournament_id, team.pk, team.lineup[0].pk, "Eva Sanz", director())


def test_an_old_roster_names_the_substitution_that_it_undoes(sur, desk, api, tmp_path, capsys):
    said = "Line-up: “Eva Sanz, Ana Wójcik, Mario Gómez” becomes “Mario Gómez, Ana Wójcik”."
    bring_eva_in(sur)
    assert said in desk.post(ROSTER_PAGE, {"text": ROSTER}, follow=True).text
    assert api.post(ROSTER_CALL + "?dry_run=1", ROSTER, content_type="text/csv").json()["teams"][0]["replaces"] == [
        said
    ]
    assert api.post(ROSTER_CALL, ROSTER, content_type="text/csv").json()["replaced"] == [f"Sur. {said}"]
    bring_eva_in(sur)
    (path := tmp_path / "teams.csv").write_text(ROSTER, "utf-8")
    run("import_roster", path, "--into", "cup")
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("change", ["substitution", "new name", "removal"])
def test_a_roster_that_was_sent_before_a_change_does_not_undo_it(sur, desk, change):
    preview = desk.post(ROSTER_PAGE, {"text": ROSTER}, follow=True)
    if change == "substitution":
        bring_eva_in(sur)
    elif change == "new name":
        change_team(sur.tournament_id, sur.pk, TeamEntry("Norte"), director())
    else:
        remove_team(sur.tournament_id, sur.pk, director())
    before = LogEntry.objects.count()
    assert "was changed after the list was sent" in form_with(preview, "").send(desk).text
    assert LogEntry.objects.count() == before


def test_a_roster_that_was_sent_before_a_change_of_venue_does_not_undo_it(sur, desk):
    preview = desk.post(ROSTER_PAGE, {"text": "team,venue\nSur,Bar Sol\n"}, follow=True)
    change_team(sur.tournament_id, sur.pk, TeamEntry(venue="Casino"), director())
    assert "was changed after the list was sent" in form_with(preview, "").send(desk).text
    sur.refresh_from_db()
    assert sur.venue == "Casino"


def test_a_check_in_or_a_club_that_the_roster_is_silent_on_is_not_in_its_way(sur, desk):
    preview = desk.post(ROSTER_PAGE, {"text": ROSTER + "Sur,Eva Sanz,"}, follow=True)
    change_team(sur.tournament_id, sur.pk, TeamEntry(club="Peña Sur", checked_in=True), director())
    form_with(preview, "").send(desk)
    assert lineup(sur) == ["Mario Gómez", "Ana Wójcik", "Eva Sanz"]


@pytest.mark.parametrize(("answer", "licence"), [(0, ""), (1, "77")])
def test_the_preview_asks_whether_a_new_name_is_a_correction(sur, desk, answer, licence):
    preview = desk.post(ROSTER_PAGE, {"text": ROSTER.replace("Mario Gómez,77", "Marco Gómez,")}, follow=True)
    [(doubt, _answer)] = preview.context["questions"]
    assert (form_with(preview, "").send(desk).status_code, lineup(sur)[0]) == (200, "Mario Gómez")
    form_with(preview, "").send(desk, **{doubt.key: answer})
    assert Player.objects.get(name="Marco Gómez").licence == licence


def test_a_pair_is_known_by_its_licences_and_by_the_name_that_it_had(api):
    cup = builders.tournament(1, pairs_per_team=1)
    roster = "team,player,licence\n{0} / Luis Paz,{0},77\n{0} / Luis Paz,Luis Paz,"
    for name in "Ana Gil", "Ana Gil Nowak":
        api.post(ROSTER_CALL, roster.format(name), content_type="text/csv")
    _other, team = cup.teams.all()
    assert (team.name, team.players.count()) == ("Ana Gil Nowak / Luis Paz", 2)
    bring_eva_in(team)
    assert import_sheets(cup, GAMES + "1,T1,Ana Gil Nowak / Luis Paz,200,10").entered == 1
    answer = api.post(ROSTER_CALL, roster.format("Ana Gil Nowak"), content_type="text/csv").json()
    assert (answer["added"], answer["changed"], cup.teams.last().name) == (0, 1, "Ana Gil Nowak / Luis Paz")
