import asyncio
import json
import threading

import pytest

import domino
from capicua.server.crowd.lanes import Lane
from gameplay.online.arrangements import Arrangement, put_on_screen
from gameplay.online.models import Seat
from gameplay.online.practice import start_practice
from gameplay.pad.codes import FLOOD
from tests import builders
from tests.crowd.served import PATIENCE, session_of
from tests.live.test_executors import run
from tournaments.accounts.credentials import director_named, issue_token, set_password
from tournaments.models import Table

CSRF = "a" * 32


def sign_in(name, password):
    body = f"username={name}&password={password}&csrfmiddlewaretoken={CSRF}".encode()
    return {"body": body, "content_type": "application/x-www-form-urlencoded", "cookie": f"csrftoken={CSRF}"}


def test_a_pad_a_seat_a_captain_and_the_desk_work_while_visitors_wait(served):
    game = builders.first_game()
    other = builders.games_of(game.match.round)[1]
    put_on_screen(other.pk, Arrangement(), builders.director())
    set_password(director_named("Ana"), "seis doble 66")
    pad, seat = f"/api/v1/pads/{Table.objects.get(number=game.table).code}/", Seat.objects.first().key
    hand = {"key": "a", "kind": "hand", "game": str(game.uuid), "number": 1}
    hand |= {"end": "domino", "winner": "home", "points": 30}
    with served.taken(served.visitors):
        visitor = served.begin("/t/cup/")
        answers = [
            served.ask(pad),
            served.ask(f"{pad}entries/", "POST", json.dumps(hand).encode(), content_type="application/json"),
            served.ask(f"/api/v1/seats/{seat}/"),
            served.ask(f"/team/{game.match.home.link_key}/"),
            served.ask("/login/"),
            served.ask("/login/", "POST", **sign_in("Ana", "seis+doble+66")),
            served.ask("/desk/cup/teams/", cookie=session_of()),
            served.ask("/api/v1/tournaments/cup/log/", authorization=f"Token {issue_token(builders.DIRECTOR)}"),
        ]
        assert not visitor.done()

    assert [each.status for each in answers] == [200, 201, 200, 200, 200, 302, 200, 200]
    assert served.answered[:8] == ["pads", "pads", "pads", "teams", "entrance", "passwords", "desk", "desk"]
    assert visitor.result(PATIENCE).status == 200


def test_nothing_made_up_opens_a_reserved_lane(served):
    builders.first_game()
    practice = start_practice(domino.rules_for("internacional"), "club", friends=False, address="127.0.0.1")
    code = Table.objects.first().code
    tries = {
        "visitors": [
            ("/desk/cup/", {"cookie": "sessionid=" + "a" * 32}),
            ("/api/v1/tournaments/cup/log/", {"authorization": "Token " + "a" * 40}),
            ("/api/v1/tournaments/cup/tables/1/pad/", {}),
            ("/api/v1/seats/madeup/", {}),
            (f"/api/v1/seats/{practice.key}/", {}),
            ("/team/madeup/", {}),
            (f"/api/v1/pads/{code}/../../tournaments/cup/", {}),
        ],
        "entrance": [("/api/v1/pads/CCCCCCCC/", {"cookie": "pad=CCCCCCCC:a:b"}), ("/p/CCCCCCCC/", {})],
    }
    for lane, requests in tries.items():
        for address, headers in requests * 2:
            assert served.lane_of(address, **headers) == lane, address


def test_those_who_sign_up_are_visitors_and_share_nothing(served):
    builders.tournament(0, pairs_per_team=1, sign_up=True)
    entry = json.dumps({"name": "Norte", "players": ["Ana", "Eva"], "contact": "809-555-0142"}).encode()
    made = served.ask("/api/v1/tournaments/cup/sign-ups/", "POST", entry, content_type="application/json")
    key = made.data["key"]
    answers = [served.ask(each) for each in ["/t/cup/sign-up/", f"/entry/{key}/", f"/api/v1/entry-links/{key}/"] * 2]

    assert {(each.status, "no-store" in each.headers["cache-control"]) for each in answers} == {(200, True)}
    assert answers[0].headers["set-cookie"] != answers[3].headers["set-cookie"]
    assert set(served.answered) == {"visitors"}


