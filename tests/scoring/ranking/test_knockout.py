import pytest

from scoring.ranking import GameState, Settings, TieVerdict, tie_outcome
from tests.scoring.ranking.builders import bye, game, match, waiting, walkover
from tournaments.choices import MatchBy

LEVEL = ((200, 100), (100, 200))


def verdict(*legs, **settings):
    outcome = tie_outcome(legs, Settings(**{"legs": len(legs)} | settings))
    return outcome.verdict, outcome.winner, outcome.loser


def test_the_winner_of_a_single_leg_goes_through_even_with_fewer_games():
    assert verdict(match(1, 1, 2, (200, 190), (200, 190), (0, 200))) == (TieVerdict.MATCHES, 2, 1)


def test_a_match_level_on_points_goes_to_games_won():
    assert verdict(match(1, 1, 2, (200, 150), (200, 150), (100, 200))) == (TieVerdict.GAMES_WON, 1, 2)


def test_a_match_level_on_games_goes_to_points():
    assert verdict(match(1, 1, 2, (200, 150), (20, 200)), match_by=MatchBy.GAMES) == (TieVerdict.POINTS, 2, 1)


def test_one_leg_each_goes_to_games_before_points():
    legs = match(1, 1, 2, (200, 190), (200, 190)), match(2, 2, 1, (200, 0), (190, 200))
    assert verdict(*legs) == (TieVerdict.GAMES_WON, 1, 2)
    totals = tie_outcome(legs, Settings(legs=2)).totals
    assert (totals[1].points, totals[2].points) == (600, 770)


def test_a_tie_waits_for_its_second_leg():
    first = match(1, 1, 2, (200, 0))
    assert verdict(first, legs=2) == verdict(first, match(2, 2, 1, waiting())) == (TieVerdict.UNFINISHED, None, None)


@pytest.mark.parametrize(
    ("deciding", "expected"),
    [
        ([], (TieVerdict.NEEDS_DECIDING_GAME, None, None)),
        ([game(200, 90, GameState.PENDING, deciding=True)], (TieVerdict.UNFINISHED, None, None)),
        ([game(200, 90, deciding=True)], (TieVerdict.DECIDING_GAME, 2, 1)),
        ([walkover("home", deciding=True)], (TieVerdict.DECIDING_GAME, 1, 2)),
        ([game(90, 90, deciding=True)], (TieVerdict.NEEDS_DECIDING_GAME, None, None)),
    ],
)
def test_a_tie_level_on_everything_goes_to_a_deciding_game(deciding, expected):
    assert verdict(match(1, 1, 2, *LEVEL), match(2, 2, 1, *LEVEL, *deciding)) == expected


def test_a_deciding_game_counts_for_nothing_once_a_correction_parts_the_teams():
    assert verdict(match(1, 1, 2, (200, 99), (100, 200), game(0, 200, deciding=True))) == (TieVerdict.MATCHES, 1, 2)


def test_nobody_goes_through_when_nobody_came():
    assert verdict(match(1, 1, 2, walkover("both"))) == (TieVerdict.BOTH_ABSENT, None, None)


def test_teams_that_came_to_one_leg_of_two_are_not_both_out():
    legs = match(1, 1, 2, *LEVEL), match(2, 2, 1, walkover("both"))
    assert verdict(*legs) == (TieVerdict.NEEDS_DECIDING_GAME, None, None)


def test_a_bye_goes_through_without_a_second_leg():
    assert verdict(bye(1, 5), legs=2) == (TieVerdict.BYE, 5, None)


@pytest.mark.parametrize("legs", [[], [match(1, 1, 2), match(2, 1, 3)]])
def test_a_tie_is_between_the_same_two_teams(legs):
    with pytest.raises(ValueError, match="same two teams"):
        tie_outcome(legs, Settings())
