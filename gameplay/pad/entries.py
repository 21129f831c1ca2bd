"""The door for whatever a pad sends. An entry takes effect once, or else it is kept for the desk."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.prepared import insert, prepared
from common.refusals import Conflict, Refusal
from gameplay.alerts import call_director, keep_refused, settle
from gameplay.basis import Basis, with_moves
from gameplay.changes import for_changing, open_to_the_table
from gameplay.choosing import choose_sheet
from gameplay.comparison import Choice
from gameplay.confirmation import dispute_game
from gameplay.hands import has_key
from gameplay.models import PARTED, PARTED_LATE, TWO_VERSIONS, Alert, Game, Receipt
from gameplay.pad import sheet_entries
from gameplay.pad.sent import Kind, Outcome, Sent
from gameplay.pad.serializers import PadEntrySerializer
from gameplay.refused import runs_of
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Table, Tournament

# The receipt of a call from a table that has no game.
NO_GAME = UUID(int=0)
# The refusals that mean that the phone has another sheet than the server.
OTHER_SHEET = {"changed", "game_over", "not_last", "number_skipped", TWO_VERSIONS}


class OtherTable(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This game is played at another table."), code="other_table", field="game")


def receive(table: Table, entry: Mapping[str, Any], by: Actor) -> Outcome:
    with changing(table.tournament_id, even_if_finished=True) as tournament:
        sent = _checked(tournament, table, entry, by)
        if not _first_time(sent):
            return Outcome.REPEATED
        if sent.found and sent.found.table != table.number:
            raise OtherTable
        if sent.basis and sent.found and not sent.basis.has_teams_of(sent.found):
            return _keep(replace(sent, found=None), _typed_for(sent.basis, "other_pairs"))
        in_conflict = bool(sent.found and sent.found.in_conflict)
        if in_conflict and _waits_with_others(sent):
            return _keep(sent, _parted(PARTED))
        if entry["kind"] == Kind.CORRECTION:
            sent = sheet_entries.as_new_hand(sent, list(sent.alerts.values_list("key", flat=True)))
        try:
            with transaction.atomic():
                outcome = _apply(sent)
        except Refusal as refusal:
            return _keep(sent, _cause(sent, refusal))
        if in_conflict and outcome == Outcome.STORED:
            _take_what_now_fits(sent)
        return outcome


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


def _typed_for(basis: Basis, code: str) -> Conflict:
    """Names the sides, without which the desk cannot tell where the entry belongs."""
    message = _("This was typed for %(home)s against %(away)s, who no longer play this game.")
    return Conflict(message % dict(zip(("home", "away"), basis.teams, strict=True)), code=code)


def _cause(sent: Sent, refusal: Refusal) -> Refusal:
    if sent.basis and not sent.found:
        return _typed_for(sent.basis, refusal.code)
    if not (sent.basis and sent.entry["kind"] in SHEET_DOORS and refusal.code in OTHER_SHEET):
        return refusal
    if sent.game.state == Game.State.UNNEEDED:
        return refusal
    # A table's code must not reopen a game that is closed to the table.
    return _parted(PARTED if open_to_the_table(sent.game) else PARTED_LATE)


def _parted(code: str) -> Conflict:
    return Conflict(_("A phone has another sheet for this game."), code=code)


def _sent(tournament: Tournament, table: Table, entry: Mapping[str, Any], by: Actor) -> Sent:
    found = _games(tournament.pk, UUID(str(entry["game"]))) if entry.get("game") else []
    return Sent(tournament, table, by, entry, next(iter(found), None))


def _checked(tournament: Tournament, table: Table, entry: Mapping[str, Any], by: Actor) -> Sent:
    return replace(_sent(tournament, table, entry, by), basis=Basis.of(entry["on"]) if entry.get("on") else None)


@prepared
def _games(tournament_id: int, uuid: UUID) -> QuerySet[Game]:
    return with_moves(for_changing(Game.objects.filter(match__round__tournament=tournament_id, uuid=uuid)))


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


def _parted_entries(sent: Sent) -> list[Alert]:
    return list(sent.alerts.filter(game=sent.game, cause=PARTED))


def _waits_with_others(sent: Sent) -> bool:
    """Says whether the entry was typed on top of one that has parted from the stored sheet."""
    run = sent.entry.get("run")
    if not (run and sent.basis and sent.entry["kind"] in SHEET_DOORS):
        return False
    return any(alert.entry.get("run") == run for alert in _parted_entries(sent))


def _take_what_now_fits(sent: Sent) -> None:
    """Tries the parted entries again. After a restore, one phone's hands may only have lacked another's."""
    while any(_replay(sent, run) for run in runs_of(_parted_entries(sent))):
        pass


def _replay(trigger: Sent, run: Sequence[Alert]) -> bool:
    serializers = [PadEntrySerializer(data=alert.entry) for alert in run]
    if not all(serializer.is_valid() for serializer in serializers):
        return False
    entries = [serializer.validated_data for serializer in serializers]
    takers = {entry["of"]: entry["key"] for entry in entries if entry.get("of")}
    keys = {entry["key"] for entry in entries}
    try:
        with transaction.atomic():
            for alert, entry in zip(run, entries, strict=True):
                if entry["kind"] == Kind.UNDO_WALKOVER and entry.get("of") in keys:
                    continue
                marked = {"withdrawn_by": takers.get(entry["key"]), **entry}
                sent = _checked(trigger.tournament, trigger.table, marked, Actor.parse(alert.raised_by))
                _apply(sheet_entries.as_new_hand(sent, ()) if entry["kind"] == Kind.CORRECTION else sent)
    except Refusal:
        return False
    for alert in run:
        settle(alert, trigger.by, Alert.Outcome.USED)
    return True


def _apply(sent: Sent) -> Outcome:
    kind = Kind(sent.entry["kind"])
    if kind in SHEET_DOORS and sent.sheet_has_moved:
        raise Conflict(_("The desk moved this game's sheet, or swapped its sides, before this arrived."), code="moved")
    if kind != Kind.CHOICE and (key := sent.entry.get("settles")):
        version = sent.alerts.filter(key=key, cause=TWO_VERSIONS).first()
        if version is None:
            # The desk or the other phone has chosen first. Choosing again could enter the hand twice.
            return Outcome.REPEATED
        settle(version, sent.by, Alert.Outcome.KEPT if kind == Kind.WITHDRAWAL else Alert.Outcome.USED)
    return DOORS[kind](sent) or Outcome.STORED


def _choice(sent: Sent) -> Outcome | None:
    alert = sent.alerts.filter(kind=Alert.Kind.REFUSED, key=sent.entry["settles"], game=sent.game).first()
    if alert is None:
        return Outcome.REPEATED
    try:
        choose_sheet(alert, Choice(sent.entry["choice"]), sent.by, sent.entry["version"])
    except Refusal:
        # The two sheets are still kept, and the pad shows them as they are now.
        return Outcome.KEPT
    return None


def _dispute(sent: Sent) -> None:
    dispute_game(sent.game.pk, sent.by, sent.entry.get("reason", ""), sent.entry["key"])


def _call(sent: Sent) -> None:
    call_director(sent.tournament.pk, sent.by, note=sent.entry.get("reason", ""), **sent.about)


def _undo_call(sent: Sent) -> None:
    for call in sent.alerts.filter(kind=Alert.Kind.CALL):
        settle(call, sent.by)


Doors = dict[Kind, Callable[[Sent], Outcome | None]]
SHEET_DOORS: Doors = {
    Kind.HAND: sheet_entries.hand,
    Kind.CORRECTION: sheet_entries.correction,
    Kind.UNDO: sheet_entries.undo,
    Kind.PENALTY: sheet_entries.penalty,
    Kind.UNDO_PENALTY: sheet_entries.undo_penalty,
    Kind.WALKOVER: sheet_entries.walkover,
    Kind.UNDO_WALKOVER: sheet_entries.undo_walkover,
}
DOORS: Doors = {
    **SHEET_DOORS,
    Kind.DISPUTE: _dispute,
    Kind.CALL: _call,
    Kind.UNDO_CALL: _undo_call,
    Kind.CHOICE: _choice,
    # It does nothing but settle.
    Kind.WITHDRAWAL: lambda sent: None,
}
