"""What a static site holds, and what it must not."""

import re

import pytest

from desk.models import SignUp
from desk.setup.finishing import finish_tournament
from desk.setup.starting_points import STARTING_POINTS
from gameplay.online.models import Seat
from publishing.site.rewriting import rewritten
from seasons.desk.event_list import put_event
from seasons.desk.lifecycle import create_season
from tests import builders
from tests.publishing.site.reading import assert_stands_alone, links_of, names_in, unzipped
from tests.site_map import blanks_of_a_full_tournament, filling_of
from tournaments.models import Logo, Player, Table, Team

CALL = "/api/v1/tournaments/cup/site/"


def played(teams=2, **settings):
    cup = builders.tournament(teams, **{"pairs_per_team": 1} | settings)
    builders.play_round(builders.next_round(cup))
    return cup


def test_a_full_tournament_stands_alone_and_holds_no_secret(desk):
    blanks = blanks_of_a_full_tournament()
    Player.objects.update(licence="LIC-90417")
    files = unzipped(desk.get("/desk/cup/site/"))
    assert_stands_alone(files)
    assert {f"games/{blanks['game_id']}/index.html", "rounds/2/index.html", "embed/index.html"} <= set(files)
    assert "rounds/3/index.html" not in files, "a draft"
    logos = {files[name] for name in links_of(files, "rules/index.html") if name.endswith(".jpg")}
    assert len(logos) == 2
    assert logos == {bytes(logo.jpeg) for logo in Logo.objects.all()}

    secrets = {"LIC-90417", "It was 54", "/desk/", desk.cookies["sessionid"].value}
    secrets |= {filling_of(route, blanks)["key"] for route in ("/join/<key>/", "/setup/<key>/")}
    for model, column in (Table, "code"), (Team, "link_key"), (Seat, "key"), (SignUp, "key"), (SignUp, "contact"):
        stored = set(model.objects.values_list(column, flat=True)) - {"", None}
        assert stored
        secrets |= stored
    assert [(name, each) for name in files for each in secrets if each.encode() in files[name] + name.encode()] == []


@pytest.mark.parametrize("start", sorted(STARTING_POINTS))
def test_every_kind_of_event_stands_alone(api, start):
    settings = STARTING_POINTS[start].settings
    if "individual" in start:
        cup = builders.individual_event(4, **settings | {"rounds": 1})
    else:
        cup = builders.tournament(2, **settings)
    builders.next_round(cup)
    assert_stands_alone(unzipped(api.get(CALL)))


def test_each_choice_of_table_is_a_file_and_any_tag_makes_a_name(api):
    cup = played(4)
    builders.next_round(cup)
    for number, tag in enumerate(["../../Ñ: <b>?", "女", "男"], 1):
        cup.teams.filter(number=number).update(tags=[tag])
    files = unzipped(api.get(CALL, {"language": "es"}))
    assert_stands_alone(files)
    tables = {name: names_in(files[name]) for name in links_of(files, "index.html") if "/" not in name}
    assert sorted(names for name, names in tables.items() if name.startswith("tag")) == [["T1"], ["T2"], ["T3"]]
    by_name = sorted(names for name, names in tables.items() if name.startswith("sort-name"))
    assert by_name == [["T1", "T2", "T3", "T4"]]
    earlier = next(name for name in tables if name.startswith("after_round-1"))
    assert [any("/why/" in link for link in links_of(files, page)) for page in ("index.html", earlier)] == [True, False]
    assert not [name for name in files if name.startswith("teams/") and "after_round" in name]
    assert b'<html lang="es">' in files["index.html"]
    assert b'id="copied-at"' in files["index.html"]


def test_a_season_holds_its_people_and_its_public_events_alone(api, desk):
    by = builders.director()
    season = create_season({"name": "Year", "slug": "year"}, by)
    for cup in played(), played(name="Hidden", slug="hidden", public=False):
        finish_tournament(cup.pk, by, anyway=True)
        put_event(season.pk, cup.pk, by)
    files = unzipped(api.get("/api/v1/seasons/year/site/"))
    assert_stands_alone(files)
    assert "event-cup/index.html" in links_of(files, "index.html")
    assert sum(name.startswith("people/") for name in files) == 4
    assert [name for name in files if b"Hidden" in files[name] or "hidden" in name] == []

    type(season).objects.update(public=False)
    assert api.get("/api/v1/seasons/year/site/").json()["code"] == "private"
    assert desk.get("/seasons/year/site/").url == "/seasons/year/settings/"


def test_a_private_tournament_an_unknown_language_and_too_many_games_are_refused(api, desk, monkeypatch):
    cup = played()
    assert api.get(CALL, {"language": "xx"}).status_code == 400
    monkeypatch.setattr("tournaments.limits.SITE_GAMES", 0)
    assert api.get(CALL).json()["code"] == "limit"
    type(cup).objects.update(public=False)
    assert api.get(CALL).json()["code"] == "private"
    assert desk.get("/desk/cup/site/").url == "/desk/cup/files/"


def test_text_stays_text_and_what_is_left_out_goes_whole():
    page = (
        '<div data-needs-server><div><br>a</div>b</div><p title="&quot;&gt;">&lt;script&gt; &amp;amp;</p>'
        '<a href="/x">words</a><a class="button" href="/x"><b>gone</b></a><form><input></form><path d="M1"/>'
    )
    expected = '<p title="&quot;&gt;">&lt;script&gt; &amp;amp;</p><a>words</a><path d="M1"></path>'
    assert rewritten(page, lambda link: None) == expected


def test_the_framed_standings_are_the_table_with_nothing_to_send(desk):
    played()
    page = desk.get("/t/cup/embed/").content
    assert names_in(page) == ["T1", "T2"]
    assert not re.search(rb"<form|<button|csrf|/desk/", page)


def test_the_framed_standings_say_when_they_are_final(client, db):
    cup = played(4)
    assert "Round 1 of 3" in client.get("/t/cup/embed/").text
    finish_tournament(cup.pk, builders.director(), anyway=True)
    page = client.get("/t/cup/embed/").text
    assert ("Final standings" in page, "Round 1 of 3" in page) == (True, False)
