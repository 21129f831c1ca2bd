import json

import pytest

from domino import PRESETS, Game, Record, replay
from tests.domino.hands import every_variant, played, refused

# A level block: seat 1 lays the last six.
PLAYS = ["0-0", "0-4", "0-6", "6-3", "4-5", "5-6", "3-4", "6-4", "4-1", "4-2", "1-6", "2-6", "pass", "6-6"]
LEFT = [["5-5", "5-2", "3-3", "1-0"], ["4-4", "3-2", "2-2"], ["5-1", "3-0", "2-0", "1-1"], ["5-3", "5-0", "3-1", "2-1"]]


def noted(preset="latino", number=3, **record):
    return Game(PRESETS[preset], number=number).score_entry({"record": {"opener": 0, "plays": PLAYS, **record}})


@every_variant
def test_a_hand_noted_without_its_deal_scores_the_same(rules):
    game = Game(rules, number=2)
    for seed in range(25):
        hand = played(rules, seed)
        notes = {"opener": hand.opener, "plays": list(hand.plays)}
        assert game.score_entry({"record": {**notes, "left": [hand.tiles(seat) for seat in range(4)]}}) == hand.result
        notes["plays"] += ["pass"] * 4 * (hand.result.end == "block")
        record = game.read_record({**notes, "pips": hand.result.pips})
        assert replay(Record.from_json(json.loads(json.dumps(record.to_json())))) == hand.result


def test_a_block_shows_itself_once_its_suit_is_all_on_the_table():
    result = noted(pips=[37, 37])
    assert (result.end, result.last, result.winner) == ("block", 1, None)
    assert noted(left=LEFT).pips == (24, 17, 13, 20)


@pytest.mark.parametrize(
    ("record", "code", "field", "play"),
    [
        ({"pips": [37, 39]}, "impossible", "pips", None),
        ({"pips": [70, 4]}, "impossible", "pips", None),
        ({"pips": [1, 17, 36, 20]}, "impossible", "pips", None),
        ({"pips": [37, 37], "preset": "patio"}, "bad_record", "pips", None),
        ({"pips": [37, 37], "number": 1}, "must_open_double_six", "plays", 1),
        ({"pips": [37, 37], "plays": PLAYS[:-1]}, "unfinished", "plays", None),
        ({"pips": [37, 37], "plays": [*PLAYS, "5-5"]}, "hand_over", "plays", 15),
        ({"pips": [37, 37], "plays": ["pass"]}, "false_pass", "plays", 1),
        ({"pips": [37, 37], "plays": ["6-5", "5-6"]}, "not_held", "plays", 2),
        ({"pips": [37, 37], "plays": ["6-5", "5-9"]}, "not_held", "plays", 2),
        ({"pips": [37, 37], "plays": ["6-5", "4-3"]}, "no_match", "plays", 2),
        ({"pips": [37, 37], "plays": ["6-6", "pass", "6-1", "1-2", "2-3", "3-6"]}, "false_pass", "plays", 2),
        ({"pips": [37, 37], "plays": ["6-6", "pass", "pass", "pass", "pass"]}, "false_pass", "plays", 5),
        ({"left": LEFT[::-1]}, "bad_deal", "left", None),
        ({"left": [["6-6", *LEFT[0][1:]], *LEFT[1:]]}, "bad_deal", "left", None),
    ],
)
def test_notes_that_no_deal_could_give_are_refused(record, code, field, play):
    with refused(code, field, play):
        noted(**record)


def test_a_tile_shown_at_the_end_gives_away_a_false_pass():
    def left_with(tile):
        doubles = [f"{suit}-{suit}" for suit in range(9)]
        suits = ([f"{high}-{low}" for low in range(9) if low != high] for high in (8, 7, 6))
        eights, sevens, sixes = suits
        return [
            doubles,
            [*eights, "1-0", tile],
            [*sevens[:7], "2-0", "2-1", "3-0"],
            [*sixes[:6], "3-1", "3-2", "4-0", "4-1"],
        ]

    assert noted("cubano", plays=["9-9", "pass"], left=left_with("5-0")).end == "block"
    with refused("false_pass", "plays", 2):
        noted("cubano", plays=["9-9", "pass"], left=left_with("9-0"))
