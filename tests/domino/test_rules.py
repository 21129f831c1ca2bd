import json
import pickle

import pytest

from domino import PRESETS, Count, DominoError, Message, Rules, describe, rules_for
from tests.domino.hands import every_variant, refused


def sentences(preset, **options):
    return [str(message) for message in describe(rules_for(preset, options))]


def test_the_presets_are_played_to_their_targets():
    assert {name: rules.target for name, rules in PRESETS.items()} == {
        **dict.fromkeys(["latino", "venezolano", "cubano"], 100),
        **dict.fromkeys(["dominicano", "internacional", "federacion", "patio", "ponce"], 200),
        "quinientos": 500,
    }


def test_an_override_changes_only_what_it_names():
    rules = rules_for("venezolano", {"count": "all"})
    assert rules.count is Count.ALL
    assert rules.options() == {**PRESETS["venezolano"].options(), "count": "all"}


def test_a_whole_number_may_be_spelled_with_a_point():
    options = rules_for("latino", {"target": 300.0, "round_to": 10.0}).options()
    assert json.dumps([options["target"], options["round_to"]]) == "[300, 10]"


@every_variant
def test_rules_come_back_from_json(rules):
    stored = Rules.from_options(json.loads(json.dumps(rules.options())))
    assert (stored, hash(stored)) == (rules, hash(rules))


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"colour": "red"}, "colour"),
        ({"target": 0}, "target"),
        ({"target": 10**30}, "target"),
        ({"target": True}, "target"),
        ({"target": "200"}, "target"),
        ({"target": 200.5}, "target"),
        ({"target": None}, "target"),
        ({"count": "some"}, "count"),
        ({"count": ["all"]}, "count"),
        ({"capicua": -25}, "capicua"),
        ({"capicua_equal_ends": 0}, "capicua_equal_ends"),
        ({"early_hand": 100}, "early_hand"),
        ({"early_hand": [100, "75"]}, "early_hand"),
        ({"early_hand": [1] * 201}, "early_hand"),
        ({"highest": 12}, "highest"),
        ({"highest": 9}, "tiles"),
        ({"round_to": True}, "round_to"),
        ({"pips_per_point": 10}, "pips_per_point"),
        ({"redeal_doubles": 1}, "redeal_doubles"),
        ([], "options"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, field):
    with refused("bad_record", field):
        rules_for("latino", options)


@pytest.mark.parametrize("preset", ["poker", "", None, 3, ["latino"]])
def test_an_unknown_preset_is_refused(preset):
    with refused("bad_record", "rules"):
        rules_for(preset)


def test_internacional_describes_itself():
    assert sentences("internacional", target=300) == [
        "The set is double-six: 28 tiles, and each player takes 7.",
        "A game is played to 300, and ends only when a hand does.",
        "Each player draws a tile, and whoever draws the heaviest opens the first hand with any tile.",
        "After a hand is won, either of the winners opens the next.",
        "After a hand that nobody wins, the player to the right of its opener opens.",
        "The winners of a hand score the pips that all four players still hold.",
        "A block is won by the pair with fewer pips.",
        "If a block is level, nobody scores the pips.",
    ]


def test_every_option_shows_in_the_description():
    base = {"round_to": 10}
    changes = {
        **dict.fromkeys(["target", "pass_around", "opening_pass", "capicua", "chuchazo"], 33),
        **dict.fromkeys(["forced_pass", "first_forced_pass"], 33),
        "count": "opponents",
        "block": "lightest_player",
        "tied_block": "opener",
        "first_opener": "draw",
        "after_win": "right",
        "after_tie": "other_side",
        "round_to": 1,
        "rounding": "up",
        "pips_per_point": 10,
        "redeal_doubles": 5,
        "capicua_equal_ends": False,
        "early_hand": [1],
        "early_hand_on_block": True,
    }
    assert {*changes, "highest", "tiles"} == set(Rules().options())
    for option, value in changes.items():
        assert sentences("quinientos", **{**base, option: value}) != sentences("quinientos", **base), option


def test_a_message_translates_the_messages_inside_it_but_not_other_text():
    spanish = {"%(who)s: %(side)s": "%(side)s, %(who)s", "home": "local"}
    message = Message("%(who)s: %(side)s", {"who": "home 100%", "side": Message("home")})
    assert message.render(spanish.__getitem__) == "local, home 100%"


def test_an_error_can_come_back_from_another_process():
    with pytest.raises(DominoError) as caught:
        rules_for("latino", {"target": 0})
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), twin.to_json()) == (type(caught.value), caught.value.to_json())
