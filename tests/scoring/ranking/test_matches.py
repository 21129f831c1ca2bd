import pytest

from domino import Side
from scoring.ranking import GameState, Settings, match_outcome
from tests.scoring.ranking.builders import bye, game, match, waiting, walkover
from tournaments.choices import Bye, MatchBy

TWO_NARROW_WINS_AND_A_ROUT = ((200, 190), (205, 180), (0, 230))


def outcome(*games, **settings):
    return match_outcome(match(1, 1, 2, *games), Settings(**settings))


def test_the_larger_account_wins_with_the_losers_points_in_it():
    result = outcome(*TWO_NARROW_WINS_AND_A_ROUT)
    assert (result.score, result.games_won) == ((405, 600), (2, 1))
    assert (result.finished, result.winner, result.match_points) == (True, Side.AWAY, (0, 2))


def test_a_match_by_games_goes_to_more_games():
    result = outcome(*TWO_NARROW_WINS_AND_A_ROUT, match_by=MatchBy.GAMES, match_points=(3, 1, 0))
    assert (result.winner, result.match_points) == (Side.HOME, (3, 0))


def test_the_cap_can_turn_a_win_into_a_draw():
    games = (260, 100), (100, 201)
    assert outcome(*games).winner == Side.HOME
    capped = outcome(*games, cap=True)
    assert (capped.score, capped.winner, capped.drawn, capped.match_points) == ((300, 300), None, True, (1, 1))


def test_a_game_drawn_on_time_is_won_by_nobody():
    result = outcome((120, 120), (90, 80), match_by=MatchBy.GAMES)
    assert (result.games_won, result.home.games_drawn, result.winner) == ((1, 0), 1, Side.HOME)


def test_unofficial_games_show_in_the_running_totals_alone():
    result = outcome((200, 50), game(30, 215, GameState.PENDING), game(40, 10, GameState.PLAYING), waiting(), cap=True)
    assert (result.score, result.running, result.games_won) == ((200, 50), (270, 260), (1, 0))
    assert (result.finished, result.winner, result.match_points) == (False, None, (0, 0))
    assert (result.games_pending, result.games_playing) == (1, 1)


def test_a_match_with_no_games_yet_is_unfinished():
    assert not outcome().finished


@pytest.mark.parametrize("match_by", MatchBy)
def test_a_team_absent_from_every_game_loses_even_if_a_walkover_scores_nothing(match_by):
    result = outcome(walkover("home", (0, 0)), walkover("both"), match_by=match_by)
    assert (result.winner, result.walkover, result.match_points) == (Side.AWAY, True, (0, 2))


def test_one_game_played_makes_a_match_no_walkover():
    result = outcome(walkover("home"), (210, 0))
    assert (result.walkover, result.winner) == (False, Side.HOME)


def test_teams_that_each_missed_one_game_of_two_draw():
    assert outcome(walkover("home"), walkover("away")).match_points == (1, 1)


def test_a_deciding_game_is_no_part_of_the_match():
    result = outcome((200, 100), (100, 200), game(200, 0, deciding=True))
    assert (result.score, result.drawn) == ((300, 300), True)


def test_a_bye_is_finished():
    result = match_outcome(bye(1, 1), Settings(bye=Bye.WIN))
    assert (result.finished, result.winner, result.score) == (True, Side.HOME, (1800, 0))
