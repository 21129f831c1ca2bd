from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from common.refusals import Refusal
from tests.tournaments.pairing.rounds import teams_in, written
from tournaments.pairing import Pairing, games_of_match, seat_round


def round_of(matches):
    return [Pairing(2 * match + 1, 2 * match + 2) for match in range(matches)]


def places(seated):
    return [(match.sitting, match.first_table) for match in seated]


def test_away_pairs_move_up_one_table_after_each_game():
    games = games_of_match(3, 3, first_table=4)
    assert [game.away_pair for game in games] == [1, 2, 3, 3, 1, 2, 2, 3, 1]
    assert [game.rotation for game in games] == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert [(game.home_pair, game.table) for game in games] == [(1, 4), (2, 5), (3, 6)] * 3


@pytest.mark.parametrize("pairs", range(1, 7))
def test_every_pair_meets_every_opposing_pair_once_in_a_full_turn(pairs):
    meetings = [(game.home_pair, game.away_pair) for game in games_of_match(pairs, 2 * pairs)]
    assert sorted(meetings[: pairs**2]) == list(product(range(1, pairs + 1), repeat=2))
    assert meetings[pairs**2 :] == meetings[: pairs**2]


def test_matches_take_runs_of_tables_and_a_bye_takes_none():
    assert places(seat_round(written("1-2 5 3-4"), 3)) == [(1, 1), (None, None), (1, 4)]


def test_eight_matches_with_tables_for_six_are_played_in_two_sittings():
    seated = seat_round(round_of(8), 3, tables=18)
    assert places(seated) == [(1, 1), (1, 4), (1, 7), (1, 10), (1, 13), (1, 16), (2, 1), (2, 4)]


def test_a_hall_too_small_for_one_match_is_refused():
    with pytest.raises(Refusal, match="needs 3 tables, but the number of tables is set to 2"):
        seat_round(round_of(1), 3, tables=2)


def test_a_pinned_team_plays_at_home_at_its_table():
    seated = seat_round(round_of(3), 3, pins={6: 2})
    assert places(seated) == [(1, 4), (1, 7), (1, 1)]
    assert seated[2].pairing == Pairing(6, 5)


def test_neighbouring_pins_shift_their_runs_apart():
    assert places(seat_round(round_of(3), 3, pins={1: 4, 3: 5})) == [(1, 2), (1, 5), (1, 8)]


def test_a_pin_at_the_last_table_stays_inside_the_hall():
    assert places(seat_round(round_of(3), 3, tables=10, pins={1: 10})) == [(1, 8), (1, 1), (1, 4)]


def test_when_two_pinned_teams_meet_the_away_team_is_flagged():
    (match,) = seat_round(round_of(1), 3, pins={1: 7, 2: 1})
    assert (match.pairing, match.first_table, match.pin_broken) == (Pairing(1, 2), 7, True)


def test_pins_that_clash_take_turns_if_there_are_sittings_and_are_refused_if_not():
    assert places(seat_round(round_of(3), 3, tables=6, pins={1: 1, 3: 2})) == [(1, 1), (2, 1), (1, 4)]
    with pytest.raises(Refusal, match="pinned to table 2"):
        seat_round(round_of(3), 3, pins={1: 1, 3: 2})


@pytest.mark.parametrize("table", [0, 7])
def test_a_pin_outside_the_hall_is_refused(table):
    with pytest.raises(Refusal, match="no such table"):
        seat_round(round_of(2), 3, tables=6, pins={1: table})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(1, 12), st.integers(1, 6), st.none() | st.integers(6, 30), st.data())
def test_no_table_holds_two_games_at_once(matches, pairs, tables, data):
    pins = data.draw(st.dictionaries(st.integers(1, 2 * matches), st.integers(1, tables or 30), max_size=3))
    try:
        seated = seat_round(round_of(matches), pairs, tables=tables, pins=pins)
    except Refusal:
        hosts = [pins.get(match.home, pins.get(match.away)) for match in round_of(matches)]
        runs = [
            [range(first, first + pairs) for first in range(max(1, table - pairs + 1), table + 1)]
            for table in hosts
            if table
        ]
        for choice in product(*runs):
            used = [table for run in choice for table in run]
            assert len(set(used)) < len(used) or max(used) > (tables or 99)
        return
    used = [
        (match.sitting, game.rotation, game.table)
        for match in seated
        for game in games_of_match(pairs, 2, match.first_table)
    ]
    assert len(set(used)) == len(used) == matches * pairs * 2
    assert all(1 <= table <= (tables or table) for _, _, table in used)
    assert teams_in(match.pairing for match in seated) == list(range(1, 2 * matches + 1))
    for match in seated:
        assert 0 <= pins.get(match.pairing.home, match.first_table) - match.first_table < pairs
        assert match.pin_broken is (match.pairing.home in pins and match.pairing.away in pins)
