from collections import Counter
from random import Random

import pytest

from domino import BOTS, PRESETS, Game, Side, halves, play_hand, replay, rules_for, winner_at
from tests.domino.hands import VARIANTS, every_variant, played, refused

HOME_GOES_OUT = {"end": "domino", "winner": "home", "pips": [4, 16]}
LEVEL = {"end": "block", "pips": [9, 9]}


def then(game, entry, **more):
    return game.after(game.score_entry({**entry, **more}))


@pytest.mark.parametrize(
    ("score", "winner"),
    [((99, 99), None), ((100, 0), Side.HOME), ((105, 120), Side.AWAY), ((110, 110), None)],
)
def test_the_higher_pair_at_the_target_wins(score, winner):
    assert winner_at(100, score) is winner


def test_a_finished_game_takes_no_more_hands():
    game = then(Game(PRESETS["latino"], score=(84, 0)), HOME_GOES_OUT)
    assert (game.score, game.winner, game.number) == ((100, 0), Side.HOME, 2)
    with refused("game_over"):
        then(game, HOME_GOES_OUT)
    with refused("game_over"):
        game.deal(Random(1))


def test_a_penalty_adds_points_but_no_hand():
    game = Game(PRESETS["latino"], score=(5, 70)).with_points(Side.AWAY, 20)
    assert (game.score, game.number, game.finished) == ((5, 90), 1, False)
    assert game.with_points(Side.AWAY, 20).winner is Side.AWAY


def test_only_the_first_forced_pass_of_a_game_pays_double():
    forced = [{"kind": "forced_pass", "side": "away"}]
    game = then(Game(PRESETS["ponce"]), HOME_GOES_OUT)
    game = then(game, HOME_GOES_OUT, bonuses=forced)
    assert game.score == (40, 20)
    assert then(game, HOME_GOES_OUT, bonuses=forced).score == (60, 30)


def test_the_lead_goes_round_once_one_opener_is_known():
    game = then(Game(PRESETS["federacion"]), HOME_GOES_OUT)
    assert game.next_opener == ()
    game = then(game, HOME_GOES_OUT, opener=2)
    assert game.next_opener == (3,)
    assert then(game, LEVEL).next_opener == (0,)


def test_after_a_level_block_the_same_pair_opens_whichever_of_them_did():
    assert then(then(Game(PRESETS["latino"]), HOME_GOES_OUT), LEVEL).next_opener == (0, 2)


def test_a_record_is_scored_under_the_games_rules_and_number():
    hand = next(hand for seed in range(9) if (hand := played(PRESETS["latino"], seed)).result.end == "domino")
    written = {**hand.record().to_json(), "rules": "poker", "number": 1, "options": {"early_hand": [9000]}}
    result = Game(PRESETS["quinientos"], number=3).score_entry({"record": written})
    assert (
        sum(result.score) - 100 * sum(bonus.kind != "early_hand" for bonus in result.bonuses) == sum(result.pips) + 50
    )
    with refused("impossible", "winner"):
        Game(PRESETS["latino"], number=2).score_entry({"record": written, "winner": result.winner.other})


@pytest.mark.parametrize("variant", ["latino", "nine by the six"])
def test_the_double_six_opens_the_first_hand(variant):
    assert {Game(VARIANTS[variant]).deal(Random(seed)).legal for seed in range(50)} == {("6-6",)}


def test_a_draw_favours_no_seat_and_frees_the_opening():
    hands = [Game(PRESETS["internacional"]).deal(Random(seed)) for seed in range(800)]
    assert {len(hand.legal) for hand in hands} == {7}
    assert all(160 < Counter(hand.opener for hand in hands)[seat] < 240 for seat in range(4))


def test_only_a_seat_with_the_right_may_be_chosen_to_open():
    game = then(Game(PRESETS["latino"]), HOME_GOES_OUT)
    assert game.deal(Random(1), opener=2).turn == 2
    with refused("wrong_opener", "opener"):
        game.deal(Random(1), opener=1)


def test_too_many_doubles_are_dealt_again():
    def most_doubles(rules):
        deals = (Game(rules).deal(Random(seed)).record().deal for seed in range(300))
        return max(sum(len(set(halves(tile))) == 1 for tile in tiles) for deal in deals for tiles in deal)

    assert most_doubles(PRESETS["cubano"]) == 4 < most_doubles(rules_for("cubano", {"redeal_doubles": 0}))


@every_variant
def test_bots_play_a_whole_game_whose_records_score_it_again(rules):
    game, rng = Game(rules), Random(3)
    while not game.finished:
        record = play_hand(game, [BOTS["club"], BOTS["random"]], rng)
        assert record.opener in (game.next_opener if game.number > 1 else range(4))
        assert game.score_entry({"record": record.to_json()}) == replay(record)
        game = game.after(replay(record))
    assert game.score[game.winner.number] >= rules.target
