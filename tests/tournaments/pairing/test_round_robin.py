from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest

from common.refusals import Conflict, Refusal
from tests.tournaments.pairing.rounds import at_random, can_finish, met, teams_in, written
from tournaments.pairing import (
    group_for_late_team,
    leaves_unequal_matches,
    round_robin_length,
    round_robin_round,
    snake_groups,
)


def field(size):
    return list(range(1, size + 1))


def play_out(groups, history=(), cycles=1):
    history = list(history)
    while len(history) < round_robin_length(groups, cycles=cycles):
        history.append(round_robin_round(groups, history, cycles=cycles))
    return history


def matches(history):
    return [(pairing.home, pairing.away) for pairings in history for pairing in pairings if pairing.away is not None]


def all_meet(teams, history, times=1):
    return all(met(history)[frozenset(both)] == times for both in combinations(teams, 2))


def test_six_teams_follow_the_berger_table():
    table = ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    assert play_out([field(6)]) == [written(line) for line in table]


@pytest.mark.parametrize("size", range(2, 18))
def test_all_meet_once_and_share_home_and_away(size):
    history = play_out([field(size)])
    assert len(history) == (size if size % 2 else size - 1)
    assert all(teams_in(pairings) == field(size) for pairings in history)
    assert all_meet(field(size), history)
    at_home = Counter(home for home, _ in matches(history))
    assert {at_home[team] for team in field(size)} <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize("size", range(2, 10))
def test_in_a_double_round_robin_each_team_hosts_each_other_once(size):
    assert sorted(matches(play_out([field(size)], cycles=2))) == list(permutations(field(size), 2))


def test_the_return_match_swaps_the_sides_that_the_director_chose():
    history = play_out([field(4)], [written("4-1 2-3")], cycles=2)
    assert history[3] == written("1-4 3-2")


def test_there_is_no_round_after_the_last():
    with pytest.raises(Conflict, match="Every round"):
        round_robin_round([field(4)], play_out([field(4)]))


@pytest.mark.parametrize(("teams", "code"), [([], "too_few_teams"), ([1], "too_few_teams"), ([1, 2, 1], "team_twice")])
def test_a_field_that_cannot_be_paired_is_refused(teams, code):
    with pytest.raises(Refusal) as refusal:
        round_robin_round([teams], [])
    assert refusal.value.code == code


def test_seeds_are_dealt_into_groups_there_and_back():
    assert snake_groups(field(10), 3, {}) == ((1, 6, 7), (2, 5, 8), (3, 4, 9, 10))


def test_teams_whose_group_is_chosen_stay_in_it():
    assert snake_groups(field(6), 2, {1: 1, 2: 1, 6: 1}) == ((3, 4, 5), (1, 2, 6))


def test_a_smaller_group_finishes_early_and_gets_no_extra_byes():
    groups = [[1, 4, 5, 8, 9], [2, 3, 6, 7]]
    history = play_out(groups)
    assert [len(teams_in(pairings)) for pairings in history] == [9, 9, 9, 5, 5]
    assert len(matches(history)) == 10 + 6
    assert all(all_meet(group, history) for group in groups)


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", range(2, 8))
def test_the_warning_of_unequal_matches_agrees_with_a_count(size, cycles):
    history = play_out([field(size)], cycles=cycles)
    for rounds in range(1, len(history) + 1):
        played = Counter(team for match in matches(history[:rounds]) for team in match)
        unequal = len({played[team] for team in field(size)}) > 1
        assert leaves_unequal_matches([field(size)], rounds, cycles=cycles) is unequal


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", [3, 5, 9])
def test_a_late_team_takes_the_bye_and_changes_no_other_match(size, cycles):
    planned = play_out([field(size)], cycles=cycles)
    for joins in range(len(planned)):
        history = play_out([[*field(size), 99]], planned[:joins], cycles)
        assert [match for match in matches(history) if 99 not in match] == matches(planned)
        assert all(teams_in(pairings) == [*field(size), 99] for pairings in history[joins:])


def test_a_late_team_joins_the_smallest_group_with_a_bye():
    assert group_for_late_team([[1, 2], [3, 4, 5, 6, 7], [8, 9, 10]]) == 2
    with pytest.raises(Conflict, match="only in the place of a bye"):
        group_for_late_team([field(4)])


def test_rounds_of_the_schedule_may_be_played_in_another_order():
    assert round_robin_round([field(6)], [written("2-6 3-1 4-5")]) == written("1-6 2-5 3-4")


@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_rounds_made_by_hand_are_finished_whenever_brute_force_can(size):
    for seed in range(30):
        chance, history = Random(seed), []
        length = round_robin_length([field(size)])
        for _ in range(chance.randrange(1, length - 2)):
            history.append(at_random(field(size), history, chance))
        possible = can_finish(field(size), met(history), length - len(history))
        history = play_out([field(size)], history)
        assert all_meet(field(size), history) is possible
        assert max(Counter(map(frozenset, matches(history))).values()) == 1
        assert all(teams_in(pairings) == field(size) for pairings in history)


@pytest.mark.parametrize(("size", "cycles"), [(12, 1), (15, 1), (24, 1), (7, 2), (12, 2)])
def test_a_schedule_begun_in_another_order_of_teams_is_finished(size, cycles):
    other = play_out([Random(size).sample(field(size), size)], cycles=cycles)
    for imported in (1, len(other) // 2, len(other) - 2):
        history = play_out([field(size)], other[:imported], cycles)
        assert all_meet(field(size), history, cycles)
        assert len(set(matches(history))) == len(matches(history))


@pytest.mark.parametrize("seed", [0, 1])
def test_the_last_rounds_of_a_large_imported_schedule_are_found(seed):
    other = play_out([Random(seed).sample(field(31), 31)])
    assert all_meet(field(31), play_out([field(31)], other[:28]))


def test_a_dead_end_made_by_hand_still_plays_what_it_can():
    # What is left is two triangles, 1 2 3 and 4 5 6: a round has room for one match of each.
    history = play_out([field(6)], map(written, ["1-4 2-5 3-6", "1-5 2-6 3-4", "1-6 2-4 3-5"]))
    assert len(set(map(frozenset, matches(history)))) == 9 + 4
    assert all(teams_in(pairings) == field(6) for pairings in history)


def test_a_late_team_joins_a_schedule_that_was_made_by_hand():
    history = play_out([field(6)], [written("1-2 3-4 5")])
    assert all_meet(field(5), history)
    assert frozenset((5, 6)) not in met(history)
    assert all(teams_in(pairings) == field(6) for pairings in history[1:])


@pytest.mark.parametrize("size", range(2, 21))
def test_in_a_double_round_robin_no_team_is_at_home_or_away_three_times_running(size):
    played = matches(play_out([field(size)], cycles=2))
    for team in field(size):
        sides = "".join("HA"[both.index(team)] for both in played if team in both)
        assert "HHH" not in sides
        assert "AAA" not in sides


def test_a_double_round_robin_begun_in_the_plain_order_keeps_it():
    first = [replace(pairing, why={"code": "schedule", "round": 1}) for pairing in written("1-4 2-3")]
    table = ["1-4 2-3", "4-3 1-2", "2-4 3-1", "4-1 3-2", "3-4 2-1", "4-2 1-3"]
    assert play_out([field(4)], [tuple(first)], cycles=2) == [written(line) for line in table]
    assert play_out([field(4)], cycles=2) == [written(table[index]) for index in (0, 2, 1, 3, 4, 5)]
