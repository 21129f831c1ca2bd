"""Scores a hand from what a referee reports: how it ended, and the pips or the points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domino.bonuses import Feat
from domino.counting import block_winner, next_opener, pips_won, points_for
from domino.errors import MalformedRecord, impossible, malformed
from domino.messages import gettext_noop, say
from domino.plausibility import check_feats, check_pips, check_points
from domino.reading import MOST_POINTS, a_list, one_of, pip_counts, seat_number, whole_number
from domino.result import End, Result, bonuses_of, score_of
from domino.rules import Block, BonusKind, Rules, TiedBlock
from domino.seats import PAIRS, SIDES, Side


@dataclass(frozen=True, slots=True)
class Needs:
    """What an entry by pips must tell beyond two totals. The first three name the ends after which it must."""

    four_hands: frozenset[End]
    last: frozenset[End]
    opener: frozenset[End]
    bonuses: tuple[BonusKind, ...]
    """The kinds that only somebody at the table can report."""


def needs(rules: Rules) -> Needs:
    def after_a_block(needed: bool) -> frozenset[End]:
        return frozenset([End.BLOCK] if needed else [])

    return Needs(
        four_hands=after_a_block(rules.block is not Block.PAIR),
        last=after_a_block(rules.block is Block.BLOCKER_VS_NEXT or rules.tied_block is TiedBlock.BLOCKER),
        opener=after_a_block(rules.tied_block is TiedBlock.OPENER),
        bonuses=tuple(kind for kind in rules.bonuses if kind is not BonusKind.EARLY_HAND),
    )


@dataclass(frozen=True, slots=True)
class _Entry:
    end: End
    winner: int | None
    pips: tuple[int, ...]
    points: int | None
    last: int | None
    opener: int | None
    feats: tuple[Feat, ...]


def _read(given: Mapping[str, Any]) -> _Entry:
    entry = _Entry(
        end=one_of(given.get("end"), "end", End),
        winner=one_of(given["winner"], "winner", Side).number if "winner" in given else None,
        pips=pip_counts(given["pips"]) if "pips" in given else (),
        points=whole_number(given["points"], "points", 0, MOST_POINTS) if "points" in given else None,
        last=seat_number(given["last"], "last") if "last" in given else None,
        opener=seat_number(given["opener"], "opener") if "opener" in given else None,
        feats=tuple(map(_feat, a_list(given.get("bonuses", ()), "bonuses"))),
    )
    if not entry.pips and entry.points is None:
        raise malformed("pips", say(gettext_noop("Give the pips left, the points, or the record of the hand.")))
    return entry


def _feat(bonus: object) -> Feat:
    if not isinstance(bonus, Mapping):
        raise malformed("bonuses", say(gettext_noop("Each bonus needs its “kind” and its “side”.")))
    try:
        return one_of(bonus.get("kind"), "kind", BonusKind), one_of(bonus.get("side"), "side", Side)
    except MalformedRecord as error:
        raise malformed("bonuses", error.message) from None


def score_report(
    given: Mapping[str, Any], rules: Rules, number: int, first_pass_paid: bool, may_open: Sequence[int]
) -> Result:
    """`may_open` are the seats that had the right to open. They tell who opens next, and never change a score."""
    entry = _read(given)
    blocked = entry.end is End.BLOCK
    winner = _winner_of_block(rules, entry) if blocked else _winner_of_domino(rules, entry)
    points = _points(rules, entry, winner)
    side = None if winner is None else SIDES[winner]
    check_feats(rules, entry.feats, None if blocked else side, entry.opener)
    bonuses = bonuses_of(rules, entry.feats, entry.end, winner, number, first_pass_paid)
    last = entry.last
    if last is None and not blocked and winner is not None and len(entry.pips) == 4:
        empty = [seat for seat in PAIRS[winner] if not entry.pips[seat]]
        last = empty[0] if len(empty) == 1 else None
    openers = may_open if entry.opener is None else [entry.opener]
    went_out, block_pips = (None, entry.pips) if blocked else (last, ())
    answers = {next_opener(rules, winner, opener, went_out, block_pips) for opener in openers or (None,)}
    opens_next = answers.pop() if len(answers) == 1 else ()
    score = score_of(winner, points, bonuses)
    return Result(entry.end, side, last, entry.pips, points, bonuses, score, opens_next, rules)


def _winner_of_domino(rules: Rules, entry: _Entry) -> int:
    winner = entry.winner if entry.last is None else entry.last % 2
    if winner is None:
        raise malformed("winner", say(gettext_noop("Say which pair went out.")))
    if entry.winner not in (None, winner):
        raise impossible("last", say(gettext_noop("The player who went out must be one of the winners.")))
    if entry.pips:
        check_pips(rules, entry.end, entry.pips, winner, entry.last)
    return winner


def _winner_of_block(rules: Rules, entry: _Entry) -> int | None:
    if not entry.pips:
        if entry.winner is None and (entry.points or rules.tied_block is not TiedBlock.VOID):
            raise malformed("winner", say(gettext_noop("Say which pair won the block.")))
        return entry.winner
    check_block_can_be_decided(rules, entry.pips)
    if rules.block is Block.BLOCKER_VS_NEXT and entry.last is None:
        raise _no_blocker()
    check_pips(rules, entry.end, entry.pips, None, entry.last)
    winner = block_winner(rules, entry.pips, entry.last, entry.opener)
    if winner is None and rules.tied_block is not TiedBlock.VOID:
        if entry.winner is not None:
            return entry.winner
        if rules.tied_block is TiedBlock.BLOCKER:
            raise _no_blocker()
        raise malformed("opener", say(gettext_noop("The block is level, so say who opened the hand.")))
    if entry.winner not in (None, winner):
        raise impossible("winner", say(gettext_noop("By these pips, that pair did not win the block.")))
    return winner


def check_block_can_be_decided(rules: Rules, pips: Sequence[int]) -> None:
    if rules.block is not Block.PAIR and len(pips) != 4:
        raise malformed("pips", say(gettext_noop("Under these rules a block needs the pips of each of the four.")))


def _no_blocker() -> MalformedRecord:
    return malformed("last", say(gettext_noop("Say who laid the last tile: under these rules it decides the block.")))


def _points(rules: Rules, entry: _Entry, winner: int | None) -> int:
    if entry.points is not None and not entry.pips:
        if winner is not None:
            check_points(rules, entry.end, entry.points)
        return entry.points
    points = 0 if winner is None else points_for(rules, pips_won(rules, entry.pips, winner))
    if entry.points not in (None, points):
        raise impossible("points", say(gettext_noop("By the pips, the hand is worth %(points)s."), points=points))
    return points
