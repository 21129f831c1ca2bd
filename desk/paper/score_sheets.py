"""A game's score sheet as it is printed: the columns that its rules need, and its lines, blank or filled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

import domino
from gameplay.facts import Facts
from gameplay.models import Game, Penalty
from gameplay.sheets import SheetLine
from tournaments.choices import Absent
from tournaments.variants import BONUS_LABELS

LINES = 24

SEAT_LETTERS = "ABCD"


@dataclass(frozen=True)
class Columns:
    """What a sheet asks about a hand, beyond each pair's pips, points and total."""

    by_player: bool
    blocker: bool
    opener: bool
    bonuses: tuple[domino.BonusKind, ...]

    @property
    def wide(self) -> bool:
        """A sheet that asks for nothing more fits on half a page."""
        return bool(self.by_player or self.blocker or self.opener or self.bonuses)

    @property
    def of_the_hand(self) -> int:
        return 2 + self.blocker + self.opener

    @property
    def of_a_pair(self) -> int:
        return 3 + self.by_player + len(self.bonuses)

    @property
    def bonus_labels(self) -> list[str]:
        return [str(BONUS_LABELS[kind]) for kind in self.bonuses]


@dataclass(frozen=True)
class PrintedRow:
    number: int | None = None
    # After the hand's number: whether it was blocked, the seats asked for, then each pair's cells.
    cells: Sequence[object] = ()
    penalty: Penalty | None = None
    struck: bool = False


@dataclass(frozen=True)
class PrintedSheet:
    """A game with more lines than a sheet has goes on to another, and the last has the result."""

    game: Game | None = None
    rows: Sequence[PrintedRow] = ()
    facts: Facts | None = None
    part: int = 1
    parts: int = 1

    @property
    def finished(self) -> bool:
        return bool(self.facts and self.facts.game.finished)

    @property
    def result(self) -> Sequence[object]:
        return self.facts.game.score if self.facts and self.finished else ("", "")

    @property
    def absent(self) -> list[bool]:
        return [bool(self.facts and self.facts.game.absent in (side, Absent.BOTH)) for side in domino.Side]

    @property
    def time_up(self) -> bool:
        if not self.facts or not self.finished:
            return False
        return self.facts.final.time_up if self.facts.final else any(hand.time_up for hand in self.facts.hands)


def columns_for(rules: domino.Rules) -> Columns:
    needs = domino.needs(rules)
    return Columns(bool(needs.four_hands), bool(needs.last), bool(needs.opener), rules.bonuses)


def reminders_for(rules: domino.Rules) -> list[str]:
    """What the scorer must know to turn pips into points."""
    everybody = rules.count is domino.Count.ALL
    reminders = [_("The pips of all four count.") if everybody else _("The opponents' pips count.")]
    if rules.round_to > 1:
        up = rules.rounding is domino.Rounding.UP
        reminders.append(_("Round up to ten.") if up else _("Round to the nearest ten; a five goes down."))
    if rules.pips_per_point > 1:
        reminders.append(_("Every ten pips make one point."))
    return reminders + [f"{BONUS_LABELS[kind]}: {_worth(rules, kind)}." for kind in rules.bonuses]


def _worth(rules: domino.Rules, kind: domino.BonusKind) -> str:
    if kind is domino.BonusKind.EARLY_HAND:
        return ", ".join(map(str, rules.early_hand[:LINES]))
    if kind is domino.BonusKind.FORCED_PASS and rules.first_forced_pass:
        figures = {"first": rules.first_forced_pass, "later": rules.forced_pass}
        return _("%(first)s for the first, then %(later)s") % figures
    return str(getattr(rules, kind))


def blank_rows(columns: Columns, first: int = 1, count: int = LINES) -> list[PrintedRow]:
    cells = [""] * (columns.of_the_hand - 1 + 2 * columns.of_a_pair)
    return [PrintedRow(number, cells) for number in range(first, first + count)]


def filled_sheets(facts: Facts, columns: Columns) -> list[PrintedSheet]:
    """Blank lines follow the last hand, so that a game can go on by hand when the phones fail."""
    rows = list(_rows(facts, columns))
    rows += blank_rows(columns, len(facts.hands) + 1, -len(rows) % LINES if rows else LINES)
    parts = len(rows) // LINES
    return [PrintedSheet(facts.game, rows[part * LINES :][:LINES], facts, part + 1, parts) for part in range(parts)]


def _rows(facts: Facts, columns: Columns) -> Iterator[PrintedRow]:
    lines = facts.sheet().lines
    for line in lines:
        struck = bool(facts.final) or not line.counted
        yield from (PrintedRow(penalty=p, struck=struck) for p in facts.penalties if p.hand_number == line.hand.number)
        yield PrintedRow(line.hand.number, _cells(line, columns), struck=struck)
    yield from (PrintedRow(penalty=p, struck=bool(facts.final)) for p in facts.penalties if p.hand_number > len(lines))


def _cells(line: SheetLine, columns: Columns) -> list[object]:
    result, entry = line.result, line.hand.entry
    blocked = result.end is domino.End.BLOCK
    cells: list[object] = ["×" if blocked else ""]
    if columns.blocker:
        cells.append(_letter(result.last if blocked else None))
    if columns.opener:
        cells.append(_letter(entry.get("record", entry).get("opener")))
    for index, side in enumerate(domino.Side):
        earned: Counter[str] = Counter()
        for bonus in result.bonuses:
            earned[bonus.kind] += bonus.points if bonus.side == side else 0
        cells += _pips(result.pips, index, columns.by_player)
        cells += [earned[kind] or "" for kind in columns.bonuses]
        cells += [result.score[index] or "", line.total[index]]
    return cells


def _pips(pips: Sequence[int], side: int, by_player: bool) -> list[object]:
    """A hand may have been entered with no pips, with each pair's, or with each player's."""
    held = pips[side::2]
    if not by_player:
        return [sum(held) if held else ""]
    if len(held) == 1:
        return [f"Σ {held[0]}", ""]
    return [*held] or ["", ""]


def _letter(seat: int | None) -> str:
    return "" if seat is None else SEAT_LETTERS[seat]
