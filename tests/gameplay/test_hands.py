import json

import pytest

from gameplay.models import Hand
from tests import builders
from tests.paths import CASES, PUBLISHED, needs_published
from tournaments.models import LogEntry

pytestmark = pytest.mark.django_db

RECORDS = [json.loads(line) for line in (CASES / "hands.jsonl").read_text("utf-8").splitlines()]


def send(api, game, number, key=None, **hand):
    body = {"key": key or f"key-{number}", "number": number, "end": "domino", "winner": "home", "pips": [10, 40]}
    return api.post(f"/api/v1/games/{game.pk}/hands/", body | hand)


def correct(api, game, number, **hand):
    return api.put(f"/api/v1/games/{game.pk}/hands/{number}/", {"end": "domino", "winner": "home"} | hand)


@pytest.mark.parametrize(("rules", "score"), [("internacional", [50, 0]), ("federacion", [50, 0]), ("latino", [40, 0])])
def test_a_hand_is_scored_under_the_tournaments_rules(api, rules, score):
    answer = send(api, builders.first_game(rules=rules), 1)

    assert answer.status_code == 201
    assert answer.json()["score"] == answer.json()["hands"][0]["score"] == score


@pytest.mark.parametrize(("target", "hands"), [(200, 4), (300, 6)])
def test_a_game_closes_itself_at_the_target(api, target, hands):
    game = builders.first_game(options={"target": target})
    finished = [send(api, game, number).json()["finished"] for number in range(1, hands + 1)]
    late = send(api, game, hands + 1)

    assert finished == [False] * (hands - 1) + [True]
    assert (late.status_code, late.json()["code"]) == (409, "game_over")
    assert game.hands.count() == hands


def test_a_rounds_own_target_holds_for_its_games(api):
    cup = builders.tournament(2)
    api.post("/api/v1/tournaments/cup/rounds/", {"number": 1, "target": 50})

    assert send(api, builders.games_of(cup.round_set.get())[0], 1).json()["finished"]


def test_both_scores_reach_the_accounts_when_the_game_is_finished():
    game = builders.first_game()
    for winner, points in ("home", 100), ("away", 35):
        builders.hand(game, winner, points)
    assert builders.table_of(game.tournament)["T1"]["points"] == 0

    builders.hand(game, "home", 105)
    table = builders.table_of(game.tournament)
    assert (table["T1"]["points"], table["T2"]["points"], table["T1"]["games_won"]) == (205, 35, 1)


def test_the_same_key_again_stores_nothing_even_after_a_correction(api):
    game = builders.first_game()
    send(api, game, 1)
    assert send(api, game, 1).status_code == 200

    correct(api, game, 1, pips=[10, 20])
    again = send(api, game, 1)
    assert (again.status_code, again.json()["score"]) == (200, [30, 0])


@pytest.mark.parametrize(("number", "code"), [(1, "number_taken"), (3, "number_skipped")])
def test_a_number_that_is_taken_or_skips_one_is_a_conflict(api, number, code):
    game = builders.first_game()
    send(api, game, 1)
    answer = send(api, game, number, key="another")

    assert (answer.status_code, answer.json()["code"]) == (409, code)
    assert game.hands.count() == 1


@pytest.mark.parametrize(
    ("hand", "field"),
    [
        ({"pips": [0, 113]}, "pips"),
        ({"pips": [5, 0]}, "pips"),
        ({"pips": [60, 70]}, "pips"),
        ({"pips": [-1, 20]}, "pips"),
        ({"pips": [1, 2, 3]}, "pips"),
        ({"pips": None}, "pips"),
        ({"end": "block", "pips": [10, 21]}, "pips"),
        ({"end": "block", "pips": [60, 68]}, "pips"),
        ({"end": "block", "pips": [30, 10]}, "winner"),
        ({"winner": None}, "winner"),
        ({"end": "draw"}, "end"),
        ({"bonuses": [{"kind": "capicua", "side": "home"}]}, "bonuses"),
    ],
)
def test_an_impossible_hand_is_refused_by_its_field_and_changes_nothing(api, hand, field):
    game = builders.first_game()
    logged = LogEntry.objects.count()
    answer = send(api, game, 1, **hand)

    assert answer.status_code == 400
    assert field in answer.json()
    assert (Hand.objects.count(), LogEntry.objects.count()) == (0, logged)


def test_a_level_block_scores_nothing_and_takes_its_number(api):
    game = builders.first_game()
    answer = send(api, game, 1, end="block", winner=None, pips=[14, 14]).json()

    assert (answer["hands"][0]["winner"], answer["score"]) == (None, [0, 0])
    assert send(api, game, 2).status_code == 201


