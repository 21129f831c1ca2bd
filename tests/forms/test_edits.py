"""A page that was left open stores only what its sender changed."""

import pytest

from desk.erasure.erasing import erase_player
from desk.teams.entering import change_team
from desk.teams.players import change_player, substitute
from tests import builders
from tests.forms.reading import form_with
from tournaments.models import Team
from tournaments.team_entries import PlayerEntry, TeamEntry


@pytest.fixture
def team(db):
    team = builders.tournament(2, pairs_per_team=1).teams.first()
    players = [PlayerEntry(name) for name in ("Ana Gil", "Luis Peña", "Eva Sanz")]
    change_team(team.tournament_id, team.pk, TeamEntry(players=players), builders.director())
    return team


def open_team(desk, team):
    return form_with(desk.get(f"/desk/cup/teams/{team.pk}/"), "save")


def stored(team):
    return Team.objects.get(pk=team.pk)


def names(team):
    return [player.name for player in stored(team).lineup]


def clashes(page, form="form"):
    errors = page.context[form].errors.as_data()
    return [name for name in errors if errors[name][0].code == "changed_meanwhile"]


def test_a_teams_page_left_open_does_not_undo_a_substitution(desk, team):
    page = open_team(desk, team)
    substitute(team.tournament_id, team.pk, team.lineup[0].pk, "Eva Sanz", builders.director())
    assert page.send(desk, "save", club="Sur").status_code == 302
    assert (stored(team).club, names(team)) == ("Sur", ["Eva Sanz", "Luis Peña", "Ana Gil"])


def test_a_teams_page_left_open_does_not_bring_back_an_erased_name(desk, team):
    page = open_team(desk, team)
    stand_in = erase_player(team.tournament_id, team.lineup[0].pk, builders.director()).stand_in
    refused = page.send(desk, "save", players="Ana Gil\nLuis Peña\nEva Sanz\nRosa Mena")
    assert clashes(refused) == ["players"]
    assert "Ana Gil" not in refused.text
    form_with(refused, "save").send(desk, "save")
    page.send(desk, "save", club="Sur")
    assert (stored(team).club, names(team)) == ("Sur", [stand_in, "Luis Peña", "Eva Sanz", "Rosa Mena"])


def test_a_value_changed_on_both_sides_is_shown_twice_and_replaced_only_then(desk, team):
    page = open_team(desk, team)
    change_team(team.tournament_id, team.pk, TeamEntry(club="Norte", tags=["women"]), builders.director())
    refused = page.send(desk, "save", club="Sur", name="Los Tigres")
    assert clashes(refused) == ["club"]
    assert "“Norte”" in refused.text
    assert (stored(team).club, stored(team).name) == ("Norte", "T1")
    form_with(refused, "save").send(desk, "save")
    assert (stored(team).club, stored(team).name, stored(team).tags) == ("Sur", "Los Tigres", ["women"])


def test_the_same_change_on_both_sides_asks_nothing(desk, team):
    page = open_team(desk, team)
    change_team(team.tournament_id, team.pk, TeamEntry(club="Sur"), builders.director())
    assert page.send(desk, "save", club=" Sur ").status_code == 302


def test_a_players_page_left_open_keeps_a_corrected_name(desk, team):
    ana = team.lineup[0]
    page = form_with(desk.get(f"/desk/cup/teams/{team.pk}/players/{ana.pk}/"), "")
    change_player(team.tournament_id, team.pk, ana.pk, PlayerEntry("Ana Gil Ruiz"), builders.director())
    page.send(desk, licence="77")
    ana.refresh_from_db()
    assert (ana.name, ana.licence) == ("Ana Gil Ruiz", "77")
