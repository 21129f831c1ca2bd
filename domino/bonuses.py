"""Which bonuses a hand earned, and what each pays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from domino.rules import BonusKind, Rules
from domino.seats import Side
from domino.tiles import PASS, PLAYS

Feat = tuple[BonusKind, Side]


@dataclass(frozen=True, slots=True)
class Bonus:
    kind: BonusKind
    side: Side
    points: int


def passing_feats(opener: int, plays: Sequence[str], blocked: bool) -> Iterator[Feat]:
    """What the passes earned, in order. `plays` has every pass, except those that a block would bring."""
    passes = 0
    side = Side.of(opener)
    for turn, play in enumerate([*plays, PASS, PASS, PASS] if blocked else plays):
        if play != PASS:
            if passes == 3:
                yield BonusKind.PASS_AROUND, side
            passes, side = 0, Side.of(opener + turn)
            continue
        passes += 1
        if turn == 1:
            yield BonusKind.OPENING_PASS, side
        # The second to pass is the partner.
        if passes != 2:
            yield BonusKind.FORCED_PASS, side


def is_capicua(rules: Rules, touching: int, leaves: int, other_end: int) -> bool:
    """Whether a player's last tile, laid on one end, would have fitted the other too."""
    return touching != leaves and (other_end == leaves or (other_end == touching and rules.capicua_equal_ends))


def going_out_feats(rules: Rules, play: str, other_end: int, side: Side) -> Iterator[Feat]:
    touching, leaves, _ = PLAYS[play]
    if is_capicua(rules, touching, leaves, other_end):
        yield BonusKind.CAPICUA, side
    if touching == leaves == 0:
        yield BonusKind.CHUCHAZO, side


def early_hand_points(rules: Rules, number: int, blocked: bool) -> int:
    if number > len(rules.early_hand) or (blocked and not rules.early_hand_on_block):
        return 0
    return rules.early_hand[number - 1]


def paid_for(rules: Rules, feats: Iterable[Feat], first_pass_paid: bool) -> Iterator[Bonus]:
    """The feats that these rules reward, with their points."""
    for kind, side in feats:
        points = getattr(rules, kind)
        if kind is BonusKind.FORCED_PASS and not first_pass_paid:
            points, first_pass_paid = rules.first_forced_pass or points, True
        if points:
            yield Bonus(kind, side, points)


def banked(rules: Rules, opener: int, plays: Sequence[str], first_pass_paid: bool) -> tuple[int, bool]:
    """Returns home's bonuses less away's so far, and whether a dearer first forced pass is still to come."""
    # The seat to move has some tile to lay, and that completes a pass around.
    feats = passing_feats(opener, [*plays, "any tile"], blocked=False)
    earned = list(paid_for(rules, feats, first_pass_paid))
    paid = first_pass_paid or any(bonus.kind is BonusKind.FORCED_PASS for bonus in earned)
    for_home = sum(bonus.points if bonus.side is Side.HOME else -bonus.points for bonus in earned)
    return for_home, bool(rules.first_forced_pass) and not paid
