"""A form takes effect once. `test_twice_and_stale.py` shows that for each form; these are the hard moments."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from common.models import Sending
from tests import builders
from tests.forms import scenes
from tests.forms.reading import form_with
from tournaments.models import Tournament

FINE = {"adjustment-points": "-10", "adjustment-reason": "Late"}


@pytest.fixture
def team(db):
    return builders.tournament(2).teams.first()


@pytest.fixture
def page(desk, team):
    return form_with(desk.get(f"/desk/cup/teams/{team.pk}/"), "adjust")


def fines(team):
    return list(team.adjustments.current().order_by("pk").values_list("points", flat=True))


def told(desk, answer):
    return [str(message) for message in desk.get(answer["Location"]).context["messages"]]


def cut_off(*arguments, **options):
    raise OperationalError("cut off") from OSError(28, "No space left on device")


def test_sendings_at_the_same_instant_make_one_tournament(transactional_db, desk):
    page, together = form_with(desk.get("/new/"), ""), threading.Barrier(4)

    def send(_number):
        client = Client()
        client.cookies = deepcopy(desk.cookies)
        together.wait()
        try:
            return page.send(client, name="Copa")["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(send, range(4))) == ["/desk/copa/teams/"] * 4
    assert Tournament.objects.count() == 1


def test_a_later_repeat_does_not_say_that_it_was_saved(desk, team, page):
    assert told(desk, page.send(desk, "adjust", **FINE)) == ["The adjustment is saved."]
    cache.clear()
    assert told(desk, page.send(desk, "adjust", **FINE)) == [
        "That had been sent already, so it was not done a second time."
    ]
    assert fines(team) == [-10]


def test_other_values_from_the_same_page_are_taken(desk, team, page):
    for points in "-10", "-20", "-20", "-10":
        page.send(desk, "adjust", **FINE | {"adjustment-points": points})
    assert fines(team) == [-10, -20, -10]


def test_a_games_page_takes_another_penalty_and_another_correction_after_back(desk):
    game = scenes.published()["game"]
    builders.hand(game, "home", 30)
    penalty = form_with(desk.get(f"/desk/cup/games/{game.pk}/"), "penalty")
    correction = form_with(desk.get(f"/desk/cup/games/{game.pk}/hands/1/"), "")
    for points in "20", "40":
        penalty.send(desk, "penalty", **{"penalty-against": "home", "penalty-points": points, "penalty-reason": "Talk"})
        correction.send(desk, **{"hand-points": points})
    game.refresh_from_db()
    assert game.score == (40, 60)


def test_what_was_refused_is_taken_once_the_obstacle_has_gone(desk, team, page):
    Tournament.objects.update(finished_at=timezone.now())
    assert page.send(desk, "adjust", **FINE).context["adjustment"].refusal.code == "finished"
    Tournament.objects.update(finished_at=None)
    page.send(desk, "adjust", **FINE)
    assert fines(team) == [-10]


def test_what_met_an_outage_is_taken_when_it_is_sent_again(transactional_db, desk, team, page, monkeypatch):
    desk.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("desk.teams.adjustments.log", cut_off)
        assert page.send(desk, "adjust", **FINE).status_code == 503
    page.send(desk, "adjust", **FINE)
    assert fines(team) == [-10]


def test_saved_is_not_said_of_a_change_that_failed_to_commit(transactional_db, desk, monkeypatch):
    address = f"/desk/cup/rounds/matches/{scenes.published()['match'].pk}/"
    page, desk.raise_request_exception = form_with(desk.get(address), "plan"), False
    with monkeypatch.context() as patch:
        patch.setattr(connection, "commit", cut_off)
        assert page.send(desk, "plan", venue="Club Sur").status_code == 503
    assert list(desk.get(address).context["messages"]) == []


def test_what_was_stored_and_never_answered_is_not_done_again(transactional_db, desk, team, page, monkeypatch):
    desk.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr("desk.teams.pages.redirect", cut_off)
        assert page.send(desk, "adjust", **FINE).status_code == 503
    Sending.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
    assert "It was not done a second time." in page.send(desk, "adjust", **FINE).text
    assert fines(team) == [-10]


def test_an_archive_that_is_sent_twice_is_imported_once(desk):
    archive = scenes.with_an_archive()["archive"]
    page = form_with(desk.get("/archives/new/"), "")
    for _time in range(2):
        assert page.send(desk, file=BytesIO(archive))["Location"] == "/desk/cup-2/"
    assert Tournament.objects.count() == 2


@pytest.mark.parametrize(("address", "press"), [("/account/", "make_token"), ("/desk/cup/settings/people/", "invite")])
def test_a_secret_is_shown_once_and_kept_nowhere(desk, team, address, press):
    page = form_with(desk.get(address), press)
    secret = re.search(r'class="secret">.*?([\w-]+)/?<', page.send(desk, press).text)[1]
    again = desk.get(page.send(desk, press)["Location"]).text
    assert "shown only once" in again
    assert secret not in again + str(list(Sending.objects.values())) + str(cache._cache)


def test_the_second_click_of_two_is_signed_in_too(client, db):
    page = form_with(client.get(f"/setup/{scenes.first_start()['key']}/"), "")
    for _click in range(2):
        client.cookies.clear()
        page.send(client, username="Marta", password=scenes.PASSWORD)
    assert client.get("/account/").context["user"].username == "Marta"


def test_a_sending_without_a_token_acts_each_time(desk, team, page):
    for _time in range(2):
        page.send(desk, "adjust", once=None, **FINE)
    assert fines(team) == [-10, -10]
    assert not Sending.objects.exists()


def test_sendings_are_forgotten_after_a_week(desk, page):
    for name, days in ("old", 8), ("recent", 6):
        Sending.objects.create(page=name, sent_at=timezone.now() - timedelta(days=days))
    page.send(desk, "adjust", **FINE)
    assert [Sending.objects.filter(page=name).exists() for name in ("old", "recent")] == [False, True]


@pytest.mark.parametrize("address", ["/login/", "/p/", "/logout/", "/laptop/restore/a/", "/setup/k/restore/a/"])
def test_signing_in_the_pad_and_the_laptops_pages_ask_nothing_of_the_record(client, db, monkeypatch, address):
    monkeypatch.setattr("common.sendings.Attempt.__init__", cut_off)
    assert client.post(address, {"once": "token"}).status_code < 500


def test_a_public_page_is_the_same_for_every_visitor(client, team):
    assert client.get("/t/cup/", follow=True).text == Client().get("/t/cup/", follow=True).text
