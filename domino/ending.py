"""Scores a hand whose plays are all known."""

from collections.abc import Sequence

from domino.bonuses import Bonus, going_out_feats, passing_feats
from domino.counting import block_winner, next_opener, pips_won, points_for
from domino.result import End, Result, bonuses_of, score_of
from domino.rules import Rules
from domino.seats import SIDES

_DOMINO, _BLOCK = End.DOMINO, End.BLOCK


def settle(
    rules: Rules,
    number: int,
    first_pass_paid: bool,
    opener: int,
    plays: Sequence[str],
    other_end: int,
    blocked: bool,
    pips: tuple[int, ...],
) -> Result:
    """`plays` has every pass and ends with the last tile; `other_end` is the end on which that tile did not go."""
    last = (opener + len(plays) - 1) % 4
    if blocked:
        end, winner = _BLOCK, block_winner(rules, pips, last, opener)
        opens_next = next_opener(rules, winner, opener, None, pips)
    else:
        end, winner = _DOMINO, last % 2
        opens_next = next_opener(rules, winner, opener, last, ())
    bonuses: tuple[Bonus, ...] = ()
    pays_passes = rules.pass_around or rules.opening_pass or rules.forced_pass or rules.first_forced_pass
    if pays_passes or rules.capicua or rules.chuchazo or rules.early_hand:
        feats = list(passing_feats(opener, plays, blocked))
        if not blocked:
            feats += going_out_feats(rules, plays[-1], other_end, SIDES[last % 2])
        bonuses = bonuses_of(rules, feats, end, winner, number, first_pass_paid)
    side, points = (None, 0) if winner is None else (SIDES[winner], points_for(rules, pips_won(rules, pips, winner)))
    return Result(end, side, last, pips, points, bonuses, score_of(winner, points, bonuses), opens_next, rules)
