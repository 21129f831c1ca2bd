"""Builders that the engine's tests share."""

from contextlib import contextmanager
from random import Random

import pytest

from domino import PRESETS, DominoError, Game, rules_for

# The presets, and mixtures that reach every option which no preset uses.
VARIANTS = {
    **PRESETS,
    "every bonus": rules_for(
        "quinientos",
        {"pass_around": 30, "opening_pass": 17, "forced_pass": 3, "first_forced_pass": 11, "early_hand_on_block": True},
    ),
    "tens": rules_for("latino", {"round_to": 10, "rounding": "up", "pips_per_point": 10, "tied_block": "opener"}),
    "strict patio": rules_for("patio", {"capicua_equal_ends": False, "tied_block": "blocker", "first_forced_pass": 9}),
    "nine by the six": rules_for("ponce", {"highest": 9, "tiles": 10, "block": "lightest_player", "opening_pass": 5}),
}

every_variant = pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)


def played(rules, seed, tiles=None, number=2):
    """A random hand after so many tiles, or at its end."""
    rng = Random(seed)
    hand = Game(rules, number=number).deal(rng)
    while hand.legal and tiles != 0:
        hand.play(rng.choice(hand.legal))
        tiles = tiles and tiles - 1
    return hand


def after(hand, play):
    hand = hand.copy()
    hand.play(play)
    return hand


@contextmanager
def refused(code, field=None, play=None, kind=DominoError):
    with pytest.raises(kind) as caught:
        yield
    error = caught.value
    assert (error.code, error.field if field else None, error.play) == (code, field, play)
    assert "%(" not in str(error)
