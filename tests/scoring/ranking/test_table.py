import pytest

from common.refusals import Refusal
from scoring.ranking import CRITERIA, Adjustment, GameState, Team, group_standings, ranks_by_round, standings
from tests.scoring.ranking.builders import column, game, match, ranks, results, rows_by_team, waiting, walkover

TWO_ROUNDS = (
    *(match(1, 1, 2, (200, 150)), match(1, 3, 4, (210, 100))),
    *(match(2, 1, 3, (200, 20)), match(2, 4, 2, (205, 60))),
)


def test_a_result_that_awaits_confirmation_is_outside_the_standings_and_shown_as_pending():
    row = rows_by_team(results(2, match(1, 1, 2, (200, 80), game(215, 40, GameState.PENDING))))[1]
    assert (row.values["points"], row.games_won, row.played, row.values["match_points"]) == (200, 1, 0, 0)
    assert (row.live_points, row.games_pending, row.games_playing) == (215, 1, 0)


def test_when_neither_side_turns_up_both_lose():
    for row in standings(results(2, match(1, 1, 2, walkover("both")), match_points=(3, 2, 1))):
        assert (row.won, row.drawn, row.lost, row.games_lost) == (0, 0, 1, 1)
        assert (row.values["points"], row.values["match_points"], row.values["effectiveness"]) == (0, 1, -100)


def test_a_team_left_out_of_a_round_gets_nothing_not_even_a_losers_match_points():
    row = rows_by_team(results(3, match(1, 1, 2, (200, 0)), match_points=(3, 2, 1)))[3]
    assert (row.played, set(row.values.values())) == (0, {0})


def test_rows_that_look_level_name_the_criterion_that_parted_them():
    rows = standings(results(4, match(1, 1, 2, (200, 150)), match(1, 3, 4, (200, 100))))
    assert [(row.team, row.parted_by) for row in rows] == [(3, None), (1, "difference"), (2, "points"), (4, "points")]


def test_a_corrected_first_round_moves_totals_and_tie_breaks():
    before = results(4, *TWO_ROUNDS)
    after = results(4, match(1, 1, 2, (150, 200)), *TWO_ROUNDS[1:])
    assert (column(before, "points")[2], column(after, "points")[2]) == (210, 260)
    assert (column(before, "buchholz")[3], column(after, "buchholz")[3]) == (6, 4)


def test_level_teams_share_a_rank_in_the_order_given():
    teams = [Team(number) for number in (4, 3, 2, 1)]
    rows = standings(results(teams, *TWO_ROUNDS, ranking=["match_points"]))
    assert ranks(rows) == [(1, 1), (2, 4), (2, 3), (4, 2)]
    assert [row.parted_by for row in rows] == [None, "match_points", None, "match_points"]


def test_fewer_points_against_rank_higher():
    assert [row.team for row in standings(results(4, *TWO_ROUNDS, ranking=["points_against"]))] == [1, 4, 3, 2]


def test_an_event_with_no_teams_has_no_rows_and_one_with_no_results_is_all_level():
    assert standings(results(0)) == []
    assert ranks(standings(results(2, ranking=list(CRITERIA)))) == [(1, 1), (1, 2)]


def test_an_unknown_criterion_is_refused_by_name():
    with pytest.raises(Refusal, match="luck"):
        standings(results(2, ranking=["points", "luck"]))


def test_an_adjustment_changes_the_account_from_its_round_on_but_no_result():
    event = results(4, *TWO_ROUNDS, adjustments=[Adjustment(team=1, round=2, points=-190, match_points=-1)])
    row = rows_by_team(event)[1]
    assert (row.values["points"], row.values["difference"], row.values["match_points"], row.won) == (210, 40, 3, 2)
    assert column(event, "points", after_round=1)[1] == 200


def test_standings_after_a_round_leave_out_the_later_ones():
    assert ranks(standings(results(4, *TWO_ROUNDS), after_round=1)) == [(1, 3), (2, 1), (3, 2), (4, 4)]


def test_ranks_by_round_stop_at_the_last_round_with_results():
    event = results(4, *TWO_ROUNDS, match(3, 1, 4, waiting()))
    assert ranks_by_round(event) == {1: {3: 1, 1: 2, 2: 3, 4: 4}, 2: {1: 1, 4: 2, 3: 3, 2: 4}}


def test_a_tag_is_numbered_again_and_its_rows_are_parted_from_their_new_neighbours():
    event = results(4, match(1, 1, 2, (200, 150)), match(1, 3, 4, (200, 100)))
    rows = standings(event, among={1, 4})
    assert [(row.rank, row.team, row.parted_by) for row in rows] == [(1, 1, None), (2, 4, "points")]
    assert standings(event, among=[]) == []


def test_head_to_head_in_a_group_looks_at_that_group_alone():
    teams = [Team(1, group=2), Team(2, group=2), Team(3, group=1), Team(4, group=1)]
    event = results(teams, match(1, 1, 2, (0, 200)), match(1, 3, 4, (200, 0)), ranking=["head_to_head"])
    tables = group_standings(event)
    assert [(group, ranks(rows)) for group, rows in tables.items()] == [(1, [(1, 3), (2, 4)]), (2, [(1, 2), (2, 1)])]
    assert ranks_by_round(event, in_groups=True) == {1: {3: 1, 4: 2, 2: 1, 1: 2}}
    assert {row.rank for row in standings(event)} == {1}
