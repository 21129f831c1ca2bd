import gzip
from dataclasses import replace

import pytest
from django.test import RequestFactory
from django.urls import resolve, reverse
from rest_framework.test import APIClient, force_authenticate

from desk.floor.access_codes import give_tables, replace_code
from gameplay.pad import codes
from live.sources import Gone, Handover
from tests import builders
from tests.gameplay.pad.pads import Pad, stored
from tournaments.models import Role, Table, User

EVENTS = {"HTTP_ACCEPT": "text/event-stream"}


@pytest.fixture
def game(db, one_moment):
    return builders.first_game(public=False)


@pytest.fixture
def code(game):
    return Table.objects.get(number=1).code


@pytest.fixture
def referee(game):
    user = User.objects.create(username="Árbitra")
    Role.objects.create(tournament=game.tournament, user=user, kind="referee", tables=[1, 3])
    client = APIClient()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def own_pad(client, table):
    return Pad(api=reverse("api_referee_pad", args=["cup", table]), client=client)


def test_a_private_tournaments_pad_works_with_its_code_and_offers_no_dead_link(game, client):
    pad = Pad()
    links = pad.hand(game, 1, "home", 34).json()["pad"]["games"][0]["links"]
    assert [link["label"] for link in links] == ["Play on screen"]
    assert '"score":[34,0]' in client.get(f"{pad.api}events/", **EVENTS).text.replace(" ", "")


def test_a_code_may_be_typed_in_any_case_with_spaces(code, client):
    assert client.post("/p/", {"code": f" {code[:4].lower()} - {code[4:]}"}).url == f"/p/{code}/"


@pytest.mark.parametrize("typed", ["CCCC", "ñandú", "---", "<b>"])
def test_a_wrong_code_is_said_to_be_wrong_and_stays_typed(code, client, typed):
    page = client.post("/p/", {"code": typed})
    assert "No table has this code" in page.text
    assert page.context["form"]["code"].value() == typed


def test_wrong_codes_are_limited_and_the_halls_right_ones_still_work(game, code, client):
    statuses = [client.get("/api/v1/pads/CCCCCCCC/").status_code for _try in range(22)]
    assert statuses == [404] * 20 + [429] * 2
    assert client.post("/p/", {"code": "CCCCCCCC"}).status_code == 429
    assert client.get("/api/v1/pads/CCCCCCCC/events/", **EVENTS).status_code == 429
    assert client.get("/api/v1/pads/CCCCCCCC/", REMOTE_ADDR="127.0.0.2").status_code == 404
    assert client.post("/p/", {"code": code}).status_code == 302
    assert Pad().hand(game, 1, "home", 34).status_code == 201


def test_a_flood_of_guesses_learns_nothing_while_open_pads_go_on(game, client, monkeypatch):
    monkeypatch.setattr(codes, "FLOOD", replace(codes.FLOOD, most=25))
    opened = Pad()
    opened.state()
    for _try in range(25):
        client.get("/api/v1/pads/CCCCCCCC/")
    guessed = client.get(Pad(2).api)
    assert (guessed.status_code, "Retry-After" in guessed) == (429, True)
    assert opened.client.get(Pad(2).api).status_code == 429
    assert opened.hand(game, 1, "home", 34).status_code == 201


def test_a_replaced_code_is_refused_and_its_entries_go_in_under_the_new_one(game):
    old = Pad()
    Table.objects.filter(number=1).update(code="CCCCDDDD")
    assert old.hand(game, 1, "home", 34).status_code == 404
    assert Pad().send_again(old.last).status_code == 201


def test_the_pads_page_can_be_kept_and_tells_nothing_of_the_table(code, desk, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = desk.get(f"/p/{code}/", HTTP_ACCEPT_ENCODING="gzip")
    assert "max-age=2592000" in page["Cache-Control"]
    assert "Cookie" not in page["Vary"]
    assert not page.cookies
    assert gzip.decompress(page.content).decode().replace(code, "WRONG") == APIClient().get("/p/WRONG/").text


def test_a_referee_is_listed_their_tables_and_writes_in_their_own_name(game, referee):
    listed = referee.get(reverse("referee_tables")).text
    assert [f"/referee/cup/{table}/" in listed for table in (1, 2, 3)] == [True, False, True]
    assert own_pad(referee, 1).hand(game, 1, "home", 34).status_code == 201
    assert game.hands.get().entered_by == f"referee:{User.objects.get(username='Árbitra').pk}"


def test_a_referee_is_refused_at_other_tables_and_a_stranger_at_all(game, referee, client):
    assert own_pad(referee, 2).send("call").status_code == 403
    assert own_pad(referee, 3).hand(game, 1, "home", 34).status_code == 403
    assert own_pad(APIClient(), 1).hand(game, 1, "home", 34).status_code == 401
    assert own_pad(builders.api_as("Another director"), 1).hand(game, 1, "home", 34).status_code == 404
    assert client.get(reverse("referee_tables")).url.startswith("/login/")
    assert stored(game) == []


def held_stream(path, user=None):
    """What the server keeps of a pad's stream, and asks for its state after each change."""
    request, route = RequestFactory().get(path, **EVENTS), resolve(path)
    request.scope = {Handover.SCOPE_KEY: (handover := Handover())}
    force_authenticate(request, user)
    route.func(request, **route.kwargs)
    assert b'"table":1' in handover.source.state().whole.plain.replace(b" ", b"")
    return handover.source


def test_an_open_stream_ends_when_its_code_is_replaced(code):
    stream = held_stream(f"{Pad().api}events/")
    replace_code(Table.objects.get(code=code), builders.director())
    with pytest.raises(Gone):
        stream.state()


def test_a_referees_open_stream_ends_when_the_table_is_taken_away(referee):
    role = Role.objects.get(kind="referee")
    stream = held_stream(f"{own_pad(referee, 1).api}events/", role.user)
    give_tables(role, [3], builders.director())
    with pytest.raises(Gone):
        stream.state()


def test_a_director_may_open_any_table_and_is_told_when_given_none(game, api, desk):
    assert own_pad(api, 2).state()["table"] == 2
    assert "no tables yet" in desk.get(reverse("referee_tables")).text
