from scoring.ranking import GameState, Settings, best_pairs, pair_ranking, pair_standings, player_standings, pollonas
from tests.scoring.ranking.builders import game, match, results, walkover

TO_NIL = game(0, 215, home_players=(11, 12), away_players=(21, 22))
EVENT = results(
    2,
    match(1, 1, 2, TO_NIL, game(200, 150, home_pair=2, away_pair=2, home_players=(13, 14))),
    match(
        2,
        2,
        1,
        game(100, 205, away_pair=2, home_players=(21, 23), away_players=(12, 11)),
        game(90, 200, home_pair=2, away_players=(13, 14)),
        game(0, 200, GameState.PENDING, rotation=2, home_players=(21, 23), away_players=(13, 14)),
    ),
)


def test_a_pair_is_its_two_players_or_else_its_number():
    assert [
        (row.rank, row.team, set(row.players), row.played, row.values["points"]) for row in pair_standings(EVENT)
    ] == [
        (1, 1, {13, 14}, 2, 400),
        (2, 2, set(), 2, 240),
        (3, 2, {21, 22}, 1, 215),
        (4, 1, {11, 12}, 2, 205),
        (5, 2, {21, 23}, 1, 100),
    ]


def test_a_player_keeps_their_games_with_every_partner_and_partners_share_a_rank():
    assert [(row.rank, *row.players, row.values["points"]) for row in player_standings(EVENT)] == [
        (1, 13, 400),
        (1, 14, 400),
        (3, 21, 315),
        (4, 22, 215),
        (5, 11, 205),
        (5, 12, 205),
        (7, 23, 100),
    ]


def test_pairs_are_filtered_by_team_and_players_by_player():
    assert [(row.rank, row.values["points"]) for row in pair_standings(EVENT, among=[2])] == [
        (1, 240),
        (2, 215),
        (3, 100),
    ]
    assert [(row.rank, *row.players) for row in player_standings(EVENT, among=[23, 12])] == [(1, 12), (2, 23)]


def test_the_best_pair_is_the_first_so_far():
    assert [row.players for row in best_pairs(EVENT)] == [(13, 14)]
    assert [(row.players, row.pollonas) for row in best_pairs(EVENT, after_round=1)] == [((21, 22), 1)]
    assert best_pairs(results(2)) == []


def test_pairs_rank_by_the_criteria_that_games_alone_can_give():
    league = Settings(ranking=["match_points", "game_difference", "buchholz", "points"])
    assert pair_ranking(league) == ["game_difference", "points", "games_won", "difference"]


def test_a_pair_that_concedes_fewer_ranks_higher_on_points_against():
    event = results(2, match(1, 1, 2, (50, 200)), ranking=["points_against"])
    assert [row.team for row in pair_standings(event)] == [2, 1]


def test_a_pollona_names_its_game_and_its_winners():
    (only,) = pollonas(EVENT)
    assert (only.round, only.game, only.points) == (1, TO_NIL.id, 215)
    assert (only.team, only.players, only.opponent) == (2, (21, 22), 1)


def test_a_walkover_a_scoreless_draw_and_a_deciding_game_are_no_pollonas():
    assert pollonas(results(2, match(1, 1, 2, walkover("away"), (0, 0), game(200, 0, deciding=True)))) == []
