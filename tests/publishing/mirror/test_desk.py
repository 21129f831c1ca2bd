"""Setting a mirror up, and what the desk is told of it. Only servers of the tests' own, on loopback, are called."""

import logging
import socket
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from common.refusals import Refusal
from desk.erasure.erasing import try_erasing
from desk.setup.tournaments import change_settings
from publishing.mirror.far_address import clean_address
from publishing.mirror.pushing import mirrors_due
from publishing.models import Mirror
from tests import builders
from tests.forms.reading import forms_on
from tests.publishing.mirror.far_end import catch_up, try_once
from tournaments.accounts.credentials import director_named
from tournaments.models import Player, Role, Tournament

CALL, PAGE = "/api/v1/tournaments/cup/mirror/", "/desk/cup/files/mirror/"


@pytest.fixture
def stranger():
    """A server that is no Capicúa. It gives its `answer` to everything, and notes the paths."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            server.asked.append(self.path)
            status, body = server.answer
            self.send_response(status)
            self.send_header("Location", f"{server.url}/elsewhere/")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *said):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_an_address_is_https_or_loopback_and_no_more_than_an_address():
    taken = {
        " Domino.Example.org/ ": "https://domino.example.org",
        "https://domino.example.org:8443": "https://domino.example.org:8443",
        "http://localhost:8000/": "http://localhost:8000",
        "http://[::1]:8000": "http://[::1]:8000",
    }
    assert {typed: clean_address(typed) for typed in taken} == taken
    not_https = ["http://example.org", "http://192.0.2.1", "http://127.0.0.1.example.org", "ftp://127.0.0.1"]
    more = ["", "https://", "http://127.0.0.1@example.org", "https://example.org/t/cup/", "https://a b", "https://a:b"]
    for typed in not_https + more:
        with pytest.raises(Refusal) as refusal:
            clean_address(typed)
        assert (refusal.value.code, refusal.value.field) == ("not_https" if typed in not_https else "invalid", "url")


def test_nothing_is_called_for_another_director_a_private_tournament_or_a_bad_address(api, line, stranger):
    cup, body = builders.tournament(0), {"url": stranger.url, "token": "abc"}
    cup.roles.create(user=director_named("Helper"), kind=Role.Kind.DIRECTOR)

    assert builders.api_as("Helper").put(CALL, body).status_code == 403
    assert api.put(CALL, body | {"url": f"{stranger.url}/t/cup/"}).json()["code"] == "invalid"
    assert api.put(CALL, body | {"token": "a\r\nX: 1"}).json()["code"] == "wrong_token"
    change_settings(cup.pk, {"public": False}, builders.director())
    assert api.put(CALL, body).json()["code"] == "private"
    assert (line.calls, api.get(CALL).status_code) == ([], 404)


def test_each_wrong_answer_has_its_reason_and_no_redirect_is_followed(api, line, stranger):
    builders.tournament(0)
    answers = {
        (307, b""): "redirected",
        (200, b"<html>Buy an hour of internet"): "not_capicua",
        (201, b'{"key": "a\\r\\nb"}'): "not_capicua",
        (404, b'{"code": "not_found", "detail": ""}'): "not_capicua",
        (502, b""): "busy",
        (409, b'{"code": "slug_taken", "detail": "Taken\\u0000"}'): "refused",
    }
    for stranger.answer, code in answers.items():
        assert api.put(CALL, {"url": stranger.url, "token": "abc"}).json()["code"] == code
    assert stranger.asked == ["/api/v1/mirrors/"] * len(answers)

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nobody = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert api.put(CALL, {"url": nobody, "token": "abc"}).json()["code"] == "unreachable"
    assert not Mirror.objects.exists()


def test_the_desk_starts_a_mirror_sees_it_fall_behind_and_removes_it(far_end, line, desk, api, caplog):
    caplog.set_level(logging.DEBUG)
    cup = builders.tournament(2, slug="by-page")
    page, call = PAGE.replace("cup", cup.slug), CALL.replace("cup", cup.slug)

    def form_with(button):
        return next(form for form in forms_on(desk.get(page)) if form.button(button))

    refused = form_with("start").send(desk, "start", url=far_end.url, token="0" * 40)
    assert "does not take this token" in refused.text
    first, stale = form_with("start"), form_with("start")
    for form in first, first, stale:
        assert form.send(desk, "start", url=far_end.url, token=far_end.token).status_code == 302
    catch_up(cup)
    assert api.get(call).json()["up_to_date"]
    assert api.put(call, {"url": far_end.url.replace("http", "https"), "token": "abc"}).json()["code"] == "has_mirror"

    form_with("links_there").send(desk, "links_there")
    assert f'href="{far_end.url}/t/by-page/"' in desk.get("/t/by-page/screen/").text
    assert far_end.url in try_erasing(cup.pk, Player.objects.first().pk, builders.director()).still_stands[0]

    line.mishap = "lost"
    try_once(cup)
    assert "mirror-behind" not in desk.get("/desk/by-page/floor/").text
    cup.log.update(at=timezone.now() - timedelta(minutes=3))
    state = api.get(call).json()
    assert (state["fault"], state["changes_behind"], state["seconds_behind"] // 60) == ("unreachable", 1, 3)
    assert "cannot be reached" in desk.get("/desk/by-page/floor/").text

    assert api.patch(call, {"stopped": True}).json()["links"] is False
    assert api.patch(call, {"links": True}).json()["code"] == "stopped"
    line.calls.clear()
    try_once(cup)
    assert (line.calls, far_end.get("/t/by-page/").status) == ([], 200)

    removal = form_with("remove")
    for _twice in range(2):
        removal.send(desk, "remove")
    assert (api.get(call).status_code, far_end.get("/t/by-page/").status) == (404, 404)
    assert far_end.token not in caplog.text


def test_a_mirror_that_cannot_be_removed_is_kept_until_it_is_forgotten(api):
    Mirror.objects.create(tournament=builders.tournament(0), url="https://mirror.invalid", key="k", language="en")

    assert (api.delete(CALL).json()["code"], Mirror.objects.count()) == ("busy", 1)
    assert (api.delete(CALL + "?only_here=true").status_code, Mirror.objects.count()) == (204, 0)


def test_a_push_is_due_soon_after_a_change_and_seldom_without_one(db):
    cup = builders.tournament(0)
    mirror = Mirror.objects.create(tournament=cup)
    settled = {"revision": cup.revision, "in_doubt": False, "more": False, "fault": "", "stopped": False}

    def is_due(seconds_ago, **state):
        Mirror.objects.update(**settled | state, tried_at=timezone.now() - timedelta(seconds=seconds_ago))
        return mirrors_due() == [mirror.pk]

    assert [is_due(30), is_due(61), is_due(-3600), is_due(61, stopped=True)] == [False, True, True, False]
    assert [is_due(0, revision=99), is_due(2, revision=99), is_due(0, more=True)] == [False, True, True]
    assert [is_due(6, fault="busy"), is_due(6, fault="unreachable"), is_due(30, fault="refused")] == [
        False,
        True,
        False,
    ]


def test_a_finished_tournament_rests_for_an_hour_but_not_across_a_restart(db, monkeypatch):
    now, cup = timezone.now(), builders.tournament(0)
    Tournament.objects.update(finished_at=now)
    settled = {"revision": cup.revision, "in_doubt": False, "more": False}
    mirror = Mirror.objects.create(tournament=cup, tried_at=now - timedelta(minutes=10), **settled)

    monkeypatch.setattr("publishing.mirror.pushing.STARTED_AT", now - timedelta(minutes=20))
    assert mirrors_due() == []
    monkeypatch.setattr("publishing.mirror.pushing.STARTED_AT", now)
    assert mirrors_due() == [mirror.pk]
