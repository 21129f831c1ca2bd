"""What the mirror's end takes and refuses. One database plays both ends, so the original gives up its slug."""

import gzip
import json
from copy import deepcopy
from functools import partial
from random import Random

import pytest
from rest_framework.test import APIClient

from common.refusals import Conflict
from desk.announcements.announcing import announce
from desk.setup.finishing import delete_tournament, finish_tournament
from gameplay.models import Game
from publishing.mirror.packing import pack
from publishing.models import Mirror, Source
from publishing.site.crawling import static_site
from publishing.site.plan import plan_of_tournament
from tests import builders
from tests.access.world import starred, taken_back, who_may
from tests.site_map import routes
from tournaments import limits
from tournaments.models import Tournament, User

MIRRORS, MINE = "/api/v1/mirrors/", "/api/v1/mirrors/mine/"


class Sender:
    def __init__(self, api):
        cup = builders.tournament(2, pairs_per_team=1, sign_up=True)
        game = builders.games_of(builders.next_round(cup))[0]
        builders.hand(game, "home", 30)
        self.first = json.loads(gzip.decompress(pack(Mirror(tournament=cup)).body))
        Tournament.objects.update(slug="original")
        self.told = {"uuid": str(cup.uuid), "slug": "cup", "name": "Cup", "sender": "a" * 64}
        self.key = api.post(MIRRORS, self.told).json()["key"]
        self.client = APIClient(HTTP_AUTHORIZATION=f"Mirror {self.key}")
        self.names = {"game": f"game/{game.uuid}", "match": f"match/{game.match_id}", "cup": f"tournament/{cup.uuid}"}

    def push(self, document=None, **changes):
        whole = (document or self.first) | {"after": Source.objects.get().stamp} | changes
        return self.send(gzip.compress(json.dumps(whole).encode()))

    def send(self, body):
        return self.client.generic("POST", MINE, body, "application/gzip")

    def spoilt(self, name, *place, value):
        document = deepcopy(self.first)
        *above, last = self.names.get(name, name), *place
        inner = document["put"]
        for key in above:
            inner = inner[key]
        inner[last] = value
        return document


@pytest.fixture
def sender(api):
    return Sender(api)


def test_a_faulty_push_is_refused_whole_and_its_fault_is_named(sender):
    faults = [
        (("team/1", "link_key"), "stolen", "link_key"),
        (("team/1", "name"), "T2", "given twice"),
        (("team/1", "name"), "Nul\0", "team/1.name"),
        (("team/1", "number"), 7, "team/1.number"),
        (("round/1", "published_at"), None, "draft"),
        (("match", "home"), 99, "team/99"),
        (("game", "match"), None, ".match"),
        (("game", "home_pair"), 2, "no pair 2"),
        (("game", "hands", 0, "number"), 2, "count from 1"),
        (("game", "hands", 0, "entry", "points"), 9999, "game"),
        (("cup", "options", "target"), -1, "tournament.options"),
        (("cup", "rotations"), 2, "games must be 2"),
        (("cup", "slug"), "original", "Another tournament"),
        (("user/1",), {}, "user/1"),
    ]
    for place, value, named in faults:
        with taken_back() as changes:
            answer = sender.push(sender.spoilt(*place, value=value))
        assert (answer.status_code in (400, 409), changes) == (True, []), place
        assert named in answer.json()["detail"]


def test_no_odd_value_anywhere_in_a_push_is_a_failure_of_the_server(sender):
    def places(value, above=()):
        inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        for key, each in inner:
            yield (*above, key)
            yield from places(each, (*above, key))

    chance, odd = Random(1), ["\0", "\ud800", "", 10**30, -1, 0, 1e308, {"\0": 1}, [[]], None, True]
    for place in places(sender.first["put"]):
        with taken_back():
            assert sender.push(sender.spoilt(*place, value=chance.choice(odd))).status_code in (200, 400), place


def test_bytes_that_are_no_push_or_too_many_or_too_new_are_refused(sender, monkeypatch):
    whole = gzip.compress(json.dumps(sender.first).encode())
    for body in b"", b"{}", whole[:-9], gzip.compress(b"[]"), gzip.compress(b"[" * 100_000):
        assert sender.send(body).json()["code"] == "not_a_push"
    assert sender.push(version=99).json()["code"] == "newer_version"
    assert sender.push(drop="all").json()["code"] == "faulty_archive"
    monkeypatch.setattr(limits, "UNZIPPED_PUSH_BYTES", 1000)
    assert sender.send(whole).json()["code"] == "limit"


