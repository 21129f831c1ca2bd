"""Walkovers and byes give nobody more than is due, and the desk warns before a choice hurts."""

import pytest

from desk.rounds.integrity import broken_rounds
from desk.rounds.match_changes import mark_absent
from desk.rounds.publishing import publish_round, publish_schedule, take_back_round
from desk.teams.withdrawals import return_team, withdraw_team
from tests import builders
from tests.files.events import import_sheets
from tests.paths import CASES
from tournaments.choices import Absent
from tournaments.pairing import Pairing, explain

pytestmark = pytest.mark.django_db

CUP = "/api/v1/tournaments/cup/"


def pairs(teams, **settings):
    cup = builders.tournament(teams, pairs_per_team=1, **settings)
    return cup, list(cup.teams.values_list("pk", flat=True))


def points(cup, name):
    return builders.table_of(cup)[name]["points"]


def test_in_a_round_robin_a_walkover_is_a_match_against_that_opponent():
    ranking = ["match_points", "sonneborn_berger", "difference"]
    cup, _ids = pairs(4, time_limit=60, level_at_time="draw", walkover_score=[200, 100], ranking=ranking)
    for team, name in zip(cup.teams.all(), "ABCD", strict=True):
        cup.teams.filter(pk=team.pk).update(name=name, name_key=name.lower())
    import_sheets(cup, (CASES / "leagues/walkover-sonneborn.csv").read_text())

    table = builders.table_of(cup)
    assert list(table) == ["B", "A", "C", "D"]
    assert [table[name]["sonneborn_berger"] for name in "AB"] == [9, 9]


def test_the_winner_of_a_walkover_gets_the_bye_after_the_others():
    cup, (one, two, three, four, five) = pairs(5, system="swiss", rounds=3, walkover_score=[1, 0], bye="win")
    by_hand = [Pairing(one, two), Pairing(three, four), Pairing(five, None)]
    first, _new = publish_round(cup.pk, 1, builders.director(), by_hand)
    mark_absent(cup.pk, first.matches.get(home=three).pk, Absent.AWAY, builders.director())
    builders.play_round(first)
    withdraw_team(cup.pk, four, builders.director())
    withdraw_team(cup.pk, five, builders.director())

    bye = builders.next_round(cup).matches.get(away=None)

    # T3 is last with its one point, but has had a win without play.
    assert list(builders.table_of(cup))[:3] == ["T1", "T2", "T3"]
    assert bye.home_id == two
    assert "neither a bye nor a match won by walkover" in explain(bye.why)


def test_a_team_that_leaves_before_its_bye_counts_gets_nothing_until_it_returns():
    cup, _ids = pairs(5, system="swiss", rounds=3, bye="win")
    first = builders.next_round(cup)
    resting = first.matches.get(away=None).home

    withdraw_team(cup.pk, resting.pk, builders.director())
    builders.play_round(first)
    assert points(cup, resting.name) == 0
    assert list(broken_rounds(cup)) == []

    for _twice in range(2):
        return_team(cup.pk, resting.pk, builders.director(), from_round=1)
        assert points(cup, resting.name) == 200


def test_in_a_league_it_keeps_the_bye_that_it_has_had_and_loses_the_one_ahead():
    cup, ids = pairs(3, system="double_round_robin", bye="win")
    publish_schedule(cup.pk, builders.director())
    builders.play_round(cup.round_set.get(number=1))

    withdraw_team(cup.pk, ids[0], builders.director())
    for round in cup.round_set.all():
        builders.play_round(round)

    assert points(cup, "T1") == 200


def test_a_round_that_was_paired_again_owes_no_bye():
    cup, _ids = pairs(5, system="swiss", rounds=3, bye="win")
    resting = builders.next_round(cup).matches.get(away=None).home
    withdraw_team(cup.pk, resting.pk, builders.director())
    take_back_round(cup.pk, 1, builders.director())
    cup.round_set.all().delete()
    builders.play_round(builders.next_round(cup))

    return_team(cup.pk, resting.pk, builders.director(), from_round=1)

    assert points(cup, resting.name) == 0


def test_a_playoff_s_draft_names_a_team_that_never_played(api):
    cup, ids = pairs(4, playoff=4)
    publish_schedule(cup.pk, builders.director())
    for round in cup.round_set.all():
        match = next(match for match in round.matches.all() if ids[3] in match.team_ids)
        mark_absent(cup.pk, match.pk, Absent.HOME if match.home_id == ids[3] else Absent.AWAY, builders.director())
        builders.play_round(round)

    assert api.put(CUP + "rounds/4/draft/", {}).json()["warnings"] == [
        "T4 is in the playoff without having played a game."
    ]


@pytest.mark.parametrize(("teams", "rounds", "first_rematch"), [(4, 3, None), (4, 4, 4), (5, 5, None), (5, 7, 6)])
def test_a_swiss_with_more_rounds_than_opponents_is_warned_of(api, desk, teams, rounds, first_rematch):
    pairs(teams, system="swiss", rounds=rounds)
    page = desk.get("/desk/cup/").text
    warnings = api.put(CUP + "rounds/1/draft/", {}).json()["warnings"]

    assert ("more rounds than opponents" in page) == bool(warnings) == bool(first_rematch)
    assert all(f"from round {first_rematch} on" in warning for warning in warnings)


def test_a_team_entered_with_no_round_left_is_warned_of(api, desk):
    cup, _ids = pairs(4, system="swiss", rounds=2)
    builders.play_round(builders.next_round(cup))
    assert api.post(CUP + "teams/", {"name": "In time"}).json()["warnings"] == []
    builders.next_round(cup)

    late = api.post(CUP + "teams/", {"name": "Late"}).json()
    page = desk.post("/desk/cup/teams/", {"name": "Later", "players": "Ana\nEva"}, follow=True).text

    assert "so Late has no match" in late["warnings"][0]
    assert "so Later has no match" in page
    assert api.patch(f"{CUP}teams/{late['id']}/", late).status_code == 200
