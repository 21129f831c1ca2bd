"""An event that is one match: how it begins, what it refuses, and its scoreboard."""

import re

import pytest

from desk.setup.tournaments import change_settings
from desk.teams.entering import add_team
from tests import builders
from tests.desk.setup.forms import send
from tests.desk.setup.test_form import made
from tests.gameplay.hall import refused
from tests.scoring.reading import text_of
from tests.walking import walk
from tournaments.models import Match, Tournament

START = "?start=single_match"


def under_way(**settings):
    """T1 has 200 + 90 + 210 = 500 after the first rotation, and T2 has 150 + 205 + 0 = 355."""
    games = builders.games_of(builders.next_round(builders.tournament(2, single_match=True, **settings)))
    for game, score in zip(games, [(200, 150), (90, 205), (210, 0)], strict=False):
        builders.result(game, *score)
    return games


def test_one_form_makes_the_teams_and_their_games(desk):
    cup = made(desk, START, name="", home_name="Norte", home_players="Ana\nLuis", away_name="Sur", rotations="2")

    match = Match.objects.get()
    assert (cup.name, cup.is_single_match, cup.is_league) == ("Norte – Sur", True, False)
    assert (match.home.name, match.away.name, match.games.count()) == ("Norte", "Sur", 6)
    assert [player.name for player in match.games.first().home_players] == ["Ana", "Luis"]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"away_name": "norte"}, "away_name"),
        ({"home_players": "Ana\nAna"}, "home_players"),
        ({"system": "double_round_robin"}, "single_match"),
        ({"league": "on"}, "single_match"),
    ],
)
def test_a_fault_stands_by_its_field_and_nothing_is_stored(desk, typed, field):
    answer = send(desk, desk.get("/new/" + START), **{"home_name": "Norte", "away_name": "Sur", **typed})

    assert list(answer.context["form"].errors) == [field]
    assert not Tournament.objects.exists()


def test_there_is_no_third_team(db):
    cup = builders.tournament(2, single_match=True)
    with refused("single_match"):
        add_team(cup.pk, builders.team_entry("T3"), builders.director())
    with refused("single_match"):
        change_settings(builders.tournament(3, slug="three").pk, {"single_match": True}, builders.director())


@pytest.mark.parametrize("address", ["/t/cup/", "/t/cup/screen/", "/desk/cup/rounds/1/"])
def test_the_accounts_run_with_each_hand(desk, address):
    builders.hand(under_way()[3], "away", 45)

    text = text_of(desk, address)

    assert "T1 500 Games won: 2 T2 400 Games won: 1 T1 leads by 100. Games to go: 6 of 9" in text


def test_the_accounts_after_each_rotation_and_the_end(client, db):
    for game in under_way()[3:]:
        builders.result(game, 100, 200)

    text = text_of(client, "/t/cup/")

    assert "T2 wins the match." in text
    assert "Rotation T1 T2 1 500 355 2 800 955 3 1100 1555" in text


def test_where_games_win_it_they_are_the_score(client, db):
    under_way(match_by="games")
    assert "T1 2 Points: 500 T2 1 Points: 355 T1 leads by 1." in text_of(client, "/t/cup/")


def test_a_result_in_games_alone_shows_no_points(client, db):
    builders.next_round(builders.tournament(2, single_match=True, match_by="games"))
    address = f"/api/v1/tournaments/cup/matches/{Match.objects.get().pk}/result/"
    builders.api_as(builders.DIRECTOR).put(address, {"games": [4, 5]}, "json")

    assert "T1 4 T2 5 T2 wins the match." in text_of(client, "/t/cup/")


def test_it_is_never_called_a_league(desk):
    under_way()

    read, faults = walk(desk, re.compile(r"(?<!es una )\bliga\b|jornada", re.IGNORECASE))

    assert (faults, {"standings", "screen", "desk_grid"} - read) == ([], set())
