import pytest

from gameplay.models import FinalScore, Game
from tests import builders

pytestmark = pytest.mark.django_db


def put(api, game, **result):
    return api.put(f"/api/v1/games/{game.pk}/result/", result)


def test_a_final_score_sent_again_is_a_correction_and_both_are_kept(api):
    game = builders.first_game()
    assert put(api, game, score=[210, 90]).json()["finished"]
    put(api, game, score=[210, 90])
    answer = put(api, game, score=[90, 210])

    assert (answer.status_code, answer.json()["winner"]) == (200, "away")
    assert [final.score for final in game.final_scores.all()] == [[210, 90], [90, 210]]
    assert builders.table_of(game.tournament)["T2"]["points"] == 210


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ({"score": [199, 150]}, "target of 200"),
        ({"score": [205, 205]}, "level"),
        ({"score": [90, 90], "time_up": True}, "level"),
        ({"score": [200, -1]}, "greater than or equal to 0"),
        ({"score": [200]}, "2 elements"),
        ({"score": [200, 0], "absent": "away"}, "either"),
        ({}, "either"),
    ],
)
def test_a_final_score_that_cannot_be_is_refused_with_its_cause(api, result, cause):
    answer = put(api, builders.first_game(), **result)

    assert answer.status_code == 400
    assert cause in str(answer.json()["score"])
    assert not FinalScore.objects.exists()


def test_the_clock_can_end_a_game_below_the_target(api):
    assert put(api, builders.first_game(), score=[120, 150], time_up=True).json()["winner"] == "away"


@pytest.mark.parametrize(
    ("absent", "walkover_score", "score", "winner"),
    [("away", None, [200, 0], "home"), ("home", [150, 50], [50, 150], "away"), ("both", [150, 50], [0, 0], None)],
)
def test_a_walkover_scores_as_the_tournament_says(api, absent, walkover_score, score, winner):
    answer = put(api, builders.first_game(walkover_score=walkover_score), absent=absent).json()

    assert (answer["score"], answer["winner"], answer["finished"]) == (score, winner, True)


def test_a_walkover_and_the_cap_go_by_the_rounds_own_target(api):
    builders.tournament(2, pairs_per_team=1, rotations=2, cap=True, ranking=["points", "effectiveness"])
    api.post("/api/v1/tournaments/cup/rounds/", {"number": 1, "target": 100})
    played, missed = Game.objects.order_by("rotation")
    put(api, played, score=[130, 60])

    assert put(api, missed, absent="away").json()["score"] == [100, 0]
    row = builders.table_of(played.tournament)["T1"]
    assert (row["points"], row["effectiveness"]) == (100 + 100, (100 - 60) + 50)


def test_a_final_score_counts_in_place_of_the_hands_until_it_is_removed(api):
    game = builders.first_game()
    builders.hand(game, "home", 30)
    assert put(api, game, score=[100, 200]).json()["score"] == [100, 200]

    hand = {"key": "k", "number": 2, "end": "domino", "winner": "home", "points": 5}
    assert api.post(f"/api/v1/games/{game.pk}/hands/", hand).status_code == 409
    answer = api.delete(f"/api/v1/games/{game.pk}/result/").json()
    assert (answer["score"], answer["finished"]) == ([30, 0], False)


def test_a_best_of_three_needs_no_third_game_unless_a_correction_says_so(api):
    cup = builders.tournament(2, pairs_per_team=1, rotations=3, match_by="games", stop_when_decided=True)
    first, second, third = builders.games_of(builders.next_round(cup))
    put(api, first, score=[200, 10])
    put(api, second, score=[200, 20])
    assert builders.table_of(cup)["T1"]["match_points"] == 2
    assert put(api, third, score=[0, 200]).status_code == 409

    put(api, second, score=[20, 200])
    assert builders.table_of(cup)["T1"]["match_points"] == 0
    assert put(api, third, score=[0, 200]).status_code == 200
    assert builders.table_of(cup)["T2"]["match_points"] == 2
