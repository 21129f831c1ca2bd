"""Entries taken from another tournament. Every name is made up."""

import pytest

from desk.setup.tournaments import create_tournament
from desk.teams.entering import add_team
from tests import builders
from tests.forms.reading import forms_on
from tournaments.team_entries import PlayerEntry, TeamEntry

CALL = "/api/v1/tournaments/cup/carry-over/"
TEAMS, PAIRS = {"pairs_per_team": 2}, {"pairs_per_team": 1}
INDIVIDUALS = PAIRS | {"partners": "changing", "system": "swiss", "rounds": 3}
NORTE, SUR = ["Ana", "Eva", "Luz", "Paz", "Sol"], ["Juan", "Luis", "Ana"]


@pytest.fixture
def league(db):
    """Norte has a reserve. Sur is short, and has an Ana too."""
    league = builders.tournament(0, slug="league", **TEAMS)
    for name, players in ("Norte", NORTE), ("Sur", SUR):
        people = [PlayerEntry(player, f"{name[0]}{place}") for place, player in enumerate(players, 1)]
        add_team(league.pk, TeamEntry(name, people, f"Club {name}"), builders.director())
    return league


def take(api, **body):
    return api.post(CALL, {"source": "league"} | body)


def field_of(cup):
    return [(team.name, team.club, *(player.licence for player in team.lineup)) for team in cup.teams.all()]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (TEAMS, [("Norte", "Club Norte", "N1", "N2", "N3", "N4", "N5"), ("Sur", "Club Sur", "S1", "S2", "S3")]),
        (
            PAIRS,
            [
                ("Ana / Eva", "Club Norte", "N1", "N2"),
                ("Luz / Paz", "Club Norte", "N3", "N4"),
                ("Juan / Luis", "Club Sur", "S1", "S2"),
            ],
        ),
        (
            INDIVIDUALS,
            [
                ("Ana (Norte)", "Club Norte", "N1"),
                ("Eva", "Club Norte", "N2"),
                ("Luz", "Club Norte", "N3"),
                ("Paz", "Club Norte", "N4"),
                ("Sol", "Club Norte", "N5"),
                ("Juan", "Club Sur", "S1"),
                ("Luis", "Club Sur", "S2"),
                ("Ana (Sur)", "Club Sur", "S3"),
            ],
        ),
    ],
    ids=["teams", "pairs", "individuals"],
)
def test_teams_come_as_what_the_tournament_is_for_and_only_once(league, api, kind, expected):
    cup = builders.tournament(0, **kind)
    assert take(api).status_code == 201
    again = take(api)
    assert (again.status_code, [offer["caveat"] for offer in again.json()["left"]].count("entered")) == (
        200,
        len(expected),
    )
    assert field_of(cup) == expected


@pytest.mark.parametrize(
    ("kind", "home"), [(PAIRS, ("", None)), (TEAMS, ("", None)), (TEAMS | {"league": True}, ("Bar Sol", 4))]
)
def test_a_home_venue_comes_along_only_into_a_league(league, api, kind, home):
    league.teams.update(venue="Bar Sol", usual_day=4)
    cup = builders.tournament(0, **kind)
    take(api)
    assert set(cup.teams.values_list("venue", "usual_day")) == {home}


def test_those_who_left_or_were_erased_come_only_if_chosen(league, api):
    cup, (norte, sur) = builders.tournament(0, **PAIRS), league.teams.all()
    api.post(f"/api/v1/tournaments/league/teams/{sur.pk}/withdraw/")
    api.post(f"/api/v1/tournaments/league/erasure/{norte.lineup[1].pk}/", {})
    left = take(api).json()["left"]
    assert [offer["caveat"] for offer in left] == ["erased", "out", "short"]
    take(api, keys=[left[1]["key"]])
    assert [team.name for team in cup.teams.all()] == ["Luz / Paz", "Juan / Luis"]


@pytest.mark.parametrize(("kind", "short"), [(PAIRS, ["Ana", "Este"]), (INDIVIDUALS, ["Este"])])
def test_a_player_without_a_partner_and_a_team_without_players_are_named_as_left(league, api, kind, short):
    builders.tournament(0, **kind)
    add_team(league.pk, TeamEntry("Este"), builders.director())
    left = take(api).json()["left"]
    assert [(offer["name"], offer["caveat"]) for offer in left] == [(name, "short") for name in short]
    assert take(api, keys=[offer["key"] for offer in left]).json()["added"] == []


def test_what_is_here_already_stays_as_it_is(league, api):
    cup = builders.tournament(0, **TEAMS)
    for name, players in ("NORTE", ["Mar"]), ("Los del Sur", SUR):
        api.post("/api/v1/tournaments/cup/teams/", {"name": name, "players": players})
    before, offers = field_of(cup), api.get(CALL + "?source=league").json()
    assert [offer["caveat"] for offer in offers] == ["name_taken", "entered"]
    assert take(api, keys=[offer["key"] for offer in offers]).json()["added"] == []
    assert field_of(cup) == before


def test_a_page_that_showed_another_line_up_enters_nothing(league, api, desk):
    cup = builders.tournament(0, **PAIRS)
    assert "/desk/cup/teams/carry-over/" in desk.get("/desk/cup/teams/").text
    form = forms_on(desk.get("/desk/cup/teams/carry-over/?source=league"))[-1]
    api.patch(f"/api/v1/tournaments/league/teams/{league.teams.last().pk}/", {"players": SUR[::-1]})
    assert "have changed since you saw them" in form.send(desk).text
    assert field_of(cup) == []


def test_a_source_must_be_the_directors_own_real_and_of_a_kind_that_fits(api):
    builders.tournament(0)
    builders.tournament(1, slug="pairs", **PAIRS)
    create_tournament({"name": "Rival"}, builders.director("Rival"))
    create_tournament({"name": "Demo"}, builders.director(), demo=True)
    codes = [take(api, source=slug).json()["code"] for slug in ("pairs", "rival", "demo", "cup")]
    assert codes == ["other_kind", "invalid", "invalid", "invalid"]


@pytest.mark.parametrize(("kind", "clubs"), [(PAIRS, {"Norte", "Sur"}), (INDIVIDUALS, {"Norte", "Sur"}), (TEAMS, {""})])
def test_in_a_list_with_no_clubs_those_who_leave_their_team_behind_take_it_as_their_club(api, league, kind, clubs):
    league.teams.update(club="")
    cup = builders.tournament(0, **kind)
    offered = {offer["club"] for offer in api.get(CALL, {"source": "league"}).json()}
    take(api)
    assert {team.club for team in cup.teams.all()} == offered == clubs
