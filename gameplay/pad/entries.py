"""The door for whatever a pad sends. An entry takes effect once, or else it is kept for the desk."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.prepared import insert, prepared
from common.refusals import Conflict, Refusal
from gameplay.alerts import call_director, keep_refused, open_alerts, settle
from gameplay.changes import GameChange, changing_locked_games, for_changing
from gameplay.confirmation import dispute_game
from gameplay.hands import HandEntry, add_hand, has_key, remove_hand, replace_hand
from gameplay.models import Alert, Game, Receipt
from gameplay.penalties import PenaltyEntry, give_penalty, withdraw_penalty
from gameplay.results import ResultEntry, clear_result, set_result
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.engine_refusals import engine_refusals
from tournaments.models import Table, Tournament

# The receipt of a call from a table that has no game.
NO_GAME = UUID(int=0)
# The refusal that the table can settle itself, by choosing between the two hands.
TWO_VERSIONS = "number_taken"


class Kind(StrEnum):
    HAND = "hand"
    CORRECTION = "correction"
    UNDO = "undo"
    PENALTY = "penalty"
    UNDO_PENALTY = "undo_penalty"
    WALKOVER = "walkover"
    UNDO_WALKOVER = "undo_walkover"
    DISPUTE = "dispute"
    CALL = "call"
    UNDO_CALL = "undo_call"
    WITHDRAWAL = "withdrawal"


class Outcome(StrEnum):
    STORED = "stored"
    REPEATED = "repeated"
    KEPT = "kept"


class OtherTable(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This game is played at another table."), code="other_table", field="game")


@dataclass(frozen=True)
class Sent:
    """Holds an entry with its tournament and its game, as they were read under the lock."""

    tournament: Tournament
    table: Table
    by: Actor
    entry: Mapping[str, Any]
    found: Game | None

    @property
    def game(self) -> Game:
        if self.found is None:
            raise Conflict(_("This game is no longer in the tournament."), code="deleted")
        return self.found

    @property
    def about(self) -> dict[str, Any]:
        return {"key": self.entry["key"], "game_id": self.found and self.found.pk, "table": self.table.number}

    @property
    def hand(self) -> HandEntry:
        return HandEntry(self.entry["number"], self.entry, self.entry["key"], self.entry.get("time_up", False))

    @property
    def alerts(self) -> QuerySet[Alert]:
        return open_alerts(self.tournament).filter(table=self.table.number)

    @contextmanager
    def changing_its_game(self) -> Iterator[GameChange]:
        with changing_locked_games(self.tournament, [self.game], self.by) as changes:
            yield changes[self.game.pk]


def receive(table: Table, entry: Mapping[str, Any], by: Actor) -> Outcome:
    with changing(table.tournament_id, even_if_finished=True) as tournament:
        sent = _sent(tournament, table, entry, by)
        if not _first_time(sent):
            return Outcome.REPEATED
        if sent.found and sent.found.table != table.number:
            raise OtherTable
        try:
            with transaction.atomic():
                return _apply(sent)
        except Refusal as refusal:
            return _keep(sent, refusal)


def pass_to_desk(table: Table, entry: Mapping[str, Any], by: Actor) -> Outcome:
    """Keeps for the desk an entry that `receive` could not take, as when its game has moved. It changes no game."""
    with changing(table.tournament_id, even_if_finished=True) as tournament:
        sent = _sent(tournament, table, entry, by)
        if not _first_time(sent):
            return Outcome.REPEATED
        moved = sent.found and sent.found.table != table.number
        cause = OtherTable() if moved else Refusal(_("The entry could not be read."))
        return _keep(sent, cause)


def _keep(sent: Sent, cause: Refusal) -> Outcome:
    # Half an emoji or an infinite number can be sent, but no page or answer could show it.
    showable = json.loads(json.dumps(sent.entry, ensure_ascii=False).encode(errors="replace"), parse_constant=str)
    keep_refused(sent.tournament.pk, sent.by, showable, cause, **sent.about)
    return Outcome.KEPT


def _sent(tournament: Tournament, table: Table, entry: Mapping[str, Any], by: Actor) -> Sent:
    found = _games(tournament.pk, UUID(str(entry["game"]))) if entry.get("game") else []
    return Sent(tournament, table, by, entry, next(iter(found), None))


@prepared
def _games(tournament_id: int, uuid: UUID) -> QuerySet[Game]:
    return for_changing(Game.objects.filter(match__round__tournament=tournament_id, uuid=uuid))


def _first_time(sent: Sent) -> bool:
    tournament_id, key = sent.tournament.pk, sent.entry["key"]
    game_uuid = UUID(str(sent.entry.get("game") or NO_GAME))
    if _receipts(tournament_id, game_uuid, key):
        return False
    insert(Receipt(tournament_id=tournament_id, game_uuid=game_uuid, key=key))
    # An archive carries the keys of hands, but no receipts.
    return not (sent.found and has_key(sent.found.pk, key))


@prepared
def _receipts(tournament_id: int, game_uuid: UUID, key: str) -> QuerySet[Receipt]:
    return Receipt.objects.filter(tournament=tournament_id, game_uuid=game_uuid, key=key)


def _apply(sent: Sent) -> Outcome:
    if key := sent.entry.get("settles"):
        version = sent.alerts.filter(key=key, cause=TWO_VERSIONS).first()
        if version is None:
            # The desk or the other phone has chosen first. Choosing again could enter the hand twice.
            return Outcome.REPEATED
        settle(version, sent.by, Alert.Outcome.KEPT if sent.entry["kind"] == Kind.WITHDRAWAL else Alert.Outcome.USED)
    return DOORS[Kind(sent.entry["kind"])](sent) or Outcome.STORED


def _hand(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        if _stands_so(change, sent.hand):
            return Outcome.REPEATED
        add_hand(change, sent.hand)
        return None


def _correction(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        if not _is_as_seen(change, sent):
            if _stands_so(change, sent.hand):
                return Outcome.REPEATED
            raise _changed()
        replace_hand(change, sent.hand, "")
        return None


def _undo(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        if sent.entry["number"] > len(change.facts.hands):
            return Outcome.REPEATED
        if not _is_as_seen(change, sent):
            raise _changed()
        remove_hand(change, sent.entry["number"])
        return None


def _stands_so(change: GameChange, entry: HandEntry) -> bool:
    """Says whether the sheet has this hand with the same score, as when two phones have sent it."""
    for line in change.facts.sheet().lines[entry.number - 1 : entry.number]:
        with engine_refusals():
            score = line.before.score_entry(entry.told).score
        return (score, entry.time_up) == (line.result.score, line.hand.time_up)
    return False


def _is_as_seen(change: GameChange, sent: Sent) -> bool:
    """Says whether the hand is as the phone last saw it. One that was offline must not change a hand it never saw."""
    number = sent.entry["number"]
    was: Sequence[int] = sent.entry["was"]
    return [[hand.home_points, hand.away_points] for hand in change.facts.hands[number - 1 : number]] == [was]


def _changed() -> Conflict:
    return Conflict(_("The sheet had changed before this reached it."), code="changed")


def _penalty(sent: Sent) -> None:
    given = {name: sent.entry[name] for name in ("against", "points", "reason", "card", "seat") if name in sent.entry}
    give_penalty(sent.game.pk, PenaltyEntry(key=sent.entry["key"], **given), sent.by)


def _undo_penalty(sent: Sent) -> None:
    penalty = sent.game.penalties.filter(key=sent.entry["of"]).first()
    if penalty is None:
        raise Conflict(_("The game has no such penalty."), code="no_such_penalty")
    withdraw_penalty(sent.game.pk, penalty.pk, sent.by)


def _walkover(sent: Sent) -> Outcome | None:
    with sent.changing_its_game() as change:
        final = change.facts.final
        if final and final.absent == sent.entry["absent"]:
            return Outcome.REPEATED
        if final or list(change.game.score) != sent.entry["was"]:
            raise _changed()
        set_result(change, ResultEntry(absent=sent.entry["absent"]))
        return None


def _undo_walkover(sent: Sent) -> None:
    if sent.game.final_scores.current().filter(absent="").exists():
        raise _changed()
    clear_result(sent.game.pk, sent.by)


def _dispute(sent: Sent) -> None:
    dispute_game(sent.game.pk, sent.by, sent.entry.get("reason", ""), sent.entry["key"])


def _call(sent: Sent) -> None:
    call_director(sent.tournament.pk, sent.by, note=sent.entry.get("reason", ""), **sent.about)


def _undo_call(sent: Sent) -> None:
    for call in sent.alerts.filter(kind=Alert.Kind.CALL):
        settle(call, sent.by)


DOORS: dict[Kind, Callable[[Sent], Outcome | None]] = {
    Kind.HAND: _hand,
    Kind.CORRECTION: _correction,
    Kind.UNDO: _undo,
    Kind.PENALTY: _penalty,
    Kind.UNDO_PENALTY: _undo_penalty,
    Kind.WALKOVER: _walkover,
    Kind.UNDO_WALKOVER: _undo_walkover,
    Kind.DISPUTE: _dispute,
    Kind.CALL: _call,
    Kind.UNDO_CALL: _undo_call,
    # It does nothing but settle.
    Kind.WITHDRAWAL: lambda sent: None,
}
