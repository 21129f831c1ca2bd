"""A set of options in plain sentences."""

from collections.abc import Iterator

from domino.messages import Message, gettext_noop, say
from domino.rules import AfterTie, AfterWin, Block, Count, FirstOpener, Rounding, Rules, TiedBlock

_SET = {
    6: gettext_noop("The set is double-six: 28 tiles, and each player takes 7."),
    9: gettext_noop("The set is double-nine: 55 tiles, and each player takes 10. The other 15 sleep and never count."),
}
_COUNT = {
    Count.OPPONENTS: gettext_noop("The winners of a hand score the pips that their opponents still hold."),
    Count.ALL: gettext_noop("The winners of a hand score the pips that all four players still hold."),
}
_BLOCK = {
    Block.PAIR: gettext_noop("A block is won by the pair with fewer pips."),
    Block.BLOCKER_VS_NEXT: gettext_noop(
        "In a block, the blocker is compared with the next player: the one with fewer pips wins for the pair."
    ),
    Block.LIGHTEST_PLAYER: gettext_noop("A block is won by the pair of the player with the fewest pips."),
}
_TIED_BLOCK = {
    TiedBlock.VOID: gettext_noop("If a block is level, nobody scores the pips."),
    TiedBlock.BLOCKER: gettext_noop("If a block is level, the blocker's pair wins it."),
    TiedBlock.OPENER: gettext_noop("If a block is level, the pair that opened the hand wins it."),
}
_FIRST_OPENER = {
    FirstOpener.DOUBLE_SIX: gettext_noop("Whoever holds the double six opens the first hand with it."),
    FirstOpener.DRAW: gettext_noop(
        "Each player draws a tile, and whoever draws the heaviest opens the first hand with any tile."
    ),
}
_AFTER_WIN = {
    AfterWin.WINNERS: gettext_noop("After a hand is won, either of the winners opens the next."),
    AfterWin.RIGHT: gettext_noop("After a hand is won, the player to the right of its opener opens the next."),
    AfterWin.LAST: gettext_noop(
        "Whoever goes out opens the next hand. After a block, the winner with fewer pips opens."
    ),
}
_AFTER_TIE = {
    AfterTie.SAME_SIDE: gettext_noop("After a hand that nobody wins, the same pair opens again."),
    AfterTie.OTHER_SIDE: gettext_noop("After a hand that nobody wins, the other pair opens."),
    AfterTie.RIGHT: gettext_noop("After a hand that nobody wins, the player to the right of its opener opens."),
}
_ROUNDING = {
    Rounding.NEAREST: gettext_noop("The pips won are rounded to the nearest ten, and a five goes down."),
    Rounding.UP: gettext_noop("The pips won are rounded up to a multiple of ten."),
}
_BONUSES = {
    "opening_pass": gettext_noop("Bonus for a pass on the opening, which the next player cannot follow: %(points)s."),
    "pass_around": gettext_noop(
        "Bonus for a pass around, making the other three pass and then playing again: %(points)s."
    ),
    "forced_pass": gettext_noop("Bonus each time that an opponent passes on your tile: %(points)s."),
    "first_forced_pass": gettext_noop("Bonus for the first pass that an opponent is forced to in a game: %(points)s."),
    "chuchazo": gettext_noop("Bonus for a chuchazo, going out with the double blank: %(points)s."),
    "capicua": gettext_noop(
        "Bonus for a capicúa, going out with a tile that fits both ends and is no double: %(points)s."
    ),
}


def describe(rules: Rules) -> list[Message]:
    """The rules as they could be read out before the first round."""
    return [*_the_deal(rules), *_the_count(rules), *_the_bonuses(rules)]


def _the_deal(rules: Rules) -> Iterator[Message]:
    yield say(_SET[rules.highest])
    yield say(gettext_noop("A game is played to %(target)s, and ends only when a hand does."), target=rules.target)
    if rules.redeal_doubles:
        template = gettext_noop("A player may ask for a new deal when dealt this many doubles or more: %(doubles)s.")
        yield say(template, doubles=rules.redeal_doubles)
    yield say(_FIRST_OPENER[rules.first_opener])
    if rules.first_opener is FirstOpener.DOUBLE_SIX and rules.highest > 6:
        yield say(gettext_noop("If nobody holds the double six, the first hand is dealt again."))
    yield say(_AFTER_WIN[rules.after_win])
    if rules.tied_block is TiedBlock.VOID:
        yield say(_AFTER_TIE[rules.after_tie])


def _the_count(rules: Rules) -> Iterator[Message]:
    yield say(_COUNT[rules.count])
    yield say(_BLOCK[rules.block])
    yield say(_TIED_BLOCK[rules.tied_block])
    if rules.round_to > 1:
        yield say(_ROUNDING[rules.rounding])
    if rules.pips_per_point > 1:
        yield say(gettext_noop("Every ten pips make one point."))


def _the_bonuses(rules: Rules) -> Iterator[Message]:
    for option, template in _BONUSES.items():
        if points := getattr(rules, option):
            yield say(template, points=points)
    if rules.capicua and rules.capicua_equal_ends:
        yield say(gettext_noop("A capicúa also counts when both ends show the same number."))
    elif rules.capicua:
        yield say(gettext_noop("A capicúa does not count when both ends show the same number."))
    if rules.forced_pass or rules.first_forced_pass:
        yield say(gettext_noop("A block counts as one pass by each of the blocker's opponents."))
    if rules.early_hand_on_block:
        early = gettext_noop("Bonus for winning hand %(number)s of a game: %(points)s.")
    else:
        early = gettext_noop("Bonus for going out in hand %(number)s of a game: %(points)s.")
    yield from (say(early, number=number, points=points) for number, points in enumerate(rules.early_hand, 1) if points)
    if rules.bonuses:
        yield say(gettext_noop("A pair keeps its bonuses even if it loses the hand."))
