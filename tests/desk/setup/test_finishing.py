import pytest
from django.apps import apps

from desk.setup.finishing import still_open
from desk.setup.tournaments import create_tournament
from tests import builders
from tournaments.actors import PROGRAM
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
CUP = "/api/v1/tournaments/cup/"
PAGE = "/desk/cup/settings/finish/"


def test_finishing_says_first_what_is_open(api, desk):
    cup = builders.tournament(4, pairs_per_team=1)
    builders.hand(builders.games_of(builders.next_round(cup))[0], "home", 30)
    matters = ["Round 1: 1 game is under way.", "Round 1: 1 game has not begun.", "2 rounds have not been published."]
    assert api.get(CUP + "finish/").json() == {"finished_at": None, "still_open": matters}
    assert api.post(CUP + "finish/").json()["code"] == "still_open"
    assert matters[0] in desk.get(PAGE).text
    desk.post(PAGE, {"finish": ""})
    assert Tournament.objects.get().finished_at is None
    desk.post(PAGE, {"finish": "anyway"})
    assert Tournament.objects.get().finished_at


def test_a_finished_tournament_is_locked_until_it_is_reopened(api, desk):
    game = builders.first_game(pairs_per_team=1)
    builders.result(game, 200, 50)
    assert still_open(game.tournament) == []
    assert api.post(CUP + "finish/").status_code == api.post(CUP + "finish/").status_code == 200
    result = f"/api/v1/games/{game.pk}/result/"
    refused = api.put(result, {"score": [200, 60]}), api.patch(CUP, {"cap": True})
    assert [answer.json()["code"] for answer in refused] == ["finished"] * 2
    desk.post(PAGE, {"reopen": "", "reason": "A sheet turned up"})
    assert api.post(CUP + "reopen/").json()["finished_at"] is None
    logged = list(game.tournament.log.values_list("action", "reason")[:2])
    assert logged == [("tournament.reopened", "A sheet turned up"), ("tournament.finished", "")]
    assert api.put(result, {"score": [200, 60]}).status_code == 200


def test_deleting_needs_a_finished_tournament_and_its_name_and_leaves_nothing(api, desk):
    builders.hand(builders.first_game(name="Copa Otoño"), "home", 30)
    assert api.delete(CUP + "?confirm=cup").json()["code"] == "under_way"
    api.post(CUP + "finish/", {"anyway": True})
    assert api.delete(CUP).json()["code"] == "not_confirmed"
    assert "type its name" in desk.post(PAGE, {"delete": "", "confirm": "Copa"}).text
    assert desk.post(PAGE, {"delete": "", "confirm": "copa  otoño"}).url == "/"
    ours = [model for model in apps.get_models() if model._meta.app_label in ("tournaments", "gameplay", "desk")]
    assert {model.__name__ for model in ours if model.objects.exists()} == {"User", "ApiToken"}


def test_a_demo_is_deleted_as_it_stands_and_no_other_tournament_with_it(api):
    builders.first_game()
    create_tournament({"name": "Demo"}, PROGRAM, demo=True)
    assert api.delete("/api/v1/tournaments/demo/?confirm=demo").status_code == 204
    assert Tournament.objects.get().teams.count() == 2
