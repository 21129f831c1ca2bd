"""The count at the end of a hand: who won, how much, and who opens next.

Sides are numbers here, 0 for home and 1 for away. `pips` are four counts by seat or two by side.
"""

from collections.abc import Sequence

from domino.rules import AfterTie, AfterWin, Block, Count, Rounding, Rules, TiedBlock
from domino.seats import PAIRS, right_of

# Looking a member up on its enum is slow enough to show in a search.
_PAIR, _LIGHTEST_PLAYER, _ALL = Block.PAIR, Block.LIGHTEST_PLAYER, Count.ALL
_VOID, _BLOCKER, _WINNERS = TiedBlock.VOID, TiedBlock.BLOCKER, AfterWin.WINNERS


def by_side(pips: Sequence[int]) -> tuple[int, int]:
    return (pips[0] + pips[2], pips[1] + pips[3]) if len(pips) == 4 else (pips[0], pips[1])


def compared(rules: Rules, pips: Sequence[int], blocker: int | None) -> tuple[int, int]:
    """The two counts that decide a block, home's first."""
    if rules.block is _PAIR:
        return by_side(pips)
    if rules.block is _LIGHTEST_PLAYER:
        return min(pips[0], pips[2]), min(pips[1], pips[3])
    assert blocker is not None
    own, following = pips[blocker], pips[right_of(blocker)]
    return (following, own) if blocker % 2 else (own, following)


def block_winner(rules: Rules, pips: Sequence[int], blocker: int | None, opener: int | None) -> int | None:
    home, away = compared(rules, pips, blocker)
    if home != away:
        return 0 if home < away else 1
    if rules.tied_block is _VOID:
        return None
    favoured = blocker if rules.tied_block is _BLOCKER else opener
    return None if favoured is None else favoured % 2


def pips_won(rules: Rules, pips: Sequence[int], winner: int) -> int:
    return sum(pips) if rules.count is _ALL else by_side(pips)[1 - winner]


def points_for(rules: Rules, pips: int) -> int:
    step = rules.round_to
    if step == 1:
        return pips
    lift = step - 1 if rules.rounding is Rounding.UP else (step - 1) // 2
    return (pips + lift) // step * step // rules.pips_per_point


def next_opener(
    rules: Rules, winner: int | None, opener: int | None, went_out: int | None, pips: Sequence[int]
) -> tuple[int, ...]:
    """The seats that may open next, or none where what is known does not tell.

    `pips` are given for a block only.
    """
    if winner is None:
        if opener is None:
            return ()
        if rules.after_tie is AfterTie.RIGHT:
            return (right_of(opener),)
        return PAIRS[opener % 2 if rules.after_tie is AfterTie.SAME_SIDE else 1 - opener % 2]
    if rules.after_win is _WINNERS:
        return PAIRS[winner]
    if rules.after_win is AfterWin.RIGHT:
        return () if opener is None else (right_of(opener),)
    if went_out is not None:
        return (went_out,)
    if len(pips) != 4:
        return ()
    return tuple(seat for seat in PAIRS[winner] if pips[seat] <= pips[seat ^ 2])
