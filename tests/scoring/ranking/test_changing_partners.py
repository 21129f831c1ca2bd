"""The standings of individuals. The figures are worked out by hand from the scores given here."""

from dataclasses import replace

import pytest

from scoring.ranking import CRITERIA, Team, pollonas, standings, why_rank, workings
from tests.scoring.ranking.builders import bye, column, match, ranks, results


def table(round, home, away, *games):
    return replace(match(round, home[0], away[0], *games), home_partner=home[1], away_partner=away[1])


def event(players, *matches, **settings):
    return results(players, *matches, **{"entrants_per_side": 2, "pairs_per_team": 1, "rotations": 1} | settings)


TWO_ROUNDS = (
    table(1, (1, 3), (2, 4), (230, 150)),
    table(1, (5, 7), (6, 8), (90, 200)),
    table(2, (1, 6), (3, 8), (200, 120)),
    table(2, (2, 5), (4, 7), (205, 0)),
)
# Of players 1 to 8.
FIGURES = {
    "points": [430, 355, 350, 150, 295, 400, 90, 320],
    "points_against": [270, 230, 350, 435, 200, 210, 405, 290],
    "difference": [160, 125, 0, -285, 95, 190, -315, 30],
    "games_won": [2, 1, 1, 0, 1, 2, 0, 1],
    "game_difference": [2, 0, 0, -2, 0, 2, -2, 0],
    "matches_won": [2, 1, 1, 0, 1, 2, 0, 1],
    "match_points": [4, 2, 2, 0, 2, 4, 0, 2],
    "effectiveness": [130, 150, -30, -250, 90, 190, -310, 30],
    "buchholz": [6, 6, 10, 10, 6, 6, 10, 10],
    "buchholz_cut1": [4, 6, 8, 6, 6, 4, 6, 8],
    "sonneborn_berger": [12, 0, 4, 0, 0, 12, 0, 4],
}


@pytest.mark.parametrize("name", [name for name, criterion in CRITERIA.items() if not criterion.among_level])
def test_each_player_has_their_pairs_score_and_both_opponents(name):
    assert column(event(8, *TWO_ROUNDS, ranking=[name]), name) == dict(enumerate(FIGURES[name], 1))


def test_head_to_head_counts_a_meeting_with_each_opponent_who_is_level():
    # Everybody partners everybody. Player 1 wins all three games, and the others are level on one each.
    games = (
        table(1, (1, 2), (3, 4), (200, 10)),
        table(2, (1, 3), (2, 4), (200, 50)),
        table(3, (1, 4), (2, 3), (200, 90)),
    )
    played = event(4, *games, ranking=["games_won", "head_to_head", "head_to_head_points"])

    assert column(played, "head_to_head") == {1: 0, 2: 4, 3: 4, 4: 4}
    # 200 against each of two rivals, and the two games lost against one rival each.
    assert column(played, "head_to_head_points") == {1: 0, 2: 540, 3: 500, 4: 460}
    terms = why_rank(played, 2, 3).parted_by.above.terms
    assert [(term.round, term.opponents, term.value) for term in terms] == [
        (1, (3,), 200),
        (1, (4,), 200),
        (2, (3,), 50),
        (3, (4,), 90),
    ]


def test_partners_have_not_met():
    played = event(4, TWO_ROUNDS[0], ranking=["games_won", "head_to_head"])

    assert ranks(standings(played)) == [(1, 1), (1, 3), (3, 2), (3, 4)]
    assert not why_rank(played, 1, 3).level_on[1].applies


@pytest.mark.parametrize(
    ("worth", "figures"),
    [("win", (200, 1, 100, 2)), ("draw", (100, 0, 0, 1)), ("rest", (0, 0, 0, 0)), ("average", (190, 0, 0, 2))],
)
def test_each_of_three_who_rest_gets_what_a_bye_gives(worth, figures):
    rows = standings(event(7, TWO_ROUNDS[0], bye(1, 5), bye(1, 6), bye(1, 7), bye=worth), among=[5, 6, 7])

    names = "points", "games_won", "effectiveness", "match_points"
    assert [tuple(row.values[name] for name in names) for row in rows] == [figures] * 3


def test_a_rest_stands_for_two_opponents_as_good_as_the_player():
    played = event(5, TWO_ROUNDS[0], bye(1, 5), bye="win", ranking=["buchholz"])

    assert column(played, "buchholz") == {1: 0, 2: 4, 3: 0, 4: 4, 5: 4}


def test_annulling_a_partner_takes_the_match_from_all_four():
    players = [Team(number, annulled=number == 7, has_left=number == 7) for number in range(1, 9)]
    played = event(players, *TWO_ROUNDS)

    assert column(played, "points") == {1: 430, 2: 150, 3: 350, 4: 150, 5: 0, 6: 200, 7: 0, 8: 120}
    assert [(term.source, term.opponents) for term in workings(played, 8)["points"].terms] == [
        ("annulled", (5, 7)),
        ("match", (1, 6)),
    ]


def test_a_pollona_with_a_disqualified_partner_is_no_record():
    players = [Team(number, disqualified=number == 5) for number in range(1, 9)]

    assert [won.points for won in pollonas(event(8, *TWO_ROUNDS))] == [205]
    assert pollonas(event(players, *TWO_ROUNDS)) == []
