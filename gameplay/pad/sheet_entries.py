"""The entries that write on a game's sheet. Each takes effect only on the sheet that its sender saw."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from gameplay.basis import Score, name_of, sanction_of, scores_of, was_corrected
from gameplay.changes import GameChange
from gameplay.hands import add_hand, remove_hand, replace_hand
from gameplay.models import Hand
from gameplay.pad.sent import Kind, Outcome, Sent
from gameplay.penalties import PenaltyEntry, add_penalty, remove_penalty
from gameplay.results import ResultEntry, remove_result, set_result
from tournaments.engine_refusals import engine_refusals


def sheet_changed() -> Conflict:
    return Conflict(_("The sheet had changed before this reached it."), code="changed")


def hand(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        if sent.withdrawn:
            return _note_withdrawn(change, sent)
        if _stands_so(change, sent):
            return Outcome.REPEATED
        if sent.hand.number == len(change.facts.hands) + 1 and not _follows(change, sent):
            raise sheet_changed()
        add_hand(change, sent.hand)
        return None


def _note_withdrawn(change: GameChange, sent: Sent) -> Outcome | None:
    """Lists the hand among those that were undone, if it would have fitted. It is never in conflict."""
    if sent.basis and sent.basis.hands == scores_of(change.facts.hands):
        with suppress(Refusal), transaction.atomic():
            add_hand(change, sent.hand)
            remove_hand(change, sent.hand.number)
            return None
    return Outcome.REPEATED


def as_new_hand(sent: Sent, kept: Collection[str]) -> Sent:
    """Turns the correction of a hand that never stood on the sheet into a hand, so that it replaces nobody else's."""
    entry, basis = sent.entry, sent.basis
    if not (basis and sent.found and entry.get("unsent")) or sent.sheet_has_moved or entry.get("of") in kept:
        return sent
    if (named := _named(sent)) and (not named.replaced_at or was_corrected(sent.game, named.number, entry["was"])):
        return sent
    on = entry["on"] | {"hands": entry["on"]["hands"][:-1]}
    return replace(sent, entry={**entry, "kind": Kind.HAND, "on": on}, basis=replace(basis, hands=basis.hands[:-1]))


def correction(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        if not _is_as_seen(change, sent):
            if _stands_so(change, sent):
                return Outcome.REPEATED
            raise sheet_changed()
        replace_hand(change, sent.hand, "")
        return None


def undo(sent: Sent) -> Outcome | None:
    number, name = sent.entry["number"], sent.entry.get("of")
    with sent.changing_its_game() as change:
        named = _named(sent)
        if name and not named:
            # After a restore, the phone that typed the hand may have yet to send it again.
            sent.forestall(name)
            if sent.entry.get("unsent"):
                return Outcome.REPEATED
        if named and named.replaced_at and not was_corrected(change.game, number, sent.entry["was"]):
            return Outcome.REPEATED
        if number > len(change.facts.hands):
            return Outcome.REPEATED
        if not _is_as_seen(change, sent):
            raise sheet_changed()
        remove_hand(change, number)
        return None


def _named(sent: Sent) -> Hand | None:
    """Finds the hand that an undo or a correction names, even if it no longer stands."""
    name = sent.entry.get("of")
    return next((hand for hand in sent.game.hands.all() if name_of(hand) == name), None) if name else None


def _score(change: GameChange, sent: Sent) -> Score:
    sheet, number = change.facts.sheet(), sent.hand.number
    before = sheet.lines[number - 1].before if number < sheet.next_number else sheet.game
    with engine_refusals():
        return before.score_entry(sent.hand.told).score


def _follows(change: GameChange, sent: Sent) -> bool:
    basis, number = sent.basis, sent.entry["number"]
    if basis is None or basis.hands[: number - 1] == scores_of(change.facts.hands[: number - 1]):
        return True
    return basis.leads_to(change.facts, number, None if sent.entry["kind"] == Kind.UNDO else _score(change, sent))


def _stands_so(change: GameChange, sent: Sent) -> bool:
    """Says whether the sheet has this hand with the same score, as when two phones have sent it."""
    for line in change.facts.sheet().lines[sent.hand.number - 1 : sent.hand.number]:
        same = (_score(change, sent), sent.hand.time_up) == (line.result.score, line.hand.time_up)
        return same and _follows(change, sent)
    return False


def _is_as_seen(change: GameChange, sent: Sent) -> bool:
    """Says whether the hand is as the phone last saw it. One that was offline must not change a hand it never saw."""
    number = sent.entry["number"]
    return scores_of(change.facts.hands[number - 1 : number]) == [tuple(sent.entry["was"])] and _follows(change, sent)


def penalty(sent: Sent) -> Outcome | None:
    given = {name: sent.entry[name] for name in ("against", "points", "reason", "card", "seat") if name in sent.entry}
    entry = PenaltyEntry(key=sent.entry["key"], **given)
    with sent.changing_its_game() as change:
        if sent.withdrawn or change.game.penalties.filter(key=entry.key).exists():
            return Outcome.REPEATED
        if basis := sent.basis:
            rivals = [other for other in basis.unseen_penalties(change.facts) if other.against == entry.against]
            this_hand = len(basis.hands) + 1
            if any((sanction_of(other), other.hand_number) == (sanction_of(entry), this_hand) for other in rivals):
                return Outcome.REPEATED
            if rivals:
                raise sheet_changed()
        add_penalty(change, entry)
        return None


def undo_penalty(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        named = change.game.penalties.filter(key=sent.entry["of"]).first()
        if named is None and sent.basis is None:
            raise Conflict(_("The game has no such penalty."), code="no_such_penalty")
        if named is None:
            sent.forestall(sent.entry["of"])
            if sent.entry.get("unsent") or len(change.facts.penalties) < len(sent.entry["on"]["penalties"]):
                return Outcome.REPEATED
            raise sheet_changed()
        if not named.replaced_at:
            remove_penalty(change, named)
        return None


def walkover(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        if sent.withdrawn:
            # A walkover keeps no key, so its undo could not tell it from another phone's.
            sent.forestall(sent.entry["withdrawn_by"])
            return Outcome.REPEATED
        final = change.facts.final
        if final and final.absent == sent.entry["absent"]:
            return Outcome.REPEATED
        other_hands = sent.basis and sent.basis.hands != scores_of(change.facts.hands)
        if final or other_hands or list(change.game.score) != sent.entry["was"]:
            raise sheet_changed()
        set_result(change, ResultEntry(absent=sent.entry["absent"]))
        return None


def undo_walkover(sent: Sent) -> None:
    with sent.changing_its_game() as change:
        final = change.facts.final
        if final and (not final.absent or (sent.basis and sent.basis.absent != final.absent)):
            raise sheet_changed()
        remove_result(change)
