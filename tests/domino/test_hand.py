import json
import pickle
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.engine_peer import their_game, their_moves
from domino import PASS, PRESETS, FalsePass, Game, Hand, IllegalPlay, MalformedRecord, Record, halves, replay
from tests.domino.hands import every_variant, played, refused

WRITTEN = {
    "rules": "latino",
    "opener": 0,
    "deal": [
        ["6-6", "6-5", "6-4", "6-3", "6-2", "6-1", "0-0"],
        ["5-5", "5-4", "5-3", "5-2", "5-1", "5-0", "1-1"],
        ["6-0", "4-4", "4-3", "4-2", "4-1", "4-0", "2-2"],
        ["3-3", "3-2", "3-1", "3-0", "2-1", "2-0", "1-0"],
    ],
    "plays": [],
}
DEAL = WRITTEN["deal"]


def resumed(**changes):
    return Hand.from_record(Record.from_json({**WRITTEN, **changes}))


def unordered(tiles):
    return sorted(sorted(halves(tile)) for tile in tiles)


@every_variant
@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 2**32), st.integers(1, 5))
def test_no_tile_is_lost_the_line_matches_and_the_pips_add_up(rules, seed, number):
    hand = played(rules, seed, number=number)
    record = hand.record()
    held, ends = [unordered(tiles) for tiles in record.deal], []
    assert len({tuple(tile) for tiles in held for tile in tiles}) == 4 * rules.tiles
    for turn, play in enumerate(record.plays, record.opener):
        if play == PASS:
            assert not any(end in tile for tile in held[turn % 4] for end in ends)
            continue
        touching, leaves = halves(play)
        held[turn % 4].remove(sorted((touching, leaves)))
        ends = ends or [touching, touching]
        ends[ends.index(touching)] = leaves
    assert sorted(ends) == sorted(hand.ends)
    assert held == [unordered(hand.tiles(seat)) for seat in range(4)]
    assert list(hand.result.pips) == [sum(map(sum, tiles)) for tiles in held]
    assert (hand.result.end == "domino") == ([] in held)
    assert [] in held or not any(end in tile for tiles in held for tile in tiles for end in ends)
    assert sum(hand.result.score) == hand.result.points + sum(bonus.points for bonus in hand.result.bonuses)


@every_variant
@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 2**32), st.integers(1, 5))
def test_a_record_replays_to_the_same_result_with_or_without_its_passes(rules, seed, number):
    hand, rng = played(rules, seed, number=number), Random(seed)
    record = Record.from_json(json.loads(json.dumps(hand.record().to_json())))
    assert record == hand.record()
    for kept in 0, 0.5, 1:
        plays = tuple(play for play in record.plays if play != PASS or rng.random() < kept)
        assert replay(replace(record, plays=plays)) == hand.result


def test_ten_thousand_hands_agree_with_the_dominoes_package_play_for_play():
    rng = Random(2026)
    for _ in range(10_000):
        ours = Game(PRESETS["internacional"]).deal(rng)
        theirs = their_game(ours)
        while theirs.result is None:
            moves = their_moves(theirs)
            assert (ours.turn, sorted(ours.legal)) == (theirs.turn, sorted(moves))
            play = rng.choice(ours.legal)
            ours.play(play)
            theirs.make_move(*moves[play])
        result = ours.result
        assert (result.last, result.end == "domino", result.score[0] - result.score[1]) == tuple(theirs.result)
        assert [play == PASS for play in ours.plays] == [move is None for move in theirs.moves]


def test_a_hand_resumes_with_its_passes_made():
    hand = resumed(plays=["6-6"])
    assert (hand.plays, hand.turn, hand.legal, hand.ends) == (("6-6", "pass"), 2, ("6-0",), (6, 6))


def test_the_opening_tile_may_be_written_either_way_round():
    assert set(resumed(number=2, plays=["5-6"]).legal) == set(resumed(number=2, plays=["6-5"]).legal)


def test_a_view_shows_what_the_table_has_told():
    view = resumed(plays=["6-6", "6-0"]).view(0)
    assert (view.turn, view.legal, view.counts) == (3, (), (6, 7, 6, 7))
    assert view.lacks == (set(), {6}, set(), set())
    assert pickle.loads(pickle.dumps(view)) == view


@pytest.mark.parametrize(
    ("play", "code"), [("6-4", "not_held"), ("0-6", "no_match"), ("pass", "false_pass"), ("6/0", "bad_record")]
)
def test_a_refused_play_changes_nothing(play, code):
    hand = resumed(plays=["6-6"])
    with refused(code, play=3):
        hand.play(play)
    assert hand.view(2) == resumed(plays=["6-6"]).view(2)


@pytest.mark.parametrize(
    ("changes", "kind", "code", "play"),
    [
        ({"opener": None}, MalformedRecord, "bad_record", None),
        ({"number": 0}, MalformedRecord, "bad_record", None),
        ({"first_pass_paid": "yes"}, MalformedRecord, "bad_record", None),
        ({"options": {"jokers": 2}, "deal": DEAL[:3]}, MalformedRecord, "bad_record", None),
        ({"plays": ["6-6", 60], "deal": DEAL[:3]}, MalformedRecord, "bad_record", 2),
        ({"deal": None}, MalformedRecord, "bad_record", None),
        ({"deal": DEAL[:3]}, MalformedRecord, "bad_deal", None),
        ({"deal": [DEAL[0][1:], *DEAL[1:]]}, MalformedRecord, "bad_deal", None),
        ({"deal": [["7-7", *DEAL[0][1:]], *DEAL[1:]]}, MalformedRecord, "bad_deal", None),
        ({"deal": [["0-6", *DEAL[0][1:]], *DEAL[1:]]}, MalformedRecord, "bad_deal", None),
        ({"plays": ["pass"]}, FalsePass, "false_pass", 1),
        ({"plays": ["6-6", "pass", "pass"]}, FalsePass, "false_pass", 3),
        ({"plays": ["5-5"]}, IllegalPlay, "not_held", 1),
        ({"plays": ["5-5"], "opener": 1}, IllegalPlay, "must_open_double_six", 1),
        ({"plays": ["6-6", "0-6"]}, IllegalPlay, "no_match", 2),
        ({"plays": ["6-6", "pass", "0-6"]}, IllegalPlay, "no_match", 3),
        ({}, MalformedRecord, "unfinished", None),
    ],
)
def test_a_faulty_record_gives_the_first_error_that_applies(changes, kind, code, play):
    with refused(code, play=play, kind=kind):
        replay(Record.from_json({**WRITTEN, **changes}))
