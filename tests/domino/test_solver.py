from random import Random

from domino import PRESETS, Game, TooLarge, solve
from tests.domino.hands import VARIANTS, after, every_variant, played, refused


def minimax(hand):
    if hand.result:
        return hand.result.score[0] - hand.result.score[1]
    return (min if hand.turn % 2 else max)(minimax(after(hand, play)) for play in hand.legal)


def assert_agrees_with_minimax(hand):
    values = {play: minimax(after(hand, play)) for play in hand.legal}
    value = (min if hand.turn % 2 else max)(values.values())
    solution = solve(hand)
    assert (solution.value, solution.best) == (value, tuple(play for play in values if values[play] == value))


@every_variant
def test_the_solver_agrees_with_plain_minimax_on_late_positions(rules):
    hands = [played(rules, seed, tiles=4 * rules.tiles - 16 + seed % 8, number=1 + seed % 5) for seed in range(56)]
    unfinished = [hand for hand in hands if not hand.result]
    assert len(unfinished) > 25
    for hand in unfinished:
        assert_agrees_with_minimax(hand)


def test_the_value_of_a_fresh_deal_is_reached_by_playing_the_best_plays():
    for seed in range(3):
        hand = played(VARIANTS["every bonus"], seed, tiles=0)
        value = solve(hand).value
        while hand.legal:
            solution = solve(hand)
            assert solution.value == value
            hand.play(solution.best[-1])
        assert hand.result.score[0] - hand.result.score[1] == value


def test_a_position_that_is_too_large_says_so():
    with refused("too_large", kind=TooLarge):
        solve(Game(PRESETS["cubano"]).deal(Random(1)), budget=10_000)


def test_a_finished_hand_has_nothing_to_solve():
    with refused("hand_over"):
        solve(played(PRESETS["latino"], 1))