def test_totals_are_counted_again_and_nothing_that_is_needed_can_be_dropped(sender):
    assert sender.push(sender.spoilt("game", "home_points", value=199)).status_code == 200
    assert Game.objects.get(match__round__tournament__slug="cup").score == (30, 0)
    for name in "team/1", sender.names["game"]:
        answer = sender.push(put={}, drop=[name]).json()
        # The sender's desk shows the sentence, to someone who has sent no archive.
        assert (answer["code"], "archive" in answer["detail"]) == ("faulty_archive", False)


def test_only_the_last_sender_of_a_director_may_push(sender, api):
    rival = builders.api_as("Rival")
    assert rival.post(MIRRORS, sender.told).json()["code"] == "slug_taken"
    assert api.post(MIRRORS, sender.told | {"slug": "original"}).json()["code"] == "slug_taken"
    assert [client.get(MINE).status_code for client in (api, APIClient(), sender.client)] == [401, 401, 200]
    assert sender.client.get("/api/v1/tournaments/original/log/").status_code == 401

    assert api.post(MIRRORS, sender.told).json()["key"] == sender.key
    User.objects.update(is_director=False)
    assert sender.push().status_code == 401
    User.objects.update(is_director=True, is_active=False)
    assert sender.push().status_code == 401
    User.objects.update(is_active=True)
    api.post(MIRRORS, sender.told | {"sender": "b" * 64})
    assert sender.push().status_code == 401


def test_a_mirror_refuses_every_change_shows_its_desk_and_can_be_deleted(sender, api, desk):
    sender.push()
    mirror = Tournament.objects.get(slug="cup")
    game = Game.objects.get(match__round__tournament=mirror)
    with pytest.raises(Conflict) as refusal:
        announce(mirror.pk, "Lunch", builders.director())
    answers = [
        api.put(f"/api/v1/games/{game.pk}/result/", {"score": [200, 0]}),
        api.patch("/api/v1/tournaments/cup/", {"name": "Mine"}),
        api.post("/api/v1/tournaments/cup/finish/", {"anyway": True}),
        api.put("/api/v1/tournaments/cup/mirror/", {"url": "https://mirror.invalid", "token": "a"}),
        APIClient().post(f"/api/v1/team-links/{game.match.home.link_key}/games/{game.pk}/dispute/", {"reason": "No"}),
    ]
    assert {refusal.value.code, *(answer.json()["code"] for answer in answers)} == {"mirror"}

    table = who_may()
    for pattern, _view in routes():
        if ("GET", starred(pattern)) in table and pattern.startswith("/desk/") and pattern.count("<") == 1:
            assert desk.get(pattern.replace("<slug:slug>", "cup")).status_code in (200, 302), pattern
    delete_tournament(mirror.pk, "cup")
    assert sender.client.get(MINE).status_code == 401


def test_a_mirrors_pages_say_when_it_last_heard_and_warn_of_a_long_silence(sender, client):
    sender.push()
    assert client.get("/api/v1/tournaments/cup/heard/").json()["warning"] is False
    Source.objects.update(heard_at="2026-03-02T01:30Z")
    Tournament.objects.update(time_zone="Europe/Madrid")

    for page in "/t/cup/", "/t/cup/rounds/1/", "/t/cup/screen/", "/t/cup/embed/":
        assert "02:30 (2 Mar). There may be newer results." in client.get(page).text
    with static_site(partial(plan_of_tournament, Source.objects.get().tournament_id), "en") as site:
        assert "There may be newer results." in dict(site.files())["index.html"].decode()
    assert "mirror" not in client.get("/t/original/").text


def test_a_finished_mirror_does_not_offer_to_be_reopened(db, desk):
    finish_tournament(builders.tournament(2).pk, builders.director(), anyway=True)
    assert "Reopen it" in desk.get("/desk/cup/teams/").text
    Tournament.objects.update(is_mirror=True)
    assert "Reopen it" not in desk.get("/desk/cup/teams/").text
