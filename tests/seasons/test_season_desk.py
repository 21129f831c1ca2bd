"""A season's settings, events, directors and log."""

import re

import pytest
from rest_framework.test import APIClient

from seasons.desk.lifecycle import create_season
from tests import builders
from tests.seasons.rosters import event, season_of
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
YEAR = "/api/v1/seasons/year/"


def test_a_director_with_no_season_meets_one_link_and_a_visitor_none(desk, client):
    event("cup")
    assert [desk.get(page).text.lower().count("season") for page in ("/", "/desk/cup/settings/finish/")] == [2, 0]
    client.logout()
    assert "season" not in client.get("/").text.lower()


def test_the_seeds_page_offers_the_directors_own_seasons_and_no_word_of_one_before(desk):
    event("cup", "Este: Ana Gil, Eva Mora", "Oeste: Luis Paz, Juan Rey")
    create_season({"name": "Theirs"}, builders.director("Rival"))
    assert "season" not in desk.get("/desk/cup/rounds/seeds/").text.lower()
    season_of()
    (link,) = re.findall(r'href="(/seasons/[^"]+)"', desk.get("/desk/cup/rounds/seeds/").text)
    assert link == "/seasons/year/seeds/?tournament=cup"


def test_a_season_is_made_changed_logged_and_deleted_without_its_tournaments(api, desk):
    body = {"slug": "year", "name": "Year", "place_points": [9, 5], "win_points": 1, "attendance_points": 2}
    assert api.post("/api/v1/seasons/", body).json() == body | {"public": True, "best": None, "tournaments": []}
    assert api.post("/api/v1/seasons/", body).json()["code"] == "slug_taken"
    assert {api.patch(YEAR, bad).status_code for bad in ({"best": 0}, {"place_points": [-1]}, {"bset": 2})} == {400}
    event("cup")
    api.patch(YEAR, {"best": 3})
    weights = [api.put(f"{YEAR}tournaments/cup/", each).json()["weight"] for each in ({}, {"weight": 1.5}, {})]
    assert weights == [1, 1.5, 1.5]
    actions = [entry["action"] for entry in api.get(f"{YEAR}log/").json()]
    assert actions == ["event.weighed", "event.added", "season.changed", "season.created"]
    assert "Weight: 1 → 1.5" in desk.get("/seasons/year/log/").text
    assert [api.delete(f"{YEAR}?confirm={word}").status_code for word in ("no", "year")] == [400, 204]
    assert Tournament.objects.count() == 1


def test_an_event_takes_someone_who_directs_both(api):
    season_of(event("cup"))
    rival = builders.api_as("Rival")
    event("theirs", by=builders.director("Rival"))
    assert {each.put(f"{YEAR}tournaments/theirs/").status_code for each in (api, rival)} == {403}
    added = api.post(f"{YEAR}directors/", {"name": "Rival"}).json()
    assert rival.put(f"{YEAR}tournaments/theirs/").status_code == 200
    assert [rival.delete(f"{YEAR}tournaments/cup/").status_code, rival.get(f"{YEAR}archive/").status_code] == [403, 403]
    assert api.delete(f"{YEAR}directors/{added['id']}/").status_code == 204
    assert api.delete(f"{YEAR}directors/{builders.director().number}/").json()["code"] == "last_director"


def test_outsiders_see_neither_a_private_event_nor_a_private_season(api):
    season_of(event("open"), event("closed", public=False))
    assert [each["slug"] for each in APIClient().get(YEAR).json()["tournaments"]] == ["open"]
    api.patch(YEAR, {"public": False})
    assert [each.get(YEAR).status_code for each in (APIClient(), builders.api_as("Rival"), api)] == [404, 404, 200]


def test_a_deleted_tournament_leaves_the_season_after_a_warning(api, desk):
    season_of(event("cup", "Este: Ana, Eva"))
    api.patch(f"{YEAR}members/{api.get(f'{YEAR}members/').json()[0]['id']}/", {"club": "Sur"})
    assert "It belongs to a season" in desk.get("/desk/cup/settings/finish/").text
    api.delete("/api/v1/tournaments/cup/?confirm=cup")
    assert (api.get(YEAR).json()["tournaments"], api.get(f"{YEAR}members/").json()) == ([], [])


def test_the_desk_leads_straight_to_the_ranking(api, desk):
    api.post("/api/v1/seasons/", {"slug": "year", "name": "Year"})
    assert 'href="/s/year/ranking/"' in desk.get("/seasons/year/").text
