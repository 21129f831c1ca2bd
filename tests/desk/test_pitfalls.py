"""Faults of pairing and standings that tournament programs are known for, tried on the whole site."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from common.refusals import Conflict
from desk.rounds import pairing_up
from desk.teams.entering import add_team
from gameplay.models import Game
from scoring.scoreboard import scoreboard_of
from scoring.standings import standings_on
from tests.builders import (
    DIRECTOR,
    api_as,
    director,
    games_of,
    hand,
    next_round,
    play_round,
    result,
    table_of,
    team_entry,
    tournament,
)
from tests.desk.events import CUP, PAIRS, call, games_at_home, publish, round_written, score
from tournaments.actors import Actor, ActorKind
from tournaments.models import Match

pytestmark = pytest.mark.django_db


def swiss(teams, rounds, **settings):
    return tournament(teams, system="swiss", rounds=rounds, **PAIRS, **settings)


@pytest.mark.parametrize(("teams", "seed"), [(9, 1), (8, 1), (8, 2)])
def test_seven_swiss_rounds_of_eight_or_nine_teams_have_no_rematch_and_no_second_bye(teams, seed):
    cup = swiss(teams, 7, seed=seed)
    for _round in range(7):
        play_round(next_round(cup))
    meetings = [frozenset(both) for both in Match.objects.values_list("home", "away")]
    assert len(set(meetings)) == len(meetings) == 7 * ((teams + 1) // 2)


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_make_one_round():
    cup = swiss(12, 3)
    tabs, together = [api_as(DIRECTOR), api_as(DIRECTOR)], Barrier(2)

    def press(tab):
        together.wait()
        try:
            return tab.post(f"{CUP}rounds/", {"number": 1}, format="json")
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(press, tabs)
    assert (sorted([one.status_code, other.status_code]), one.json()) == ([200, 201], other.json())
    assert (cup.round_set.count(), Game.objects.count()) == (1, 6)


@pytest.mark.django_db(transaction=True)
def test_a_large_field_is_paired_before_the_lock_and_checked_again_under_it(monkeypatch):
    cup = swiss(6, 3)
    monkeypatch.setattr("gameplay.event_size.FEW_TEAMS", 4)
    pair = pairing_up.NextRound.pair

    def pair_while_a_team_enters(basis):
        assert not connection.in_atomic_block
        if cup.teams.count() == 6:
            add_team(cup.pk, team_entry("Late"), director())
        return pair(basis)

    monkeypatch.setattr(pairing_up.NextRound, "pair", pair_while_a_team_enters)
    with pytest.raises(Conflict, match="changed while the round was being paired"):
        next_round(cup)
    assert next_round(cup).matches.count() == 4


def test_the_next_swiss_round_is_refused_while_a_table_plays_and_the_table_is_named(api):
    cup = swiss(6, 3)
    first, second, third = games_of(next_round(cup))
    result(first, 200, 0)
    result(third, 200, 0)
    hand(second, "home", 30)
    refusal = "Round 1 is not finished: table 2 has a game to play or to confirm."
    assert publish(api, cup, 2, expect=409)["detail"] == publish(api, cup, 2, "1-2", expect=409)["detail"] == refusal
    assert publish(api, cup, 3, expect=409)["code"] == "skipped"


def test_a_team_that_enters_after_round_two_is_paired_from_round_three_and_gets_nothing_for_the_others(api):
    cup = swiss(5, 4)
    for _round in range(2):
        play_round(next_round(cup))
    late = call(api, "post", "teams/", {"name": "Late"}, 201)["id"]
    assert any(late in (match["home"], match["away"]) and match["games"] for match in publish(api, cup, 3)["matches"])
    assert [table_of(cup)["Late"][name] for name in ("points", "games_won", "match_points")] == [0, 0, 0]


def test_a_result_that_awaits_confirmation_is_outside_the_standings_and_holds_up_a_swiss(api):
    cup = swiss(2, 2, confirmation="desk")
    result(games_of(next_round(cup))[0], 200, 50, by=Actor(ActorKind.TABLE, 1))
    cup.refresh_from_db()
    rows = standings_on(scoreboard_of(cup))
    assert [(each.row.values["points"], each.row.games_pending) for each in rows] == [(0, 1), (0, 1)]
    assert publish(api, cup, 2, expect=409)["code"] == "unfinished"


def test_three_teams_that_beat_each_other_are_parted_by_the_next_criterion_and_it_is_named(api):
    cup = tournament(3, ranking=["match_points", "head_to_head", "points"], **PAIRS)
    for number, (home, away, conceded) in enumerate([(1, 2, 10), (2, 3, 90), (3, 1, 50)], 1):
        publish(api, cup, number, f"{home}-{away}")
        score(cup, number, home, (200, conceded))
    cup.refresh_from_db()
    assert [(each.team.name, each.row.rank, each.row.parted_by) for each in standings_on(scoreboard_of(cup))] == [
        ("T3", 1, None),
        ("T1", 2, "points"),
        ("T2", 3, "points"),
    ]


def test_when_neither_side_turns_up_both_lose(api):
    cup = swiss(2, 1, match_points=[3, 2, 1])
    call(api, "put", f"matches/{publish(api, cup, 1)['matches'][0]['id']}/absent/", {"absent": "both"})
    assert [(row["points"], row["match_points"]) for row in table_of(cup).values()] == [(0, 1), (0, 1)]


def test_a_hand_of_round_one_corrected_in_round_four_moves_the_totals_and_no_pairing(api):
    cup = swiss(6, 5, ranking=["match_points", "buchholz"], options={"target": 50})
    publish(api, cup, 1, "1-2 3-4 5-6")
    game = games_at_home(cup, 1, 1)[0]
    hand(game, "home", 50)
    for number, text in enumerate(["1-3 2-5 4-6", "1-4 2-6 3-5", None], 2):
        play_round(cup.round_set.last())
        publish(api, cup, number, text)
    paired = [round_written(cup, number) for number in (1, 2, 3, 4)]
    # T1 has 6 match points, T2 and T3 4, T4 and T5 2; T5 has met T6, T2 and T3.
    assert (table_of(cup)["T1"]["match_points"], table_of(cup)["T5"]["buchholz"]) == (6, 8)
    told = {"end": "domino", "winner": "away", "points": 50, "reason": "Wrong column"}
    assert api.put(f"/api/v1/games/{game.pk}/hands/1/", told, format="json").status_code == 200
    assert (table_of(cup)["T1"]["match_points"], table_of(cup)["T5"]["buchholz"]) == (4, 10)
    assert [round_written(cup, number) for number in (1, 2, 3, 4)] == paired
