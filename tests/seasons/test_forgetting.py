"""Erasing a person reaches the register and their events."""

import pytest
from django.apps import apps

from seasons.desk.directors import add_director
from seasons.desk.event_list import put_event
from seasons.register.decisions import join_people
from seasons.register.members import change_member
from tests import builders
from tests.seasons.rosters import event, key, season_of, who_is_who
from tournaments.models import Player

YEAR = "/api/v1/seasons/year/"


@pytest.fixture
def year(db):
    year = season_of(event("one", "Este: Zoe Quiroga#4471, Ana"), event("two", "Sur: Soe Kiroga, Eva"))
    join_people(year.pk, key(year, "Zoe Quiroga"), key(year, "Soe Kiroga"), builders.director())
    change_member(year.pk, "1", {"name": "Zoe Quiroga Paz"}, builders.director())
    return year


def tables_that_name_her():
    stored = {model.__name__: str(list(model.objects.values())) for model in apps.get_models()}
    return {name for name, text in stored.items() if any(word in text for word in ("iroga", "'4471'"))}


def erasure_in(slug):
    return f"/api/v1/tournaments/{slug}/erasure/{Player.objects.filter(team__tournament__slug=slug).first().pk}/"


@pytest.mark.parametrize("door", ["season", "tournament"])
def test_nothing_names_her_afterwards_and_her_results_stay_together(api, year, door):
    call = f"{YEAR}members/1/erase/" if door == "season" else erasure_in("two")
    tried = api.post(call, {"dry_run": True})
    assert "“One”" in tried.text
    assert tables_that_name_her() == {"Member", "Player", "Tie"}
    assert api.post(call, {}).json()["still_stands"] == []
    assert tables_that_name_her() == set()
    assert who_is_who(year) == [("Ana", "Este"), ("Eva", "Sur"), ("Player 1.1", "Este", "Sur")]


def test_it_follows_her_through_a_second_season_and_joins_no_two_stand_ins(api, year):
    other = season_of(year.events.last().tournament, event("three", "Norte: Soe Kiroga, Luz"), name="Other")
    event("four", "Mar: Inés, Paz")
    api.post(erasure_in("four"), {})
    api.put("/api/v1/seasons/other/tournaments/four/")
    api.post(erasure_in("one"), {})
    assert tables_that_name_her() == set()
    assert who_is_who(other)[-2:] == [("Player 1.1", "Mar"), ("Player 1.1", "Sur", "Norte")]


def test_next_years_copy_is_named_and_can_be_erased_in_its_turn(api, year):
    following = season_of(name="Next", earlier=year)
    assert api.post(f"{YEAR}members/1/erase/", {}).json()["still_stands"] == ["The register of “Next”."]
    api.post(f"/api/v1/seasons/next/members/{key(following, 'Zoe Quiroga Paz')}/erase/", {})
    assert (tables_that_name_her(), who_is_who(following)) == (set(), [("Ana",), ("Eva",)])


def test_it_stops_at_a_tournament_of_another_director_and_says_so(api, year):
    rival = builders.director("Rival")
    add_director(year.pk, "Rival", builders.director())
    put_event(year.pk, event("theirs", "Mar: Zoe Quiroga, Luz", by=rival).pk, rival)
    left = api.post(f"{YEAR}members/1/erase/", {}).json()["still_stands"]
    assert left == ["The tournament “Theirs”, which you do not direct."]
    assert Player.objects.get(name__contains="iroga").team.name == "Mar"
    builders.api_as("Rival").post(erasure_in("theirs"), {})
    assert tables_that_name_her() == set()
