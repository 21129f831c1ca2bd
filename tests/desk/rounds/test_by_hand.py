"""Rounds that a script pairs in its own way. In `play_round`, the team that entered first always wins."""

import pytest

from desk.rounds.next_round import number_due
from files.archive import import_archive, write_archive
from scoring.champions import is_played_out
from tests.builders import individual_event, next_round, play_round, table_of, tournament
from tests.desk.events import DESK, PAIRS, call, ids, places, publish

pytestmark = pytest.mark.django_db


def play(api, cup, *rounds):
    for number, matches in enumerate(rounds, 1):
        publish(api, cup, number, matches)
        play_round(cup.round_set.get(number=number))


def points(cup):
    return {name: row["points"] for name, row in table_of(cup).items()}


def test_a_round_robin_goes_on_by_hand_while_matches_are_owed(api, desk):
    cup = tournament(4, **PAIRS)
    play(api, cup, "1-2", "3-4", "1-3 2-4", "1-4")
    assert publish(api, cup, 5, expect=409)["code"] == "no_rounds_left"
    assert publish(api, cup, 5, "2-1", expect=409)["code"] == "no_rounds_left"
    assert publish(api, cup, 6, "2-3", expect=409)["code"] == "skipped"
    publish(api, cup, 5, "2-3")
    assert not is_played_out(cup)
    call(api, "post", "rounds/5/take-back/", expect=204)
    assert desk.get(DESK, follow=True).status_code == 200
    publish(api, cup, 5, "3-2")
    play_round(cup.round_set.get(number=5))
    assert is_played_out(cup)
    assert points(cup) == {"T1": 600, "T2": 500, "T3": 400, "T4": 300}
    assert points(import_archive(write_archive(cup.pk).encode(), slug="copy")) == points(cup)


def test_a_round_robin_takes_any_matches_by_hand_up_to_its_rounds(api):
    cup = tournament(2, rounds=3, **PAIRS)
    play(api, cup, "1-2", "2-1", "1-2")
    assert publish(api, cup, 4, "2-1", expect=409)["code"] == "no_rounds_left"
    assert points(cup) == {"T1": 600, "T2": 300}


@pytest.mark.parametrize(
    ("teams", "first", "finalist"), [(6, "1-2 3-4 5-6", "T3"), (5, "1-2 3-4 5-bye", "T3"), (5, "1-5 2-4", "T2")]
)
def test_a_knockout_paired_with_fewer_byes_still_ends_in_a_final(api, teams, first, finalist):
    cup = tournament(teams, system="knockout", third_place=True, **PAIRS)
    play(api, cup, first)
    while number_due(cup):
        play_round(next_round(cup))
    assert is_played_out(cup)
    assert places(cup)[:2] == [(1, "T1"), (2, finalist)]
    assert len(places(cup)) == teams


def test_a_round_sent_again_with_another_target_is_a_conflict(api):
    tournament(2, **PAIRS)
    call(api, "post", "rounds/", {"number": 1, "target": 100}, 201)
    call(api, "post", "rounds/", {"number": 1, "target": 100}, 200)
    assert "target" in call(api, "post", "rounds/", {"number": 1, "target": 150}, 409)


def test_a_team_can_be_sent_back_whole_but_not_with_another_status_or_group(api):
    address = f"teams/{ids(tournament(2, **PAIRS))[1]}/"
    call(api, "patch", address, call(api, "get", address))
    assert "status" in call(api, "patch", address, {"status": "withdrawn"}, 400)
    assert "group" in call(api, "post", "teams/", {"name": "Sur", "group": 2}, 400)


def test_a_name_that_cannot_be_seen_is_empty(api):
    tournament(0)
    assert call(api, "post", "teams/", {"name": "\u200b \ufeff"}, 400)["name"] == ["A name cannot be empty."]


def test_a_player_who_is_left_out_is_named_in_the_answer_and_on_the_rounds_page(api, desk):
    known = ids(individual_event(6))
    matches = [[[known[1], known[3]], [known[2], known[4]]], [known[5], None]]
    [warning] = call(api, "post", "rounds/", {"number": 1, "matches": matches}, 201)["warnings"]
    assert warning.startswith("P6 ")
    assert warning in desk.get(DESK, follow=True).text

    # One who was marked absent has a notice already.
    call(api, "put", f"rounds/1/absent/{known[5]}/", {})
    assert warning in desk.get(DESK, follow=True).text
