"""Sets a phone's sheet beside the stored one from which it has parted, and works out what each choice would leave."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from enum import StrEnum
from hashlib import sha256

import domino
from common.refusals import Refusal
from gameplay.basis import Basis, Sanction, Score, name_of, sanction_of, scores_of
from gameplay.facts import Facts
from gameplay.hands import HandEntry
from gameplay.models import PARTED, PARTED_LATE, TWO_VERSIONS, Alert, FinalScore, Hand, Penalty
from gameplay.penalties import PenaltyEntry
from gameplay.refused import Undo, read_entry
from gameplay.results import ResultEntry


class Choice(StrEnum):
    STORED = "stored"
    PHONE = "phone"
    # Both were played, in this order.
    STORED_FIRST = "stored_first"
    PHONE_FIRST = "phone_first"


@dataclass(frozen=True)
class Line:
    """A hand as the two sheets are compared. One that the phone had only seen comes without its `hand`."""

    score: Score
    time_up: bool = False
    hand: Hand | None = field(default=None, compare=False)


@dataclass
class PhoneSheet:
    lines: list[Line]
    seen_penalties: list[Sanction]
    absent: str
    given: list[Penalty] = field(default_factory=list)
    # What the phone took back of the stored sheet: hands by their numbers, and penalties by their keys.
    undone: set[int] = field(default_factory=set)
    withdrawn: set[str] = field(default_factory=set)

    @property
    def penalties(self) -> list[Sanction]:
        return [*self.seen_penalties, *map(sanction_of, self.given)]


@dataclass(frozen=True)
class Comparison:
    run: Sequence[Alert]
    stored: Facts
    phone: PhoneSheet
    # The sheet that each possible choice would leave. Its new rows are not saved.
    outcomes: dict[Choice, Facts]

    @property
    def version(self) -> str:
        """A choice carries this, since it is meant only for the two sheets that were shown."""
        return sha256(repr([_summary(self.stored), [alert.key for alert in self.run]]).encode()).hexdigest()[:16]

    @property
    def shared(self) -> int:
        """Returns how many hands the two sheets have in common before they part."""
        return _common_start(_lines(self.stored), self.phone.lines)

    @property
    def offered(self) -> dict[Choice, Facts]:
        """Returns the outcomes, less those that would only repeat an earlier one."""
        distinct: dict[str, Choice] = {}
        for choice, facts in self.outcomes.items():
            distinct.setdefault(_summary(facts), choice)
        return {choice: self.outcomes[choice] for choice in distinct.values()}


def compare(run: Sequence[Alert], stored: Facts) -> Comparison | None:
    """Returns None for kept entries that are no second sheet of this game."""
    first = run[0]
    if first.cause in (PARTED, PARTED_LATE):
        basis = Basis.read(first.entry)
    elif first.cause == TWO_VERSIONS and len(run) == 1:
        # An entry that names no sheet is taken to follow the stored hands.
        penalties, absent = list(map(sanction_of, stored.penalties)), stored.final.absent if stored.final else ""
        basis = Basis((), "", 0, scores_of(stored.hands), penalties, absent)
    else:
        return None
    phone = basis and _phone_sheet(run, basis, stored)
    if not (basis and phone):
        return None
    outcomes = {Choice.STORED: stored}
    for choice in Choice.PHONE, Choice.STORED_FIRST, Choice.PHONE_FIRST:
        outcome = _outcome(choice, stored, phone, basis, asked=first.key)
        if _can_be(outcome, choice):
            outcomes[choice] = outcome
    return Comparison(run, stored, phone, outcomes)


def _phone_sheet(run: Sequence[Alert], basis: Basis, stored: Facts) -> PhoneSheet | None:
    """Replays the kept entries on the sheet that the first was typed on."""
    as_stored = _lines(stored)
    timed = {(at, line.score) for at, line in enumerate(as_stored) if line.time_up}
    lines = [Line(score, (at, score) in timed) for at, score in enumerate(basis.hands)]
    sheet = PhoneSheet(lines, list(basis.penalties), basis.absent)
    for alert in run:
        entry, sent = read_entry(alert), alert.entry
        if isinstance(entry, HandEntry):
            hand = Hand(number=entry.number, key=alert.key, entry=dict(entry.told), time_up=entry.time_up)
            if (score := _score(hand, stored)) is None:
                return None
            lines[entry.number - 1 :] = [Line(score, entry.time_up, hand)]
        elif isinstance(entry, Undo):
            del lines[entry.number - 1 :]
            if not sent.get("unsent") or sent.get("of") in [name_of(hand) for hand in stored.hands]:
                sheet.undone.add(entry.number)
        elif isinstance(entry, PenaltyEntry):
            sheet.given.append(_penalty(entry, alert.key, len(lines) + 1, stored))
        elif isinstance(entry, ResultEntry):
            sheet.absent = entry.absent
        elif sent.get("kind") == "undo_walkover":
            sheet.absent = ""
        elif sent.get("kind") == "undo_penalty":
            _withdraw(sheet, str(sent.get("of")), stored)
        else:
            return None
    return sheet


def _score(hand: Hand, stored: Facts) -> Score | None:
    lines, rules = stored.sheet().lines, stored.game.match.round.game_rules
    before = lines[hand.number - 1].before if hand.number <= len(lines) else domino.Game(rules, number=hand.number)
    try:
        return before.score_entry(hand.entry).score
    except domino.DominoError:
        return None


def _penalty(entry: PenaltyEntry, key: str, number: int, stored: Facts) -> Penalty:
    player = stored.game.seats[entry.seat] if entry.seat in range(4) and entry.seat is not None else None
    given = {"against": entry.against, "points": entry.points, "card": entry.card, "reason": entry.reason}
    return Penalty(key=key, hand_number=number, player=player, **given)


def _withdraw(sheet: PhoneSheet, key: str, stored: Facts) -> None:
    sheet.given = [penalty for penalty in sheet.given if penalty.key != key]
    for penalty in stored.penalties:
        if penalty.key == key and sanction_of(penalty) in sheet.seen_penalties:
            sheet.seen_penalties.remove(sanction_of(penalty))
            sheet.withdrawn.add(key)


def _outcome(choice: Choice, stored: Facts, phone: PhoneSheet, basis: Basis, asked: str) -> Facts:
    hands = [_at(number, hand) for number, hand in enumerate(_hands(choice, stored, phone), 1)]
    penalties = [penalty for penalty in stored.penalties if penalty.key not in phone.withdrawn]
    unseen = basis.unseen_penalties(stored)
    for penalty in map(copy, phone.given):
        penalty.hand_number = min(penalty.hand_number, len(hands) + 1)
        alike = next((other for other in unseen if sanction_of(other) == sanction_of(penalty)), None)
        # A penalty that both sheets have counts once, unless the question is whether it was given twice.
        if alike and (penalty.key != asked or choice == Choice.PHONE):
            unseen.remove(alike)
            continue
        rival = next((other for other in unseen if other.against == penalty.against), None)
        if rival and rival in penalties and penalty.key == asked and choice == Choice.PHONE:
            unseen.remove(rival)
            penalties.remove(rival)
        penalties.append(penalty)
    final = stored.final
    if not (final and phone.absent and final.absent == phone.absent) and (phone.absent or choice == Choice.PHONE):
        final = FinalScore(absent=phone.absent) if phone.absent else None
    return Facts(stored.game, hands, penalties, final)


def _hands(choice: Choice, stored: Facts, phone: PhoneSheet) -> Iterator[Hand]:
    """Yields once each hand that both sheets have. Where they differ, the choice says which, or in what order."""
    ours, theirs = _lines(stored), phone.lines
    start = _common_start(ours, theirs)
    yield from stored.hands[:start]
    matcher = SequenceMatcher(None, ours[start:], theirs[start:], autojunk=False)
    for tag, first, last, their_first, their_last in matcher.get_opcodes():
        here, there = stored.hands[start + first : start + last], theirs[start + their_first : start + their_last]
        typed = [line.hand for line in there if line.hand]
        if tag == "equal":
            yield from here
        elif choice == Choice.PHONE:
            # A stored hand gives way only to one that the phone typed in its place, or to its undo.
            seen = len(there) - len(typed)
            after = [hand for hand in here[len(there) :] if hand.number not in phone.undone]
            yield from [*here[:seen], *typed, *after]
        else:
            yield from [*here, *typed] if choice == Choice.STORED_FIRST else [*typed, *here]


def _at(number: int, hand: Hand) -> Hand:
    if hand.pk and hand.number == number:
        return hand
    return Hand(number=number, key="" if hand.pk else hand.key, entry=hand.entry, time_up=hand.time_up)


def _can_be(outcome: Facts, choice: Choice) -> bool:
    """No hand is played after the game's end, nor in a game that has a final score."""
    try:
        lines = outcome.sheet().lines
    except Refusal:
        return False
    if choice == Choice.PHONE:
        return all(line.counted or line.hand.pk for line in lines)
    return not outcome.final and all(line.counted for line in lines)


def _lines(facts: Facts) -> list[Line]:
    return [Line(line.result.score, line.hand.time_up) for line in facts.sheet().lines]


def _common_start(one: Sequence[Line], other: Sequence[Line]) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _summary(facts: Facts) -> str:
    return repr([_lines(facts), sorted(map(sanction_of, facts.penalties)), str(facts.final)])
