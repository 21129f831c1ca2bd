from dataclasses import replace

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

import domino
from gameplay.online import practice
from gameplay.online.models import OnlineTable, PracticeHand, Seat
from tests.gameplay.online.seats import Chair, run_what_is_due


def start(address="127.0.0.1", **body):
    return APIClient(REMOTE_ADDR=address).post("/api/v1/practice/", body)


def test_one_touch_on_the_home_page_starts_a_game_against_bots(client):
    assert 'action="/practice/"' in client.get("/").text
    answer = client.post("/practice/", {"rules": "cubano", "bot": "club"})
    view = Chair(answer.url.split("/")[2]).view()
    assert (len(view["tiles"]), [player["bot"] for player in view["players"]]) == (10, [None, "club", "club", "club"])


def test_a_practice_game_is_played_to_its_end_apart_from_the_tournaments_process(client, thinkers):
    started = start(rules="ponce", options={"target": 60}, bot="master").json()
    chair = Chair(started["key"])
    run_what_is_due()
    while not (view := chair.view())["finished"]:
        assert chair.play(view["legal"][0]).status_code == 200
        run_what_is_due()
    hands = [
        client.get(f"/practice/{started['table_key']}/hands/{n + 1}/?download").json() for n in range(view["number"])
    ]
    scores = [domino.replay(domino.Record.from_json(hand)).score for hand in hands]
    assert [sum(side) for side in zip(*scores, strict=True)] == view["score"]
    assert max(view["score"]) >= 60
    assert set(thinkers) == {"for_pastimes"}


def test_friends_take_each_seat_once_and_come_back_to_it_and_bots_fill_the_rest():
    started = start(friends=True).json()
    link, friend, late = started["table_url"], Client(), Client()
    own = friend.post(link, {"seat": 2}).url
    assert friend.get(link).url == own
    assert "This seat is taken." in late.post(link, {"seat": 2}, follow=True).text
    assert late.post(link, {"seat": 0}).url == f"/practice/{started['table_key']}/"
    assert APIClient().post(f"/api/v1/practice/{started['table_key']}/seats/", {}).json()["seat"] == 1
    view = Chair(started["key"]).post("bots").json()
    assert [player["bot"] for player in view["players"]] == [None, None, None, "club"]
    watched = late.get(link).text
    assert 'id="board"' in watched
    assert not [seat for seat in Seat.objects.all() if seat.key in watched]
    assert late.get(f"/api/v1/practice/{started['table_key']}/").json()["tiles"] == []


@pytest.mark.usefixtures("one_moment")
def test_games_are_limited_by_address_and_in_all(monkeypatch, client):
    monkeypatch.setattr(practice, "GAMES", replace(practice.GAMES, most=2))
    monkeypatch.setattr(practice, "MOST_TABLES", 3)
    assert [start().status_code for _game in range(3)] == [201, 201, 429]
    assert client.post("/practice/", {"rules": "patio", "bot": "club"}).status_code == 429
    assert [start("127.0.0.2").status_code for _game in range(2)] == [201, 429]


@pytest.mark.usefixtures("one_moment")
def test_plays_are_limited(monkeypatch):
    monkeypatch.setattr(practice, "PLAYS", replace(practice.PLAYS, most=1))
    chair, answers = Chair(start(options={"target": 5000}).json()["key"]), []
    for _play in range(2):
        run_what_is_due()
        answers.append(chair.play().status_code)
    assert answers == [200, 429]


def test_an_expired_game_is_gone_at_once_and_then_deleted(client):
    old, new = start().json(), start().json()
    OnlineTable.objects.filter(key=old["table_key"]).update(expires_at=timezone.now())
    assert [client.get(game["url"]).status_code for game in (old, new)] == [404, 200]
    run_what_is_due()
    assert (OnlineTable.objects.get().key, Seat.objects.count(), PracticeHand.objects.count()) == (
        new["table_key"],
        1,
        0,
    )


def test_practice_can_be_switched_off(client, settings):
    started = start().json()
    settings.PRACTICE = False
    assert "/practice/" not in client.get("/").text
    answers = start(), client.get("/practice/"), client.get(started["url"]), client.get(started["table_url"])
    assert {answer.status_code for answer in answers} == {404}


@pytest.mark.parametrize("body", [{"rules": "chess"}, {"options": {"target": -1}}, {"bot": "genius"}])
def test_bad_rules_are_refused(body):
    assert (start(**body).status_code, OnlineTable.objects.count()) == (400, 0)


def test_bots_take_a_friends_empty_seats_at_the_level_that_was_chosen(client):
    seat = client.post("/practice/", {"rules": "patio", "bot": "random", "friends": ""}).url
    view = Chair(seat.split("/")[2]).post("bots").json()
    assert [player["bot"] for player in view["players"]] == [None, "random", "random", "random"]