@pytest.mark.parametrize("record", [r for r in RECORDS if "score" in r["expect"] and "first_pass_paid" not in r][::3])
def test_a_record_is_scored_under_the_games_rules_and_number_and_comes_back(api, record):
    game = builders.first_game(rules=record["rules"], options=record.get("options", {}), pairs_per_team=1)
    number = record.get("number", 1)
    for earlier in range(1, number):
        assert send(api, game, earlier, end="block", winner=None, pips=None, points=0).status_code == 201
    body = {"key": "k", "number": number, "record": record | {"rules": "latino", "number": 9}}
    hand = api.post(f"/api/v1/games/{game.pk}/hands/", body).json()["hands"][-1]

    assert hand["score"] == record["expect"]["score"]
    assert (hand["record"]["plays"], hand["record"]["number"]) == (record["plays"], number)


@needs_published
def test_the_published_hand_scores_the_same_in_a_tournament(api):
    record = json.loads((PUBLISHED / "hand.jsonl").read_text().splitlines()[0])
    answer = api.post(f"/api/v1/games/{builders.first_game().pk}/hands/", {"key": "k", "number": 1, "record": record})

    assert answer.json()["score"] == record["expect"]["score"]


def test_a_correction_keeps_the_old_version_and_is_logged(api):
    game = builders.first_game()
    send(api, game, 1)

    assert correct(api, game, 1, winner="away", pips=[12, 4], reason="Wrong side").json()["score"] == [0, 16]
    assert [(hand.home_points, bool(hand.replaced_at)) for hand in game.hands.all()] == [(50, True), (0, False)]
    entry = LogEntry.objects.first()
    assert (entry.actor, entry.reason) == (str(builders.director()), "Wrong side")
    assert (entry.before["score"], entry.after["score"]) == ([50, 0], [0, 16])


def test_a_finished_game_is_corrected_only_with_a_reason_and_may_open_again(api):
    game = builders.first_game()
    for number in range(1, 5):
        send(api, game, number)

    assert "reason" in correct(api, game, 2, pips=[0, 5]).json()
    answer = correct(api, game, 2, pips=[0, 5], reason="Misread").json()
    assert (answer["score"], answer["finished"]) == ([155, 0], False)
    assert builders.table_of(game.tournament)["T1"]["points"] == 0


def test_hands_after_an_earlier_end_are_kept_but_not_counted(api):
    game = builders.first_game()
    for winner, points in ("home", 100), ("home", 10), ("away", 30):
        builders.hand(game, winner, points)

    answer = correct(api, game, 2, points=100).json()
    assert (answer["score"], answer["finished"], len(answer["hands"])) == ([200, 0], True, 2)
    assert correct(api, game, 2, points=10, reason="It was right").json()["score"] == [110, 30]


def test_only_the_last_hand_can_be_undone(api):
    game = builders.first_game()
    send(api, game, 1)
    send(api, game, 2)

    assert api.delete(f"/api/v1/games/{game.pk}/hands/1/").status_code == 409
    assert api.delete(f"/api/v1/games/{game.pk}/hands/2/").json()["score"] == [50, 0]
    assert send(api, game, 2, key="anew", pips=[0, 7]).json()["score"] == [57, 0]


def test_a_game_has_at_most_two_hundred_hands(api):
    game = builders.first_game()
    level = {"entry": {"end": "block", "pips": [9, 9]}, "end": "block", "home_points": 0, "away_points": 0}
    Hand.objects.bulk_create(Hand(game=game, number=number, **level) for number in range(1, 201))
    answer = send(api, game, 201)

    assert answer.status_code == 400
    assert "200" in answer.json()["detail"]


@pytest.mark.parametrize(("after_time", "finished"), [(0, [True]), (1, [False, True])])
def test_when_time_is_up_the_hand_is_played_out_and_then_as_many_as_set(api, after_time, finished):
    game = builders.first_game(time_limit=40, hands_after_time=after_time)

    assert [send(api, game, n, time_up=n == 1).json()["finished"] for n in range(1, len(finished) + 1)] == finished


@pytest.mark.parametrize(("level_at_time", "finished"), [("extra_hand", False), ("draw", True)])
def test_level_at_time_means_another_hand_or_a_draw(api, level_at_time, finished):
    game = builders.first_game(time_limit=40, level_at_time=level_at_time)
    send(api, game, 1)
    answer = send(api, game, 2, winner="away", pips=[40, 10], time_up=True).json()

    assert (answer["finished"], answer["winner"]) == (finished, None)


def test_the_one_hand_after_time_is_the_last_though_it_too_says_that_time_is_up(api):
    game = builders.first_game(time_limit=40, hands_after_time=1)

    assert [send(api, game, number, time_up=True).json()["finished"] for number in (1, 2)] == [False, True]
