"""How a hand came out, and why."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from domino.bonuses import Bonus, Feat, early_hand_points, paid_for
from domino.counting import compared, pips_won
from domino.messages import Message, gettext_noop, say
from domino.rules import Block, BonusKind, Count, Rules, TiedBlock
from domino.seats import SIDES, Side

# About one hand in a hundred is worth more pips than this.
_RARE_ABOVE = {(6, Count.OPPONENTS): 54, (6, Count.ALL): 92, (9, Count.OPPONENTS): 111, (9, Count.ALL): 199}

_PAIR_NAMES = (say(gettext_noop("the home pair")), say(gettext_noop("the away pair")))
_COMPARED = {
    Block.PAIR: gettext_noop("Pips of each pair: %(home)s against %(away)s."),
    Block.BLOCKER_VS_NEXT: gettext_noop("Pips of the blocker and of the next player: %(blocker)s against %(next)s."),
    Block.LIGHTEST_PLAYER: gettext_noop("Pips of the lighter player of each pair: %(home)s against %(away)s."),
}
_LEVEL = {
    TiedBlock.BLOCKER: gettext_noop("A level block goes to the blocker's pair."),
    TiedBlock.OPENER: gettext_noop("A level block goes to the pair that opened."),
}
_COUNTED = {
    Count.OPPONENTS: gettext_noop("Pips left with the opponents: %(pips)s."),
    Count.ALL: gettext_noop("Pips left with all four players: %(pips)s."),
}
_BONUS = {
    BonusKind.PASS_AROUND: gettext_noop("Bonus for a pass around (%(side)s): %(points)s."),
    BonusKind.OPENING_PASS: gettext_noop("Bonus for a pass on the opening (%(side)s): %(points)s."),
    BonusKind.CAPICUA: gettext_noop("Bonus for a capicúa (%(side)s): %(points)s."),
    BonusKind.CHUCHAZO: gettext_noop("Bonus for a chuchazo (%(side)s): %(points)s."),
    BonusKind.EARLY_HAND: gettext_noop("Bonus for an early hand (%(side)s): %(points)s."),
    BonusKind.FORCED_PASS: gettext_noop("Bonus for a forced pass (%(side)s): %(points)s."),
}


class End(StrEnum):
    DOMINO = "domino"
    BLOCK = "block"


@dataclass(frozen=True, slots=True)
class Result:
    """A scored hand. What an entry does not tell is `None` or empty."""

    end: End
    winner: Side | None
    last: int | None
    """The seat that laid the last tile."""
    pips: tuple[int, ...]
    """What was left: four counts by seat, or two by side."""
    points: int
    """What the winners score for the pips, before bonuses."""
    bonuses: tuple[Bonus, ...]
    score: tuple[int, int]
    """Home's and away's points, with bonuses."""
    next_opener: tuple[int, ...]
    rules: Rules = field(repr=False)

    @property
    def rare(self) -> bool:
        """Whether so many pips were won that a slip of the finger is worth asking about."""
        if self.winner is None:
            return False
        rules = self.rules
        won = pips_won(rules, self.pips, self.winner.number) if self.pips else self.points * rules.pips_per_point
        return won > _RARE_ABOVE[rules.highest, rules.count]

    def explain(self, names: Sequence[str | Message] = _PAIR_NAMES) -> list[Message]:
        """Who won, why, and each part of the score. `names` are what to call home and away."""
        bonuses = [say(_BONUS[each.kind], side=names[each.side.number], points=each.points) for each in self.bonuses]
        total = say(gettext_noop("Score of the hand: %(home)s to %(away)s."), home=self.score[0], away=self.score[1])
        return [*self._the_end(), *self._the_count(names), *bonuses, total]

    def _the_end(self) -> Iterator[Message]:
        if self.end is End.DOMINO:
            yield say(gettext_noop("A player went out."))
            return
        yield say(gettext_noop("The hand was blocked."))
        if not self.pips:
            return
        home, away = counts = compared(self.rules, self.pips, self.last)
        if self.rules.block is Block.BLOCKER_VS_NEXT and self.last is not None:
            yield say(_COMPARED[self.rules.block], blocker=counts[self.last % 2], next=counts[1 - self.last % 2])
        else:
            yield say(_COMPARED[self.rules.block], home=home, away=away)
        if home == away and self.winner:
            yield say(_LEVEL[self.rules.tied_block])

    def _the_count(self, names: Sequence[str | Message]) -> Iterator[Message]:
        if self.winner is None:
            yield say(gettext_noop("The block is level, so nobody scores the pips."))
            return
        yield say(gettext_noop("Winners: %(side)s."), side=names[self.winner.number])
        if not self.pips:
            yield say(gettext_noop("Points before bonuses: %(points)s."), points=self.points)
            return
        won = pips_won(self.rules, self.pips, self.winner.number)
        yield say(_COUNTED[self.rules.count], pips=won)
        if self.rules.round_to > 1:
            yield say(gettext_noop("Points after rounding: %(points)s."), points=self.points)

    def to_json(self) -> dict[str, Any]:
        return {
            "end": self.end.value,
            "last": self.last,
            "winner": self.winner.value if self.winner else None,
            "pips": list(self.pips),
            "score": list(self.score),
            "bonuses": [{"kind": b.kind.value, "side": b.side.value, "points": b.points} for b in self.bonuses],
            "next_opener": list(self.next_opener),
        }


def bonuses_of(
    rules: Rules, feats: Iterable[Feat], end: End, winner: int | None, number: int, first_pass_paid: bool
) -> tuple[Bonus, ...]:
    """The bonuses for some feats, and for an early hand, which follows from the hand's number."""
    bonuses = tuple(paid_for(rules, feats, first_pass_paid))
    if winner is not None and (early := early_hand_points(rules, number, end is End.BLOCK)):
        return (*bonuses, Bonus(BonusKind.EARLY_HAND, SIDES[winner], early))
    return bonuses


def score_of(winner: int | None, points: int, bonuses: Iterable[Bonus]) -> tuple[int, int]:
    score = [0, points] if winner else [points, 0]
    for bonus in bonuses:
        score[bonus.side.number] += bonus.points
    return score[0], score[1]
