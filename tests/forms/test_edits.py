"""A page that was left open stores only what its sender changed."""

import pytest

from common.models import Sending
from desk.erasure.erasing import erase_player
from desk.setup.tournaments import change_settings
from desk.teams.entering import change_team
from desk.teams.forms import TeamForm
from desk.teams.players import change_player, substitute
from tests import builders
from tests.forms import scenes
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


def test_a_settings_page_left_open_does_not_make_a_private_tournament_public(desk):
    cup = builders.tournament(2, public=True)
    page = form_with(desk.get("/desk/cup/settings/"), "")
    change_settings(cup.pk, {"public": False, "options": {"target": 150}}, builders.director())
    assert page.send(desk, venue="Club Sur").status_code == 302
    cup.refresh_from_db()
    assert (cup.public, cup.venue, cup.game_rules.target) == (False, "Club Sur", 150)


def test_a_setting_that_was_fixed_when_the_page_opened_is_left_alone(desk):
    cup = builders.tournament(2, pairs_per_team=2)
    builders.next_round(cup)
    page = form_with(desk.get("/desk/cup/settings/"), "")
    assert "pairs_per_team" not in page.values
    form_with(desk.get("/desk/cup/rounds/1/"), "").send(desk)
    assert not cup.round_set.published().exists()
    page.send(desk, venue="Club Sur")
    cup.refresh_from_db()
    assert (cup.pairs_per_team, cup.venue) == (2, "Club Sur")


def test_the_comparison_is_made_again_under_the_lock(desk, team, monkeypatch):
    page, is_valid = open_team(desk, team), TeamForm.is_valid

    def valid_just_before_another_change(form):
        valid = is_valid(form)
        change_team(team.tournament_id, team.pk, TeamEntry(name="Los Tigres", club="Norte"), builders.director())
        return valid

    monkeypatch.setattr(TeamForm, "is_valid", valid_just_before_another_change)
    page.values.pop("once")
    assert clashes(page.send(desk, "save", club="Sur")) == ["club"]
    assert page.send(desk, "save", tags="women").status_code == 302
    assert (stored(team).name, stored(team).club, stored(team).tags) == ("Los Tigres", "Norte", ["women"])


def test_a_page_that_back_brings_up_can_change_a_value_again_and_change_it_back(desk, team):
    page = open_team(desk, team)
    for club in "Sur", "Norte", "Sur", "":
        assert page.send(desk, "save", club=club).status_code == 302
        assert stored(team).club == club


def test_a_page_that_says_nothing_of_what_it_saw_stores_all_that_it_sends(desk, team):
    change_team(team.tournament_id, team.pk, TeamEntry(club="Norte"), builders.director())
    desk.post(f"/desk/cup/teams/{team.pk}/", {"save": "", "name": "Sur", "players": "Ana Gil\nLuis Peña"})
    assert (stored(team).club, names(team)) == ("", ["Ana Gil", "Luis Peña"])


def test_what_is_kept_of_a_sending_cannot_be_matched_with_a_name(desk, team):
    """Two pages that send the same leave nothing in common, so no digest can be tried against a list of names."""
    for page in open_team(desk, team), open_team(desk, team):
        page.send(desk, "save", players="Ana Gil\nLuis Peña")
    one, other = Sending.objects.all()
    assert "Ana" not in str(list(Sending.objects.values()))
    assert one.values != other.values
    assert one.saved["players"] != other.saved["players"]


@pytest.mark.parametrize("press", ["save_result", "clear_result"])
def test_a_score_that_was_corrected_meanwhile_is_neither_replaced_nor_removed(desk, press):
    game = scenes.scored()["game"]
    page = form_with(desk.get(f"/desk/cup/games/{game.pk}/"), press)
    builders.result(game, 200, 145)
    assert "200; T2: 145" in page.send(desk, press).text
    game.refresh_from_db()
    assert game.score == (200, 145)


def test_a_hand_that_took_the_place_of_the_one_shown_is_not_undone(desk):
    game = scenes.under_way()["game"]
    page = form_with(desk.get(f"/desk/cup/games/{game.pk}/hands/2/"), "undo")
    form_with(desk.get(f"/desk/cup/games/{game.pk}/hands/2/"), "undo").send(desk, "undo")
    builders.hand(game, "home", 44)
    assert page.send(desk, "undo").status_code == 200
    assert game.hands.current().count() == 2
