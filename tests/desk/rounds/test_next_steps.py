"""Each page of the desk offers what the director does next, and nothing that would lead astray."""

import re
from datetime import UTC, datetime

import pytest

from desk.rounds.publishing import change_round, draft_round
from desk.setup.finishing import finish_tournament
from gameplay.models import Receipt
from tests import builders
from tournaments.models import Round

pytestmark = pytest.mark.django_db
KEEPSAKES = ('href="/desk/cup/hall/diplomas/"', 'href="/desk/cup/files/tournament.xlsx"')


def page(desk, path):
    return desk.get(f"/desk/cup/{path}").text


def test_a_round_to_play_offers_its_score_sheets_and_its_own_floor(desk):
    builders.first_game(pairs_per_team=1)
    shown = page(desk, "rounds/1/")
    assert 'href="/desk/cup/hall/rounds/1/sheets/"' in shown
    assert 'href="/desk/cup/floor/?round=1"' in shown
    assert not any(link in shown for link in KEEPSAKES)


def test_one_button_stands_out_at_each_stage_of_a_round(desk):
    def primary():
        return re.findall(r'class="button primary"[^>]*>([^<]+)<', page(desk, "rounds/1/"))

    first, second = builders.games_of(builders.next_round(builders.tournament(4, pairs_per_team=1)))
    assert primary() == ["Print the seating"]
    builders.result(first, 200, 100)
    assert primary() == ["Type in paper sheets"]
    Receipt.objects.create(tournament=first.tournament, game_uuid=second.uuid, key="from a pad")
    assert primary() == ["Watch the floor"]
    builders.result(second, 200, 100)
    assert primary() == ["Publish round 2"]


def test_the_champion_comes_with_diplomas_and_the_workbook(desk):
    cup = builders.tournament(2, pairs_per_team=1)
    builders.play_round(builders.next_round(cup))
    assert all(link in page(desk, "rounds/1/") for link in KEEPSAKES)
    finish_tournament(cup.pk, builders.director())
    assert all(link in page(desk, "rounds/1/") for link in KEEPSAKES)
    assert "Type in paper sheets" not in page(desk, "rounds/1/")


@pytest.mark.parametrize(("system", "step"), [("round_robin", "Publish round 3"), ("swiss", "Round 2 is not finished")])
def test_only_the_latest_round_speaks_of_the_next(desk, system, step):
    cup = builders.tournament(4, pairs_per_team=1, system=system, rounds=3)
    builders.play_round(builders.next_round(cup))
    builders.next_round(cup)
    assert [step in page(desk, f"rounds/{number}/") for number in (1, 2)] == [False, True]


def test_the_draft_of_a_playoff_names_its_stage(desk):
    cup = builders.tournament(4, pairs_per_team=1, system="swiss", rounds=1, playoff=4, legs=2)
    for number, stage in enumerate(["", " · Semi-finals", " · Semi-finals", " · Final"], 1):
        draft_round(cup.pk, number, builders.director())
        assert f"Round {number} of 5{stage} <span" in page(desk, f"rounds/{number}/draft/")
        builders.play_round(builders.next_round(cup))


def test_a_substitution_benches_nobody_until_a_player_is_chosen(desk):
    team = builders.tournament(2, pairs_per_team=1).teams.first()
    leaving = desk.get(f"/desk/cup/teams/{team.pk}/").context["substitution"].fields["leaving"]
    assert (leaving.required, leaving.choices[0][0]) == (True, "")


@pytest.mark.parametrize("path", ["rounds/1/", "hall/rounds/1/seating/"])
def test_a_date_names_its_month_since_3_4_reads_in_two_ways(desk, path):
    cup = builders.first_game(pairs_per_team=1, time_zone="UTC").tournament
    change_round(cup.pk, 1, {"starts_at": datetime(2027, 4, 3, 19, 30, tzinfo=UTC)}, builders.director())
    assert "3 Apr 2027, 19:30" in page(desk, path)


def test_a_knockouts_desk_leads_to_the_bracket_since_no_table_decides_it(desk):
    builders.tournament(0, system="knockout")
    assert '<a href="/t/cup/bracket/">Bracket</a>' in page(desk, "teams/")
    assert desk.get("/t/cup/bracket/").status_code == 200


def swiss_with_late(teams, *late):
    cup = builders.tournament(teams, pairs_per_team=1, system="swiss", rounds=3)
    cup.teams.exclude(name__in=late).update(checked_in=True)
    return cup


@pytest.mark.parametrize(("late", "byes"), [(["T2"], 0), (["T2", "T5"], 1), (["T1", "T4", "T7"], 0)])
def test_one_button_drafts_a_swiss_without_the_teams_that_have_not_come(desk, late, byes):
    cup = swiss_with_late(7, *late)
    assert 'name="without_missing"' in page(desk, "")
    shown = desk.post("/desk/cup/rounds/1/draft/", {"without_missing": ""}, follow=True).text
    sides = [name for match in cup.round_set.get().matches.values_list("home__name", "away__name") for name in match]
    assert sorted(filter(None, sides)) == [f"T{number}" for number in range(1, 8) if f"T{number}" not in late]
    assert sides.count(None) == byes
    assert "not checked in" not in shown


def test_a_draft_offers_that_button_only_while_it_has_such_a_team(desk):
    swiss_with_late(5, "T5")
    for button, offered in ("draft", True), ("without_missing", False):
        shown = desk.post("/desk/cup/rounds/1/draft/", {button: ""}, follow=True).text
        assert ('name="without_missing"' in shown) is offered


def test_a_round_published_with_no_draft_says_what_the_draft_would_have(desk):
    swiss_with_late(5, "T5")
    desk.post("/desk/cup/rounds/1/draft/", {"without_missing": ""})
    assert "take the round back" not in desk.post("/desk/cup/rounds/1/publish/", follow=True).text
    builders.play_round(Round.objects.get())
    shown = desk.post("/desk/cup/rounds/2/publish/", follow=True).text
    assert "T5 has not checked in." in shown
    assert "This team has just entered, and would begin with a bye." in shown
    builders.play_round(Round.objects.get(number=2))
    assert "take the round back" not in desk.post("/desk/cup/rounds/3/publish/", follow=True).text


@pytest.mark.parametrize(("confirmation", "offered"), [("opponents", True), ("desk", False)])
def test_round_one_offers_the_links_that_the_losers_confirm_from(desk, confirmation, offered):
    builders.first_game(pairs_per_team=1, confirmation=confirmation)
    assert ('href="/desk/cup/hall/links/"' in page(desk, "rounds/1/")) is offered
