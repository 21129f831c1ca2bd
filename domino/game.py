"""A game: hands between two pairs, to the target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from domino import faults
from domino.dealing import deal_tiles, deal_with_double_six, draw_opener
from domino.entry import score_report
from domino.errors import IllegalPlay, impossible
from domino.hand import Hand, opens_with_double_six
from domino.messages import gettext_noop, say
from domino.notes import score_notes
from domino.reading import an_object
from domino.record import Record, read_record
from domino.result import Result
from domino.rules import BonusKind, Rules
from domino.seats import SEATS, Side


def replay(record: Record) -> Result:
    """Checks every play of a finished hand, and scores it."""
    if record.deal is None:
        return score_notes(record)
    result = Hand.from_record(record).result
    if result is None:
        raise faults.unfinished()
    return result


def winner_at(target: int, score: Sequence[int]) -> Side | None:
    """Who has won a game at this score. Pairs that are level past the target play on."""
    home, away = score
    if home == away or (home < target and away < target):
        return None
    return Side.HOME if home > away else Side.AWAY


@dataclass(frozen=True, slots=True)
class Game:
    """A game between two hands. It never changes: `after` and `with_points` give a new one."""

    rules: Rules
    score: tuple[int, int] = (0, 0)
    number: int = 1
    """The number of the next hand."""
    first_pass_paid: bool = False
    next_opener: tuple[int, ...] = ()
    """The seats that may open the next hand; empty before the first, and where the entries do not tell."""

    @property
    def winner(self) -> Side | None:
        return winner_at(self.rules.target, self.score)

    @property
    def finished(self) -> bool:
        return self.winner is not None

    def after(self, result: Result) -> "Game":
        self._check_open()
        score = self.score[0] + result.score[0], self.score[1] + result.score[1]
        paid = self.first_pass_paid or any(bonus.kind is BonusKind.FORCED_PASS for bonus in result.bonuses)
        return Game(self.rules, score, self.number + 1, paid, result.next_opener)

    def with_points(self, side: Side, points: int) -> "Game":
        """Gives a side points outside any hand, as a penalty does. They can win the game."""
        home, away = self.score
        return replace(self, score=(home + points, away) if Side(side) is Side.HOME else (home, away + points))

    def score_entry(self, entry: Mapping[str, Any]) -> Result:
        """Scores the next hand from its JSON: its end with the pips or the points, or its `record`."""
        given = {key: value for key, value in an_object(entry, "entry").items() if value is not None}
        if "record" not in given:
            return score_report(given, self.rules, self.number, self.first_pass_paid, self.next_opener)
        result = replay(self.read_record(given["record"]))
        for field, recorded in ("end", result.end), ("winner", result.winner):
            if given.get(field, recorded) != recorded:
                raise impossible(field, say(gettext_noop("“%(field)s” contradicts the record."), field=field))
        return result

    def read_record(self, written: Mapping[str, Any]) -> Record:
        """A record as this game's next hand, whatever it says of its own rules and number."""
        return read_record(written, self.rules, self.number, self.first_pass_paid)

    def deal(self, rng: Random, opener: int | None = None) -> Hand:
        """Deals the next hand. Where several seats may open, `opener` says which does; otherwise chance decides."""
        self._check_open()
        rules = self.rules
        if opens_with_double_six(rules, self.number):
            held, holder = deal_with_double_six(rules, rng)
            may_open: Sequence[int] = (holder,)
        else:
            held, may_open = deal_tiles(rules, rng), self.next_opener
        if opener is None:
            opener = rng.choice(may_open) if may_open else draw_opener(rules, rng)
        elif opener not in (may_open or SEATS):
            message = say(gettext_noop("Seat %(seat)s may not open this hand."), seat=opener)
            raise IllegalPlay("wrong_opener", message, field="opener")
        return Hand(rules, held, opener, self.number, self.first_pass_paid)

    def _check_open(self) -> None:
        if winner_at(self.rules.target, self.score):
            raise IllegalPlay("game_over", say(gettext_noop("The game is over.")))
