import pytest

from desk.teams.adjustment_form import AdjustmentForm
from desk.teams.entering import add_team
from files.reading import read_roster
from files.rosters import preview_roster
from tests import builders
from tests.builders import director
from tests.desk.events import DESK, call
from tests.forms.reading import form_with
from tournaments.models import Tournament
from tournaments.team_entries import PlayerEntry, TeamEntry

pytestmark = pytest.mark.django_db


@pytest.fixture
def norte():
    """Beside it stands Sur, with Luz Rey (licence 0071), Paz Gil and Pepe."""
    cup = builders.tournament(0, pairs_per_team=1, ranking=["match_points", "points"])
    add_team(
        cup.pk, TeamEntry("Sur", [PlayerEntry("Luz Rey", "0071"), *map(PlayerEntry, ["Paz Gil", "Pepe"])]), director()
    )
    return add_team(cup.pk, TeamEntry("Norte", [PlayerEntry("Ana Sol", "5"), PlayerEntry("Bea Mar")]), director())


def licences(team):
    return {player.name: player.licence for player in team.lineup}


@pytest.mark.parametrize(
    ("ranking", "leading", "leads_the_table"),
    [
        (["match_points", "points"], "match_points", True),
        (["points", "match_points"], "points", True),
        (["difference"], "points", True),
        (["games_won", "buchholz", "match_points", "points"], "match_points", False),
        (["effectiveness"], "points", False),
    ],
)
def test_an_adjustment_starts_from_what_the_table_is_ranked_by(ranking, leading, leads_the_table):
    form = AdjustmentForm(Tournament(ranking=ranking))
    assert (form.leading.name, form.leads_the_table) == (leading, leads_the_table)


def test_taking_three_off_in_the_first_box_moves_a_league_table_and_the_other_box_warns(norte, desk):
    address = f"{DESK}teams/{norte.pk}/"
    page = form_with(desk.get(address), "adjust")
    first, *_others, last = (name for name in page.values if name.startswith("adjustment-"))
    page.send(desk, "adjust", **{first: "-3", "adjustment-reason": "Late"})
    assert builders.table_of(norte.tournament)["Norte"]["match_points"] == -3
    form_with(shown := desk.get(address), "adjust").send(desk, "adjust", **{last: "-3", "adjustment-reason": "L"})
    levels = [[each.level_tag for each in page.context["messages"]] for page in (shown, desk.get(address))]
    assert levels == [["success"], ["warning", "success"]]


def test_each_form_that_adds_a_reserve_takes_a_licence(norte, desk):
    address = f"{DESK}teams/{norte.pk}/"
    for press, typed in [
        ("save", {"players": "Ana Sol\nBea Mar, licencia 6\nCruz Paz (lic. M-7)\nLic. Gómez"}),
        ("add_reserve", {"reserve-name": "Dora Luna", "reserve-licence": "8"}),
        (
            "substitute",
            {"substitution-leaving": norte.lineup[0].pk, "substitution-name": "L. Rey", "substitution-licence": "71"},
        ),
    ]:
        assert form_with(desk.get(address), press).send(desk, press, **typed).status_code == 302
    given = {"Bea Mar": "6", "Cruz Paz": "M-7", "Lic. Gómez": "", "Dora Luna": "8", "L. Rey": "71"}
    assert licences(norte) == {"Ana Sol": "5"} | given
    assert "L. Rey has the same licence as Luz Rey, of Sur." in desk.get(address).text


def test_each_call_takes_a_licence_and_notices_a_player_of_another_club(norte):
    api, team = builders.api_as(builders.DIRECTOR), f"teams/{norte.pk}/"
    also = "%s is also on the list of Sur."
    assert call(api, "post", f"{team}players/", {"name": "GIL, Paz", "licence": "9"}, 201)["warnings"] == [
        also % "GIL, Paz"
    ]
    # A namesake with a licence of her own, and a first name alone, are other people.
    body = {"players": ["Ana Sol", "Bea Mar", "Luz Rey", "Pepe"], "licences": [None, "6", "72"]}
    assert call(api, "patch", team, body)["warnings"] == []
    swap = {"leaving": norte.lineup[1].pk, "name": "Paz Gil", "licence": "10"}
    assert call(api, "post", f"{team}substitute/", swap)["warnings"] == [also % "Paz Gil"]
    assert licences(norte) == {"Ana Sol": "5", "Bea Mar": "6", "Luz Rey": "72", "Pepe": "", "Paz Gil": "10"}


def test_a_licence_is_neither_replaced_nor_shared_unasked(norte):
    api, team = builders.api_as(builders.DIRECTOR), f"teams/{norte.pk}/"
    call(api, "post", f"{team}players/", {"name": "Eva Luna", "licence": "9"}, 201)
    swap = {"leaving": norte.lineup[1].pk, "licence": "5"}
    for path, body, status, code in [
        ("players/", {"name": "eva luna"}, 409, "name_taken"),
        ("players/", {"name": "Flor", "licence": "5"}, 400, "licence_taken"),
        ("substitute/", swap | {"name": "Flor"}, 400, "licence_taken"),
        ("substitute/", swap | {"name": "Eva Luna"}, 400, "other_licence"),
    ]:
        assert call(api, "post", team + path, body, status)["code"] == code
    assert licences(norte) == {"Ana Sol": "5", "Bea Mar": "", "Eva Luna": "9"}


def test_a_roster_notices_a_player_of_a_club_that_it_does_not_list(norte):
    roster = read_roster(b"team,player\nNorte,Ana Sol\nNorte,Bea Mar\nNorte,Paz Gil\n")
    assert "Paz Gil is also on the list of Sur." in preview_roster(norte.tournament, roster)[0].remarks
