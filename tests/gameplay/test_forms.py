"""Entering hands and scores on the desk's page."""

import json
import re

import pytest

from tests import builders
from tests.paths import CASES


def post_hand(desk, game, path="", meant=None, **fields):
    typed = {f"hand-{name}": value for name, value in ({"key": "k", "number": 1, "end": "domino"} | fields).items()}
    answer = desk.post(f"/desk/cup/games/{game.pk}/{path}", typed | {"save_hand": "", "meant": meant or ""})
    game.refresh_from_db()
    return answer


def question_in(answer):
    return re.search(r'name="meant" value="([^"]*)"', answer.text)[1]


def test_a_new_hand_starts_with_no_winner_and_no_record(desk):
    page = desk.get(f"/desk/cup/games/{builders.first_game().pk}/").text

    assert re.findall(r'name="hand-(\w+)" value="(\w*)"[^>]* checked', page) == [("end", "domino")]
    assert re.search(r'name="hand-record"[^>]*>\s*</textarea>', page)


def test_a_rare_hand_is_asked_about_once(desk):
    game = builders.first_game()
    asked = post_hand(desk, game, winner="home", pips_home=3, pips_away=90)
    assert "A hand of 93 points is rare" in asked.text
    assert game.score == (0, 0)

    post_hand(desk, game, winner="home", pips_home=3, pips_away=99, meant=question_in(asked))
    assert game.score == (0, 0)
    post_hand(desk, game, winner="home", pips_home=3, pips_away=90, meant=question_in(asked))
    assert game.score == (93, 0)


def test_a_form_sent_twice_stores_one_hand(desk):
    game = builders.first_game()
    answers = [post_hand(desk, game, winner="away", points=25).status_code for _ in range(2)]

    assert (answers, game.score) == ([302, 302], (0, 25))


def test_a_refusal_names_its_cause_and_keeps_what_was_typed(desk):
    game = builders.first_game()
    page = post_hand(desk, game, end="block", pips_home=17, pips_away=20).text

    assert "even" in page
    assert re.search(r'name="hand-pips_home" value="17"', page)


@pytest.mark.parametrize(
    ("rules", "asked"),
    [
        ("internacional", set()),
        ("patio", {"pips_0", "last", "capicua_home", "pass_around_home"}),
        ("cubano", {"pips_0"}),
        ("ponce", {"forced_pass_home"}),
        ("quinientos", {"capicua_home", "chuchazo_home"}),
    ],
)
def test_the_form_asks_for_just_what_the_rules_need(desk, rules, asked):
    page = desk.get(f"/desk/cup/games/{builders.first_game(rules=rules).pk}/").text
    extras = {"pips_0", "last", "opener", "capicua_home", "chuchazo_home", "pass_around_home", "forced_pass_home"}

    assert set(re.findall(r'name="hand-(\w+)"', page)) & extras == asked


def test_a_patio_block_goes_by_the_blocker_and_the_next_seat(desk):
    game = builders.first_game(rules="patio")
    post_hand(desk, game, end="block", pips_0=5, pips_1=11, pips_2=6, pips_3=4, last=2, pass_around_home=1)

    assert game.score == (25, 26)


def test_a_record_can_be_pasted(desk):
    record = json.loads((CASES / "hands.jsonl").read_text("utf-8").splitlines()[0])
    game = builders.first_game(rules=record["rules"])
    post_hand(desk, game, record=json.dumps(record))

    assert list(game.score) == record["expect"]["score"]


def test_the_correction_form_starts_from_what_was_entered(desk):
    game = builders.first_game(rules="quinientos")
    post_hand(desk, game, winner="away", pips_home=21, pips_away=4, chuchazo_away=1)
    page = desk.get(f"/desk/cup/games/{game.pk}/hands/1/").text

    assert 'name="hand-pips_home" value="21"' in page
    assert 'name="hand-chuchazo_away" value="1"' in page


def test_a_final_score_far_past_the_target_is_asked_about(desk):
    game = builders.first_game()
    asked = desk.post(f"/desk/cup/games/{game.pk}/", {"result-home": 2100, "result-away": 90, "save_result": ""})

    assert "far past the target" in asked.text
    assert not game.final_scores.exists()
