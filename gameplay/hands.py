"""The doors for a hand: record it, correct it, undo it.

`add_hand`, `replace_hand` and `remove_hand` are the same doors for a caller that already holds the game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import domino
from common.prepared import insert, prepared
from common.refusals import Conflict, Refusal
from gameplay.changes import GameChange, changing_game, open_to_the_table
from gameplay.models import Hand
from gameplay.recount import hand_totals
from gameplay.sheets import SheetLine
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action
from tournaments.engine_refusals import engine_refusals
from tournaments.names import clean_reason

RECORDED = action("hand.recorded", gettext_lazy("Hand entered"))
CORRECTED = action("hand.corrected", gettext_lazy("Hand corrected"))
UNDONE = action("hand.undone", gettext_lazy("Hand undone"))

ENTRY_KEYS = ("end", "winner", "pips", "points", "last", "opener")
RECORD_KEYS = ("opener", "deal", "plays", "left", "pips")


class Rare(Refusal):
    """Refuses a figure that is possible, but more often a slip. A page asks once, and then sends it as meant."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="rare")


@dataclass(frozen=True)
class HandEntry:
    number: int
    # What the rules engine reads: the end with the pips or the points, or the record.
    told: Mapping[str, Any]
    key: str = ""
    # The clock ran out during this hand.
    time_up: bool = False
    ask_if_rare: bool = False
    # Only a hand that was played on screen has these.
    seed: str = ""
    timed_out: Sequence[int] = ()


def record_hand(game_id: int, entry: HandEntry, by: Actor) -> bool:
    """Enters the next hand. Returns False, and stores nothing, if the entry's key has been here before."""
    with changing_game(game_id, by) as change:
        return add_hand_once(change, entry)


def correct_hand(game_id: int, entry: HandEntry, by: Actor, reason: str = "") -> None:
    with changing_game(game_id, by) as change:
        if not (entry.key and has_key(change.game.pk, entry.key)):
            replace_hand(change, entry, reason)


def undo_hand(game_id: int, number: int, by: Actor, reason: str = "") -> None:
    with changing_game(game_id, by) as change:
        remove_hand(change, number, reason)


def remove_hand(change: GameChange, number: int, reason: str = "") -> None:
    """Undoes a hand. Only the last can be undone, so that the sheet never has a gap."""
    hand = _hand(change, number)
    if number != len(change.facts.hands):
        raise Conflict(_("Only the last hand can be undone; an earlier one can be corrected."), code="not_last")
    check_may_correct(change, reason)
    _check_not_on_screen(change)
    change.facts.hands.pop().retire(change.by)
    # A penalty of the hand under way stays with it, and that hand now has this number.
    for penalty in change.facts.penalties:
        if penalty.hand_number > number:
            penalty.hand_number = number
            penalty.save(update_fields=["hand_number"])
    change.changed = True
    change.log(UNDONE, before=_for_the_log(hand), reason=reason)


def add_hand_once(change: GameChange, entry: HandEntry) -> bool:
    if entry.key and has_key(change.game.pk, entry.key):
        return False
    add_hand(change, entry)
    return True


@prepared
def has_key(game_id: int, key: str) -> QuerySet[Hand, tuple[int]]:
    """Finds a hand that was ever stored under this key, even one that has been undone."""
    return Hand.objects.filter(game=game_id, key=key).order_by().values_list("pk")


def add_hand(change: GameChange, entry: HandEntry) -> None:
    hand = next_hand(change, entry)
    if not entry.seed:
        _check_not_on_screen(change)
    insert(hand)
    change.facts.hands.append(hand)
    change.changed = True
    change.log(RECORDED, after=_for_the_log(hand))


