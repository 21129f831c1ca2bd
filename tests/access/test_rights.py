"""Rights that are given and taken: making tournaments, tokens, and the seats of a game on screen."""

import pytest
from django.core.management import call_command
from django.test import Client
from rest_framework.test import APIClient

from gameplay.online.models import Seat
from tests import builders
from tests.gameplay.online.seats import Screen, long_game
from tournaments.accounts.credentials import create_first_director, new_setup_key
from tournaments.accounts.owner import owner
from tournaments.models import Table, User

pytestmark = pytest.mark.django_db
PASSWORD = "seis doble 66"


@pytest.fixture
def invited(api):
    """The API as Ana, who was invited to direct the tournament before Marta set the installation up."""
    builders.tournament(0)
    key = api.post("/api/v1/tournaments/cup/invitations/", {"role": "director"}).json()["key"]
    token = APIClient().post(f"/api/v1/join/{key}/", {"username": "Ana", "password": PASSWORD}).json()["token"]
    create_first_director(new_setup_key(), "Marta", PASSWORD)
    return APIClient(HTTP_AUTHORIZATION=f"Token {token}")


def makes_a_tournament(api):
    return api.post("/api/v1/tournaments/", {"name": "Liga"}).status_code == 201


def test_the_owner_lets_an_invited_director_make_tournaments_and_stays_the_owner(invited):
    marta, ana = builders.api_as("Marta"), f"/api/v1/accounts/{User.objects.get(username='Ana').pk}/"
    assert not makes_a_tournament(invited)
    assert marta.put(ana, {"may_make_tournaments": True}).json()["may_make_tournaments"]
    assert (makes_a_tournament(invited), owner().username) == (True, "Marta")
    marta.put(ana, {"may_make_tournaments": False})
    assert not makes_a_tournament(invited)
    assert invited.patch("/api/v1/tournaments/liga/", {"venue": "Club"}).status_code == 200
    assert marta.put(f"/api/v1/accounts/{owner().pk}/", {"may_make_tournaments": False}).status_code == 409


def test_the_page_gives_and_takes_that_right(invited):
    marta, ana = Client(), User.objects.get(username="Ana").pk
    marta.post("/login/", {"username": "Marta", "password": PASSWORD})
    assert 'href="/accounts/"' in marta.get("/account/").text
    assert f'name="forbid" value="{ana}"' in marta.post("/accounts/", {"allow": ana}, follow=True).text
    assert makes_a_tournament(invited)
    marta.post("/accounts/", {"forbid": ana})
    assert not makes_a_tournament(invited)


def test_a_tokens_label_tells_which_to_revoke(api, desk):
    api.post("/api/v1/account/tokens/", {"label": " The  scoreboard "})
    desk.post("/account/", {"make_token": "", "label": "<Web>"})
    call_command("token", builders.DIRECTOR, "--label", "Nightly")
    labels = [token["label"] for token in api.get("/api/v1/account/tokens/").json()]
    assert labels == ["", "The scoreboard", "<Web>", "Nightly"]
    assert "&lt;Web&gt;" in desk.get("/account/").text


def test_a_tables_code_only_pauses_a_game_that_the_desk_put_on_screen():
    game, phone = Screen(long_game()).game, APIClient()
    keys = set(Seat.objects.values_list("key", flat=True))
    below = f"{Table.objects.get(number=game.table).code}/online/{game.uuid}/"
    call, page = f"/api/v1/pads/{below}", f"/p/{below}"
    changes = [{"new_link": 0}, {"one_device": True}, {"bots": [0]}]
    assert {answer.status_code for answer in (*(phone.patch(call, each) for each in changes), phone.delete(call))} == {
        403
    }
    paused = phone.patch(call, {"paused": True})
    assert paused.json()["paused"]
    shown = [paused, phone.post(call, {}), phone.get(page), Client().post(page, {"seat": 0}, follow=True)]
    assert not any(key in answer.text for key in keys for answer in shown)
    assert set(Seat.objects.values_list("key", flat=True)) == keys
