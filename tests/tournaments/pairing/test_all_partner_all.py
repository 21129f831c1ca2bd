"""A round robin of individuals, checked by counting."""

from collections import Counter
from itertools import combinations

import pytest

from common.refusals import Refusal
from tests.tournaments.pairing.tables import opponents, partners, rest_gap, resting_in, tables_in, written
from tournaments.pairing.individual.all_partner_all import round_robin_tables, rounds_owed
from tournaments.pairing.individual.whist import is_whist, pairs_left_out, rounds_of_new_partners, schedule

WHIST = {4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25}


def finished(players, history=()):
    history = list(history)
    while rounds_owed(players, history):
        history.append(round_robin_tables(players, history, seed=1))
        assert sorted(player for match in history[-1] for player in match.teams) == sorted(players)
        assert len(resting_in(history[-1])) == len(players) % 4
    return history


@pytest.mark.parametrize("size", range(4, 71))
def test_at_every_size_the_schedule_has_no_partner_twice_and_no_room_for_another_round(size):
    rounds = [[(*home, *away) for home, away in tables] for tables in schedule(size)]
    games = Counter(dict.fromkeys(range(size), 0))
    for tables in rounds:
        seated = [player for four in tables for player in four]
        assert len(set(seated)) == len(seated) == size // 4 * 4
        games.update(seated)
        assert len(games) == size
        assert max(games.values()) - min(games.values()) <= 1
    tables = [four for tables in rounds for four in tables]
    everybody = [frozenset(two) for two in combinations(range(size), 2)]
    had, opposed = partners(tables), opponents(tables)
    assert set(had.values()) == {1}
    left_out = 1 if size == 7 else [0, 0, 1, 3][size % 4]
    assert len(everybody) - len(had) == left_out == pairs_left_out(size)
    assert len(rounds) == rounds_of_new_partners(size)
    times = {opposed[two] for two in everybody}
    assert (times == {2}) == (size in WHIST) == is_whist(size)
    assert times <= ({1, 2, 3} if size <= 25 else {0, 1, 2, 3, 4})


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (5, 5), (6, 7), (7, 10), (8, 7), (11, 13), (14, 15), (15, 17)])
def test_the_rounds_follow_the_schedule_to_its_end(size, rounds):
    players = list(range(100 + size, 100, -1))
    history = finished(players)
    assert [round[0].why for round in history] == [{"code": "table_schedule", "round": n + 1} for n in range(rounds)]
    assert [rounds_owed(players, history[:played]) for played in range(rounds)] == list(range(rounds, 0, -1))
    assert set(partners(tables_in(*history)).values()) == {1}
    with pytest.raises(Refusal) as refused:
        round_robin_tables(players, history)
    assert refused.value.code == "no_rounds_left"


def test_the_schedules_rounds_may_be_played_in_any_order():
    whole = finished(range(8))
    assert finished(range(8), [whole[4]]) == [whole[4], *whole[:4], *whole[5:]]


def test_after_a_round_made_by_hand_everybody_still_partners_everybody():
    history = finished(range(1, 9), [written("1+2-3+4 5+6-7+8")])
    assert history[1][0].why == {"code": "table_owed"}
    assert list(partners(tables_in(*history)).values()) == [1] * 28


@pytest.mark.parametrize(
    ("before", "after"), [(5, 4), (8, 7), (9, 8), (10, 9), (13, 12), (5, 6), (7, 8), (8, 9), (12, 13)]
)
def test_after_a_withdrawal_or_a_late_entry_it_goes_on_with_new_partners_until_less_than_two_rounds_are_owed(
    before, after
):
    history = finished(range(after), finished(range(before))[:1])
    had = partners(tables_in(*history))
    assert set(had.values()) == {1}
    assert sum(frozenset(two) not in had for two in combinations(range(after), 2)) < 2 * (after // 4 * 2)
    assert rest_gap(range(after), history) <= 1


def test_it_ends_when_the_pairs_still_owed_cannot_sit_in_one_round():
    # Only 1 and 2, and 1 and 3, have not been partners.
    history = [written("1+4-2+3"), written("2+4-8+9"), written("3+4-8+9")]
    assert rounds_owed([1, 2, 3, 4], history) == 0


@pytest.mark.parametrize(("size", "code"), [(3, "too_few_teams"), (101, "limit")])
def test_too_few_or_too_many_are_refused(size, code):
    with pytest.raises(Refusal) as refused:
        round_robin_tables(range(size), [])
    assert refused.value.code == code
