from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from desk.setup.tournaments import create_tournament
from tests import builders
from tests.desk.setup.forms import sign_in
from tournaments.accounts.credentials import director_named
from tournaments.actors import PROGRAM
from tournaments.models import Invitation, Role, User

CUP = "/api/v1/tournaments/cup/"
PAGE = "/desk/cup/settings/people/"
NEWCOMER = {"username": "Rosa Báez", "password": "seis doble 66"}


@pytest.fixture(autouse=True)
def cup(db):
    return builders.tournament(0, public=False)


def link(api, role):
    return f"/join/{api.post(CUP + 'invitations/', {'role': role}).json()['key']}/"


def roles(api):
    return {person["name"]: person["role"] for person in api.get(CUP + "people/").json()}


def test_a_link_from_the_page_makes_one_account_and_is_stored_nowhere(desk, api, cup):
    address = desk.post(PAGE, {"invite": "director"}).context["link"]
    assert address.split("/")[-2] not in str([*Invitation.objects.values(), *cup.log.values(), desk.get(PAGE).text])
    guest = Client()
    assert "invited to direct" in guest.get(address).text
    assert guest.post(address, NEWCOMER).url == "/desk/cup/"
    assert guest.get(PAGE).status_code == 200
    assert Client().post(address, NEWCOMER | {"username": "Late"}).status_code == 404
    assert roles(api) == {"Directora": "director", "Rosa Báez": "director"}


def test_an_invited_director_gains_no_right_beyond_the_tournament(api):
    create_tournament({"name": "Other"}, builders.director())
    create_tournament({"name": "Demo"}, PROGRAM, demo=True)
    guest = Client()
    guest.post(link(api, "director"), NEWCOMER)
    assert [guest.get(page).status_code for page in ("/desk/other/", "/desk/demo/", "/new/")] == [403] * 3


def test_a_referee_sees_a_private_tournament_and_not_its_desk(api):
    guest = Client()
    assert guest.post(link(api, "referee"), NEWCOMER, follow=True).status_code == 200
    assert (guest.get("/t/cup/").status_code, guest.get(PAGE).status_code) == (200, 403)
    assert "Cup" in guest.get("/account/").text


def test_a_signed_in_user_accepts_and_the_inviter_does_not_use_the_link_up(api, desk):
    address = link(api, "referee")
    assert "still good for someone else" in desk.post(address).text
    sign_in(Client(), director_named("Otro")).post(address)
    assert roles(api) == {"Directora": "director", "Otro": "referee"}


@pytest.mark.parametrize("typed", [{"username": "DIRECTORA"}, {"username": "ángel"}, {"password": "12345678"}])
def test_a_taken_name_or_a_weak_password_keeps_the_link(api, typed):
    director_named("Ángel")
    assert list(Client().post(link(api, "referee"), NEWCOMER | typed).context["form"].errors) == list(typed)
    assert (Invitation.objects.count(), User.objects.count()) == (1, 2)


@pytest.mark.parametrize(("age", "status"), [(timedelta(days=6, hours=23), 200), (timedelta(days=7), 404)])
def test_a_link_lasts_seven_days(api, age, status):
    address = link(api, "referee")
    Invitation.objects.update(created_at=timezone.now() - age)
    assert Client().get(address).status_code == status


def test_a_withdrawn_link_is_dead_and_an_invitation_is_no_setup_link(api):
    address = link(api, "director")
    assert Client().get(address.replace("join", "setup")).status_code == 404
    (invitation,) = api.get(CUP + "invitations/").json()
    assert api.delete(f"{CUP}invitations/{invitation['id']}/").status_code == 204
    assert Client().get(address).status_code == 404


def test_the_api_accepts_an_invitation_with_a_new_account_or_a_token(api):
    joined = APIClient().post("/api/v1" + link(api, "director"), NEWCOMER).json()
    assert APIClient().get(CUP + "log/", HTTP_AUTHORIZATION=f"Token {joined['token']}").status_code == 200
    answer = builders.api_as("Otro").post("/api/v1" + link(api, "referee"))
    assert answer.json() == {"tournament": "cup", "role": "referee", "token": None}


def test_the_last_director_stays_though_there_is_a_referee(api, desk, cup):
    me = Role.objects.get().user_id
    cup.roles.create(user=director_named("Otro"), kind="referee")
    refused = api.delete(f"{CUP}people/{me}/"), api.put(f"{CUP}people/{me}/", {"role": "referee"})
    assert [answer.json()["code"] for answer in refused] == ["last_director"] * 2
    assert "needs a director" in desk.post(PAGE, {"remove": me}, follow=True).text


def test_a_director_who_hands_over_keeps_no_way_back(api, desk):
    other = builders.api_as("Otro")
    other.post("/api/v1" + link(api, "referee"))
    kept = link(api, "director")
    desk.post(PAGE, {"make_director": director_named("Otro").pk})
    assert desk.post(PAGE, {"remove": builders.director().number}).url == "/"
    assert (desk.get(PAGE).status_code, desk.post(kept).status_code) == (404, 404)
    assert roles(other) == {"Otro": "director"}


def test_who_invites_to_a_demo_keeps_it(api):
    create_tournament({"name": "Demo"}, PROGRAM, demo=True)
    key = api.post("/api/v1/tournaments/demo/invitations/", {"role": "referee"}).json()["key"]
    Client().post(f"/join/{key}/", NEWCOMER)
    assert api.get("/api/v1/tournaments/demo/people/").status_code == 200
    assert builders.api_as("Otro").get("/api/v1/tournaments/demo/people/").status_code == 403


def test_who_makes_a_demo_private_keeps_it(api):
    create_tournament({"name": "Demo"}, PROGRAM, demo=True)
    api.patch("/api/v1/tournaments/demo/", {"venue": "Patio"})
    assert not Role.objects.filter(tournament__demo=True).exists()
    api.patch("/api/v1/tournaments/demo/", {"public": False})
    assert api.get("/api/v1/tournaments/demo/people/").status_code == 200


@pytest.mark.parametrize("button", ["withdraw", "make_director", "make_referee", "remove"])
def test_a_button_with_a_number_that_no_row_can_have_changes_nothing(desk, api, button):
    assert desk.post(PAGE, {button: 2**63}, follow=True).status_code == 200
    assert roles(api) == {"Directora": "director"}