def test_a_pad_that_has_been_open_gets_past_a_flood_of_guesses(served):
    builders.first_game()
    pad = f"/api/v1/pads/{Table.objects.first().code}/"
    cookie = served.ask(pad).headers["set-cookie"].partition(";")[0]
    with served.taken(served.entrance):
        # It is known by its address, or else by its cookie. Anybody else learns nothing until the try is counted.
        stranger = served.begin(pad, client="127.0.0.3")
        assert served.lane_of(pad) == served.lane_of(pad, client="127.0.0.2", cookie=cookie) == "pads"
        assert not stranger.done()
    assert stranger.result(PATIENCE).status == 200


def test_each_wrong_code_is_counted_once_and_after_a_flood_a_right_one_is_like_them(served, one_moment):
    builders.first_game()
    assert [served.ask("/api/v1/pads/CCCCCCCC/").status for _try in range(21)] == [404] * 20 + [429]
    for _try in range(600):
        FLOOD.count("127.0.0.1")

    assert served.ask(f"/api/v1/pads/{Table.objects.first().code}/").status == 429
    assert set(served.answered) == {"entrance"}


def test_a_session_that_has_ended_loses_its_lane(served, client, monkeypatch):
    monkeypatch.setattr("capicua.server.crowd.passes.CHECK_AGAIN_SECONDS", 0)
    cookie = session_of()
    assert served.lane_of("/account/", cookie=cookie) == "desk"
    client.get("/login/", headers={"cookie": cookie}).wsgi_request.session.flush()

    assert served.ask("/account/", cookie=cookie).status == 302
    assert served.lane_of("/account/", cookie=cookie) == "visitors"


@pytest.mark.parametrize("limit", ["PATIENCE_SECONDS", "MOST_WAITING_OF_A_PARTY"])
def test_with_no_room_a_visitor_is_told_to_come_back(served, monkeypatch, limit):
    builders.tournament(2)
    served.ask("/t/cup/rules/")
    with served.taken(served.visitors), monkeypatch.context() as crowded:
        # Only the visitors' thread is short of room.
        crowded.setattr(served.lookups, "reserved", True)
        crowded.setattr(f"capicua.server.crowd.lanes.{limit}", 0)
        page, call = served.ask("/t/cup/", accept_language="es"), served.ask("/api/v1/tournaments/cup/")
        form = served.ask("/practice/", "POST")

    assert (page.status, call.status, form.status) == (503, 503, 503)
    assert 3 <= int(page.headers["retry-after"]) == int(page.headers["refresh"]) <= 10
    assert '<html lang="es">' in page.text
    assert (call.data["code"], list(call.data), call.headers["cache-control"]) == (
        "crowded",
        ["code", "detail"],
        "no-store",
    )
    assert "refresh" not in form.headers
    assert served.ask("/t/cup/").status == 200


def test_parties_take_turns():
    async def order():
        lane, done = Lane("test"), []
        await asyncio.gather(*(lane.run(lambda name=name: done.append(name), name[0]) for name in names))
        lane.close()
        return done

    names = ["a1", "a2", "a3", "a4", "b1", "b2"]
    assert run(order()) == ["a1", "a2", "b1", "a3", "b2", "a4"]


def test_readers_leave_a_thread_for_a_save():
    async def all_answered():
        lane, saved = Lane("test", 3, reserved=True), threading.Event()
        readers = [lane.run(lambda: saved.wait(5), "reads") for _reader in range(6)]
        answers = await asyncio.gather(*readers, lane.run(saved.set, "writes"))
        lane.close()
        return answers[:6]

    assert run(all_answered()) == [True] * 6
