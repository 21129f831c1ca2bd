import pytest

from scoring.ranking import GameState
from tests.scoring.ranking.builders import bye, column, game, match, results, rows_by_team, waiting, walkover
from tournaments.choices import Bye, MatchBy

FIGURES = ("points", "points_against", "games_won", "effectiveness", "match_points")


def figures(event, team):
    values = rows_by_team(event)[team].values
    return tuple(values[name] for name in FIGURES)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"bye": Bye.REST}, (0, 0, 0, 0, 0)),
        ({"bye": Bye.WIN}, (2700, 0, 9, 1350, 2)),
        ({"bye": Bye.WIN, "walkover_score": (150, 50), "pairs_per_team": 2, "rotations": 1}, (300, 100, 2, 300, 2)),
        ({"bye": Bye.WIN, "walkover_score": (400, 0), "cap": True}, (2700, 0, 9, 1350, 2)),
        ({"bye": Bye.WIN, "match_by": MatchBy.GAMES, "stop_when_decided": True}, (1500, 0, 5, 750, 2)),
        ({"bye": Bye.DRAW}, (1350, 0, 0, 0, 1)),
        ({"bye": Bye.DRAW, "walkover_score": (75, 25)}, (333, 0, 0, 0, 1)),
    ],
)
def test_a_bye_in_a_round_to_300_gives_what_its_setting_says(settings, expected):
    assert figures(results(3, match(1, 1, 2, (300, 10), target=300), bye(1, 3, target=300), **settings), 3) == expected


def test_a_rest_is_no_match_played():
    row = rows_by_team(results(3, match(1, 1, 2, (200, 10)), bye(1, 3)))[3]
    assert (row.played, row.byes) == (0, 1)


def test_an_average_bye_is_the_fields_mean_until_the_team_has_played():
    event = results(3, match(1, 1, 2, (205, 100), (210, 50), (20, 200)), bye(1, 3), bye=Bye.AVERAGE)
    assert figures(event, 3) == (392, 392, 1, 0, 2)


def test_an_average_bye_follows_the_teams_later_matches_rounded_down_and_without_walkovers():
    event = results(
        3,
        *(bye(1, 3), match(1, 1, 2, (200, 0))),
        match(2, 3, 1, (201, 150)),
        match(3, 3, 2, (20, 203)),
        match(4, 3, 1, (75, 200)),
        match(5, 3, 2, walkover("away")),
        bye=Bye.AVERAGE,
    )
    # Played: 296 for, 553 against, 1 game, effectiveness 50 - 180 - 125. The walkover: 200, 0, 1, 100.
    assert figures(event, 3) == (296 + 200 + 98, 553 + 184, 1 + 1 + 0, -255 + 100 - 85, 6)


def test_a_mean_below_zero_is_rounded_down_too():
    event = results(3, match(1, 1, 2, (199, 200)), match(2, 1, 3, (100, 100)), bye(3, 1), bye=Bye.AVERAGE)
    assert column(event, "effectiveness")[1] == -1 - 1


@pytest.mark.parametrize(
    ("others", "match_points"),
    [
        ([waiting(), waiting()], 0),
        ([game(90, 40, GameState.PLAYING), game(200, 40, GameState.PENDING)], 0),
        ([walkover("away"), waiting()], 0),
        ([game(200, 40), waiting()], 2),
        ([walkover("away"), walkover("both")], 2),
    ],
)
def test_a_bye_counts_once_a_match_of_its_round_is_played_out_or_none_is_left(others, match_points):
    event = results(5, match(1, 1, 2, others[0]), match(1, 3, 4, others[1]), bye(1, 5), bye=Bye.WIN)
    assert column(event, "match_points")[5] == match_points
