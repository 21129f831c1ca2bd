"""Shuffling, dealing and drawing for the first opener."""

from random import Random

from domino.rules import Rules
from domino.seats import SEATS
from domino.tiles import DOUBLE_SIX, DOUBLES, NAMES, PLAYS, heaviness, set_size

_SETS = {highest: [1 << index for index in range(set_size(highest))] for highest in (6, 9)}


def deal_tiles(rules: Rules, rng: Random) -> list[int]:
    """Four sets of tiles. Whoever may ask for a new deal is taken to ask."""
    random, each = rng.random, rules.tiles
    while True:
        # Twice as quick as shuffle(), and random() is the one method whose sequence Python promises to keep.
        tiles = sorted(_SETS[rules.highest], key=lambda _: random())
        held = [
            sum(tiles[:each]),
            sum(tiles[each : 2 * each]),
            sum(tiles[2 * each : 3 * each]),
            sum(tiles[3 * each : 4 * each]),
        ]
        if not rules.redeal_doubles or all((own & DOUBLES).bit_count() < rules.redeal_doubles for own in held):
            return held


def deal_with_double_six(rules: Rules, rng: Random) -> tuple[list[int], int]:
    """A deal in which the double six is not asleep, and the seat that holds it."""
    while True:
        held = deal_tiles(rules, rng)
        for seat in SEATS:
            if held[seat] & PLAYS[DOUBLE_SIX][2]:
                return held, seat


def draw_opener(rules: Rules, rng: Random) -> int:
    drawn = rng.sample(NAMES[: set_size(rules.highest)], 4)
    return max(SEATS, key=lambda seat: heaviness(drawn[seat]))
