"""What is limited, and that a hall behind one address goes on meanwhile. Wrong codes are in gameplay/pad too."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.core.cache import cache
from django.test import Client

from common.rate_limits import RateLimit, client_ip
from common.refusals import TooMany
from gameplay.online import practice
from gameplay.pad import codes
from tests import builders
from tests.gameplay.pad.pads import Pad
from tournaments.accounts import pages
from tournaments.accounts.credentials import create_account
from tournaments.models import Table, Tournament

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("one_moment")]
PASSWORD = "seis doble 66"


def sign_in(name, password=PASSWORD, address="127.0.0.1", **more):
    return Client(REMOTE_ADDR=address).post("/login/", {"username": name, "password": password, **more})


def waits(answer):
    return answer.status_code, answer.get("Retry-After")


def test_a_rate_limit_says_how_long_to_wait_and_then_starts_again(monkeypatch):
    two_a_minute = RateLimit("tries", 2, 60, "Wait.")
    monkeypatch.setattr("common.rate_limits._now", lambda: 645)
    for who in "ana", "ana", "eva":
        two_a_minute.spend(who)
    with pytest.raises(TooMany) as refused:
        two_a_minute.spend("ana")
    assert refused.value.seconds == 15
    monkeypatch.setattr("common.rate_limits._now", lambda: 660)
    assert two_a_minute.count("ana") == 1


def test_a_cache_that_loses_its_keys_refuses_nobody(client, monkeypatch):
    monkeypatch.setattr(cache, "add", lambda *arguments: False)
    assert client.get("/api/v1/pads/CCCCCCCC/").json()["code"] == "wrong_code"
    assert client.post("/api/v1/practice/", {}, content_type="application/json").status_code == 201


@pytest.mark.parametrize(
    ("seen", "counted"),
    [("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"), ("::ffff:192.0.2.7", "192.0.2.7"), ("192.0.2.7",) * 2, ("", None)],
)
def test_one_line_is_one_address(seen, counted):
    assert client_ip(SimpleNamespace(META={"REMOTE_ADDR": seen})) == counted


def test_a_lock_out_is_for_one_name_at_one_address_and_stores_no_secret():
    for name in "Marta", "Beto":
        create_account(name, PASSWORD)
    for host in range(8):
        sign_in("Marta", "blanca doble", f"2001:db8::{host}", next="/join/a-secret-key/")
    assert waits(sign_in("Marta", address="2001:db8::ff")) == (429, "300")
    assert [sign_in("Beto", address="2001:db8::ff").status_code, sign_in("Marta").status_code] == [302, 302]
    assert not any(secret in str(AccessAttempt.objects.values()) for secret in ("blanca", "a-secret-key"))


def test_going_from_name_to_name_is_limited_and_those_signed_in_go_on(desk, monkeypatch):
    monkeypatch.setattr(pages, "PASSWORD_FLOOD", replace(pages.PASSWORD_FLOOD, most=10))
    create_account("Beto", PASSWORD)
    # Pressing on while locked out is no flood.
    for _try in range(15):
        sign_in("Marta")
    assert sign_in("Beto").status_code == 302
    assert [sign_in(f"Name {number}").status_code for number in range(4)] == [200, 200, 200, 429]
    assert waits(sign_in("Beto")) == (429, "300")
    assert (sign_in("Beto", address="127.0.0.2").status_code, desk.get("/account/").status_code) == (302, 200)


def test_the_old_password_cannot_be_guessed_with_a_session_or_a_token():
    create_account("Marta", PASSWORD)
    page, api = Client(), builders.api_as("Marta")
    page.post("/login/", {"username": "Marta", "password": PASSWORD})
    right = {"old_password": PASSWORD, "password": "blanca doble 00"}
    guesses = [api.put("/api/v1/account/password/", right | {"old_password": "guess"}) for _try in range(8)]
    assert {guess.status_code for guess in guesses} == {400}
    assert waits(api.put("/api/v1/account/password/", right)) == (429, "300")
    assert waits(page.post("/account/", right | {"change_password": ""})) == (429, "300")
    assert sign_in("Marta").status_code == 302


def test_phones_left_open_on_replaced_codes_are_not_a_flood(monkeypatch):
    monkeypatch.setattr(codes, "FLOOD", replace(codes.FLOOD, most=3))
    builders.first_game()
    old = Pad()
    old.state()
    Table.objects.filter(number=1).update(code="CCCCDDDD")
    assert {old.client.get(old.api).status_code for _try in range(25)} == {404}
    assert Pad().state()["table"] == 1


def test_every_way_to_try_a_code_or_to_practise_says_when_to_come_back(client, monkeypatch):
    monkeypatch.setattr(codes, "WRONG", replace(codes.WRONG, most=0))
    monkeypatch.setattr(practice, "GAMES", replace(practice.GAMES, most=0))
    online = f"CCCCCCCC/online/{builders.first_game().uuid}/"
    by_code = [client.get(path) for path in ("/api/v1/pads/CCCCCCCC/", f"/api/v1/pads/{online}", f"/p/{online}")]
    assert {waits(answer) for answer in (*by_code, client.post("/p/", {"code": "CCCC"}))} == {(429, "60")}
    call = client.post("/api/v1/practice/", {}, content_type="application/json")
    assert {waits(call), waits(client.post("/practice/", {"rules": "patio", "bot": "club"}))} == {(429, "3600")}
    assert call.json()["code"] == by_code[0].json()["code"] == "too_many"


def test_on_a_server_only_a_director_has_a_demo_played(desk, settings, monkeypatch):
    settings.PUBLIC_URL = "https://domino.example"
    monkeypatch.setattr("capicua.pages.play_demo", lambda **options: builders.tournament(0))
    assert (Client().post("/demo/").url, Tournament.objects.count()) == ("/login/?next=/", 0)
    assert [desk.post("/demo/").url, Client().post("/demo/").url] == ["/t/cup/"] * 2