def next_hand(change: GameChange, entry: HandEntry) -> Hand:
    """Checks and scores the next hand, with no query, and stores nothing."""
    sheet = change.facts.sheet()
    numbers = {"number": entry.number, "next": sheet.next_number}
    if entry.number < sheet.next_number:
        raise Conflict(_("Hand %(number)s is already on the sheet.") % numbers, code="number_taken", field="number")
    if sheet.finished or change.is_called_off:
        raise Conflict(_("The game is over, so there is no hand %(number)s.") % numbers, code="game_over")
    if entry.number > sheet.next_number:
        message = _("Hand %(next)s must come before hand %(number)s.")
        raise Conflict(message % numbers, code="number_skipped", field="number")
    if entry.number > limits.HANDS_PER_GAME:
        message = _("A game cannot have more than %(limit)s hands.")
        raise Refusal(message % {"limit": limits.HANDS_PER_GAME}, code="limit", field="number")
    return _scored(change, entry, sheet.game)


def replace_hand(change: GameChange, entry: HandEntry, reason: str) -> bool:
    """Corrects a hand. Returns False if the sheet already has it just so."""
    old = _hand(change, entry.number)
    new = _scored(change, entry, change.facts.sheet().lines[entry.number - 1].before)
    if (new.entry, new.time_up) == (old.entry, old.time_up):
        return False
    if not change.by.is_desk and entry.number != len(change.facts.hands):
        raise Conflict(_("Only the last hand can be changed at the table. Call the director."), code="not_last")
    check_may_correct(change, reason)
    _check_not_on_screen(change)
    old.retire(change.by)
    new.reason = clean_reason(reason)
    new.save()
    change.facts.hands[entry.number - 1] = new
    change.changed = True
    change.log(CORRECTED, before=_for_the_log(old), after=_for_the_log(new), reason=reason)
    return True


def check_hand(change: GameChange, entry: HandEntry) -> None:
    """Refuses an impossible hand that cannot be entered yet, because an earlier one is missing."""
    _scored(change, entry, domino.Game(change.game.match.round.game_rules, number=entry.number))


def _hand(change: GameChange, number: int) -> Hand:
    if not 1 <= number <= len(change.facts.hands):
        raise Conflict(_("The sheet has no hand %(number)s.") % {"number": number}, code="no_such_hand")
    return change.facts.hands[number - 1]


def check_may_correct(change: GameChange, reason: str) -> None:
    change.check_open()
    if not open_to_the_table(change.game) and not clean_reason(reason):
        raise Refusal(_("This game is finished, so say why it is changed."), code="reason_needed", field="reason")


def _check_not_on_screen(change: GameChange) -> None:
    """Keeps whoever has the table's code from escaping a bad deal by entering the hand or undoing the last."""
    if not change.by.is_desk and change.on_screen:
        message = _("This game is played on screen, so only the director can enter or change its hands.")
        raise Conflict(message, code="on_screen")


def _scored(change: GameChange, entry: HandEntry, before: domino.Game) -> Hand:
    with engine_refusals():
        result = before.score_entry(entry.told)
    if entry.ask_if_rare and result.rare:
        raise Rare(_("A hand of %(points)s points is rare. Is it right?") % {"points": result.points})
    hand = Hand(
        game=change.game,
        number=entry.number,
        key=entry.key,
        entry=_as_stored(entry.told, before),
        time_up=entry.time_up,
        seed=entry.seed,
        timed_out=list(entry.timed_out),
        entered_by=str(change.by),
    )
    hand.scored = before, result
    for name, value in hand_totals(SheetLine(hand, result, before, result.score, counted=True)).items():
        setattr(hand, name, value)
    return hand


def _as_stored(told: Mapping[str, Any], before: domino.Game) -> dict[str, Any]:
    """Returns only what the engine has read and checked, and leaves behind whatever else was sent."""
    if told.get("record") is not None:
        record = before.read_record(told["record"]).to_json()
        return {"record": {key: record[key] for key in RECORD_KEYS if key in record}}
    stored = {key: told[key] for key in ENTRY_KEYS if told.get(key) is not None}
    if "pips" in stored:
        stored["pips"] = list(stored["pips"])
    if told.get("bonuses"):
        stored["bonuses"] = [{"kind": bonus["kind"], "side": bonus["side"]} for bonus in told["bonuses"]]
    return stored


def _for_the_log(hand: Hand) -> dict[str, Any]:
    told = {key: value for key, value in hand.entry.items() if key == "pips"}
    return {"hand": hand.number, "end": hand.end, **told, "score": [hand.home_points, hand.away_points]}
