"""Refuses counts and bonuses that no hand can produce."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from domino.bonuses import Feat
from domino.counting import by_side, points_for
from domino.errors import impossible
from domino.messages import gettext_noop, say
from domino.result import End
from domino.rules import BonusKind, Count, Rules
from domino.seats import PAIRS, SEATS, Side


class _Most(NamedTuple):
    seat: int
    pair: int
    after_domino: int
    after_block: int


# With double-nine these are loose bounds: the pips of the heaviest 10, 20, 30 and 39 tiles.
_MOST = {6: _Most(69, 112, 129, 126), 9: _Most(152, 270, 365, 433)}


def check_pips(rules: Rules, end: End, pips: Sequence[int], winner: int | None, last: int | None) -> None:
    """`winner` matters only after a domino."""
    most = _MOST[rules.highest]
    total, most_in_all = sum(pips), most.after_block if end is End.BLOCK else most.after_domino
    if total > most_in_all:
        template = gettext_noop("The pips add up to %(pips)s, but such a hand leaves %(most)s at most.")
        raise impossible("pips", say(template, pips=total, most=most_in_all))
    if max(by_side(pips)) > most.pair:
        raise impossible("pips", say(gettext_noop("A pair's pips cannot be above %(most)s."), most=most.pair))
    if len(pips) == 4 and max(pips) > most.seat:
        raise impossible("pips", say(gettext_noop("A player's pips cannot be above %(most)s."), most=most.seat))
    if end is End.BLOCK and rules.highest == 6 and total % 2:
        template = gettext_noop("The pips add up to %(pips)s, but a block always leaves an even number. Count again.")
        raise impossible("pips", say(template, pips=total))
    _check_empty_hands(pips, winner if end is End.DOMINO else None, last)


def _check_empty_hands(pips: Sequence[int], went_out: int | None, last: int | None) -> None:
    if any(not held for side, held in enumerate(by_side(pips)) if side != went_out):
        raise impossible("pips", say(gettext_noop("A pair that did not go out holds at least one pip.")))
    if len(pips) == 2:
        return
    if went_out is not None and all(pips[seat] for seat in (PAIRS[went_out] if last is None else [last])):
        raise impossible("pips", say(gettext_noop("The player who went out has no pips left.")))
    if sum(not pips[seat] for seat in SEATS) > (1 if went_out is None else 2):
        raise impossible("pips", say(gettext_noop("Too many players have no pips: there is only one double blank.")))


def check_points(rules: Rules, end: End, points: int) -> None:
    """The winners' figure on a sheet, before bonuses."""
    most = _MOST[rules.highest]
    in_all = most.after_block if end is End.BLOCK else most.after_domino
    least, highest = points_for(rules, 1), points_for(rules, in_all if rules.count is Count.ALL else most.pair)
    if not least <= points <= highest:
        template = gettext_noop("Before bonuses, such a hand is worth from %(least)s to %(most)s.")
        raise impossible("points", say(template, least=least, most=highest))
    if points * rules.pips_per_point % rules.round_to:
        raise impossible("points", say(gettext_noop("Under these rules a hand is worth a multiple of ten.")))
    if end is End.BLOCK and rules.highest == 6 and rules.count is Count.ALL and rules.round_to == 1 and points % 2:
        template = gettext_noop("The pips add up to %(pips)s, but a block always leaves an even number. Count again.")
        raise impossible("points", say(template, pips=points))


def check_feats(rules: Rules, feats: Sequence[Feat], went_out: Side | None, opener: int | None) -> None:
    for kind, side in feats:
        if kind is BonusKind.EARLY_HAND and any(rules.early_hand):
            raise impossible("bonuses", say(gettext_noop("Leave out the bonus for an early hand: it adds itself.")))
        if kind not in rules.bonuses:
            raise impossible("bonuses", say(gettext_noop("These rules have no bonus “%(kind)s”."), kind=kind.value))
        if kind in (BonusKind.CAPICUA, BonusKind.CHUCHAZO) and side is not went_out:
            raise impossible("bonuses", say(gettext_noop("Only a pair that goes out can make a capicúa or chuchazo.")))
        if kind is BonusKind.OPENING_PASS and opener is not None and side is not Side.of(opener):
            raise impossible("bonuses", say(gettext_noop("A pass on the opening pays only the pair that opened.")))
    times = Counter(kind for kind, _ in feats)
    if times[BonusKind.CAPICUA] and times[BonusKind.CHUCHAZO]:
        raise impossible("bonuses", say(gettext_noop("The double blank is a double, so a chuchazo is no capicúa.")))
    # Each tile laid can bring one pass by all, or two by opponents.
    most = {BonusKind.PASS_AROUND: 4 * rules.tiles, BonusKind.FORCED_PASS: 8 * rules.tiles}
    for kind, earned in times.items():
        if earned > most.get(kind, 1):
            template = gettext_noop("The bonus “%(kind)s” cannot be earned so often in one hand.")
            raise impossible("bonuses", say(template, kind=kind.value))
