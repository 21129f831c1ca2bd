import hashlib
import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from rest_framework.test import APIClient

from common.refusals import Conflict
from tests import builders
from tournaments.accounts.credentials import (
    create_account,
    create_first_director,
    director_named,
    issue_token,
    needs_setup,
    new_setup_key,
    set_password,
    user_named,
)
from tournaments.accounts.owner import let_make_tournaments, owner
from tournaments.models import ApiToken, Invitation, User

pytestmark = pytest.mark.django_db
MARTA = {"username": "Marta Ruiz", "password": "seis doble 66"}
TOKENS = "/api/v1/account/tokens/"


@pytest.fixture
def marta(client):
    create_account(*MARTA.values())
    client.post("/login/", MARTA)
    return client


def sign_in(**typed):
    return Client().post("/login/", MARTA | typed).status_code


def status_with(token):
    return APIClient().get(TOKENS, HTTP_AUTHORIZATION=f"Token {token}").status_code


def test_the_setup_link_works_once_and_only_the_newest(client):
    old, key = new_setup_key(), new_setup_key()
    assert key not in str(Invitation.objects.values())
    assert client.get(f"/setup/{old}/").status_code == 404
    assert client.post(f"/setup/{key}/", MARTA | {"password": "short"}).status_code == 200
    assert client.post(f"/setup/{key}/", MARTA).status_code == 302
    assert client.get("/new/").status_code == 200
    assert Client().post(f"/setup/{key}/", MARTA | {"username": "Late"}).status_code == 404
    with pytest.raises(Conflict):
        create_first_director(key, "Late", MARTA["password"])
    assert (User.objects.count(), needs_setup()) == (1, False)


def test_tokens_are_stored_hashed_and_earlier_ones_stay_valid():
    first, second = issue_token("Ángel"), issue_token("ángel")
    digests = [hashlib.sha256(token.encode()).hexdigest() for token in (first, second)]
    assert list(User.objects.get().api_tokens.order_by("pk").values_list("digest", flat=True)) == digests
    assert [status_with(token) for token in (first, second, digests[0])] == [200, 200, 401]


def test_a_token_is_shown_once_on_the_page_and_revoked_there(marta):
    token = marta.post("/account/", {"make_token": ""}).context["token"]
    assert (status_with(token), token in marta.get("/account/").text) == (200, False)
    assert not User.objects.get().is_director
    marta.post("/account/", {"revoke": ApiToken.objects.get().pk})
    assert status_with(token) == 401


def test_only_its_owner_revokes_a_token(api):
    made = api.post(TOKENS).json()
    assert builders.api_as("Otro").delete(f"{TOKENS}{made['id']}/").status_code == 404
    assert len(api.get(TOKENS).json()) == 2
    assert api.delete(f"{TOKENS}{made['id']}/").status_code == 204
    assert status_with(made["token"]) == 401


def test_a_new_password_needs_the_old_and_signs_other_devices_out(marta):
    phone = Client()
    phone.post("/login/", MARTA)
    change = {"change_password": "", "old_password": MARTA["password"], "password": "blanca doble 00"}
    for fault in ({"old_password": "wrong"}, {"password": "password"}):
        assert list(marta.post("/account/", change | fault).context["form"].errors) == list(fault)
    marta.post("/account/", change)
    assert (marta.get("/account/").status_code, phone.get("/account/").status_code) == (200, 302)
    assert (sign_in(), sign_in(password="blanca doble 00")) == (200, 302)


def test_the_api_changes_a_password(marta):
    body = {"old_password": MARTA["password"], "password": "blanca doble 00"}
    assert builders.api_as("Marta Ruiz").put("/api/v1/account/password/", body).status_code == 204
    assert sign_in(password="blanca doble 00") == 302


def test_a_name_signs_in_whatever_its_letter_case_and_spacing():
    create_account("Ángela Muñoz", MARTA["password"])
    assert [sign_in(username=name) for name in ("ángela muñoz", " ÁNGELA  MUÑOZ ", "Ángela")] == [302, 302, 200]


def test_another_letter_case_gives_no_more_tries_at_a_password(marta):
    assert [sign_in(username=name, password="wrong") for name in ["marta ruiz", "MARTA RUIZ"] * 4][-1] == 429
    assert sign_in(username="Marta ruiz") == 429


def test_eight_wrong_passwords_lock_one_name_out_until_the_command(marta, monkeypatch):
    create_account("Beto", MARTA["password"])
    assert [sign_in(password="wrong") for _ in range(8)] == [200] * 7 + [429]
    assert (sign_in(), sign_in(username="Beto")) == (429, 302)
    monkeypatch.setattr("sys.stdin", io.StringIO("blanca doble 00\r\n"))
    call_command("password", "marta ruiz")
    assert sign_in(password="blanca doble 00") == 302
    assert not User.objects.filter(is_director=True).exists()


@pytest.mark.parametrize(("name", "cause"), [("Marta", "The accounts: Marta Ruiz"), ("Marta Ruiz", "too short")])
def test_the_command_refuses_an_unknown_name_and_an_empty_password(marta, monkeypatch, name, cause):
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    with pytest.raises(CommandError, match=cause):
        call_command("password", name)
    assert sign_in() == 302


@pytest.mark.parametrize("by_link", [True, False])
def test_who_set_it_up_stays_the_owner_when_an_older_account_gets_a_password(by_link):
    script = director_named("Script")
    let_make_tournaments(director_named("Marta Ruiz"), True, script)
    if by_link:
        create_first_director(new_setup_key(), *MARTA.values())
    else:
        set_password(user_named("Marta Ruiz"), MARTA["password"])
    set_password(user_named("Script"), "blanca doble 00")
    assert owner().username == "Marta Ruiz"
