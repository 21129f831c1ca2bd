from itertools import combinations

import pytest

from desk.rounds.integrity import broken_rounds
from desk.teams.entering import add_team
from desk.teams.withdrawals import withdraw_team
from gameplay.models import Game
from tests import builders
from tournaments.models import Match

pytestmark = pytest.mark.django_db

PAIR = "/api/v1/tournaments/cup/rounds/1/pair/"


def with_a_late_team(teams=5, **settings):
    cup = builders.tournament(teams, **settings)
    first = builders.next_round(cup)
    builders.hand(builders.games_of(first)[0], "home", 30)
    late = add_team(cup.pk, builders.team_entry("Late"), builders.director())
    return cup, first.matches.filter(away=None).first().home, late


def seating(match):
    return match["first_table"], match["sitting"], len(match["games"])


@pytest.mark.parametrize("settings", [{"system": "swiss", "rounds": 3}, {}])
def test_a_late_team_meets_the_resting_one_and_no_other_table_changes(api, settings):
    cup, resting, late = with_a_late_team(**settings)
    before = list(Game.objects.order_by("pk").values())

    first, again = (api.post(PAIR, {"teams": [resting.pk, late.pk]}) for _twice in range(2))

    assert (first.status_code, again.status_code) == (200, 200)
    assert first.json() == again.json()
    *_others, added = first.json()["matches"]
    assert (added["home"], added["away"], seating(added)) == (resting.pk, late.pk, (7, 1, 9))
    assert list(Game.objects.order_by("pk").values())[:18] == before
    assert not Match.objects.filter(away=None).exists()
    assert list(broken_rounds(cup)) == []
    assert Game.objects.last().seat_1.team == late


def test_the_round_robin_then_ends_with_all_having_met(api):
    cup, resting, late = with_a_late_team()
    api.post(PAIR, {"teams": [late.pk, resting.pk]})
    assert api.post("/api/v1/tournaments/cup/schedule/").status_code == 200

    met = sorted(tuple(sorted(match.team_ids)) for match in Match.objects.all())
    assert met == list(combinations(cup.teams.values_list("pk", flat=True), 2))


def test_in_a_full_hall_the_match_waits_for_another_sitting(api):
    _cup, resting, late = with_a_late_team(tables=6)
    assert seating(api.post(PAIR, {"teams": [resting.pk, late.pk]}).json()["matches"][-1]) == (1, 2, 9)


def test_a_pinned_team_is_at_home_at_its_table(api):
    cup, resting, late = with_a_late_team()
    cup.teams.filter(pk=late.pk).update(pinned_table=11)
    added = api.post(PAIR, {"teams": [resting.pk, late.pk]}).json()["matches"][-1]
    assert (added["home"], added["first_table"]) == (late.pk, 10)


def test_what_would_spoil_the_round_is_refused(api):
    cup, resting, late = with_a_late_team(system="swiss", rounds=3)
    playing = Match.objects.exclude(away=None).first().home

    def refusal(*teams):
        answer = api.post(PAIR, {"teams": [team.pk for team in teams]})
        return answer.status_code, answer.json().get("code")

    assert refusal(playing, late) == (409, "has_match")
    assert refusal(late, late)[0] == 400
    gone = add_team(cup.pk, builders.team_entry("Gone"), builders.director())
    withdraw_team(cup.pk, gone.pk, builders.director())
    assert refusal(gone, late) == (409, "left")
    builders.play_round(cup.round_set.get())
    builders.next_round(cup)
    assert refusal(resting, late) == (409, "round_closed")


def test_the_round_s_page_offers_it_once_a_team_has_come(desk):
    cup = builders.tournament(5, system="swiss", rounds=3)
    resting = builders.next_round(cup).matches.get(away=None).home
    assert "Seat them" not in desk.get("/desk/cup/rounds/1/").text
    late = add_team(cup.pk, builders.team_entry("Late"), builders.director())
    assert f"{resting.name} and Late have no opponent" in desk.get("/desk/cup/rounds/1/").text

    page = desk.post("/desk/cup/rounds/1/pair/", {"one": resting.pk, "other": late.pk}, follow=True).text

    assert "The match is seated" in page
    assert "Seat them" not in page
