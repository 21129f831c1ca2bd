"""What the desk can do with an entry that the server did not accept: read it, and put it into a game after all."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from common.refusals import Conflict, Refusal
from domino import Side
from gameplay.alerts import open_alerts, settle
from gameplay.basis import Basis, scores_of
from gameplay.changes import GameChange, changing_game
from gameplay.hands import HandEntry, add_hand, remove_hand, replace_hand
from gameplay.mixups import from_the_other_side
from gameplay.models import PARTED, PARTED_LATE, Alert, Game
from gameplay.penalties import PenaltyEntry, add_penalty
from gameplay.results import ResultEntry, set_result
from gameplay.serializers import (
    ResultSerializer,
    ToldHandSerializer,
    ToldPenaltySerializer,
    hand_entry,
    penalty_entry,
    result_entry,
)
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.engine_refusals import engine_refusals


@dataclass(frozen=True)
class Undo:
    number: int


Entry = HandEntry | Undo | PenaltyEntry | ResultEntry


class _Numbered(ToldHandSerializer):
    number = serializers.IntegerField(min_value=1)


def read_entry(alert: Alert) -> Entry | None:
    """Reads the entry that an alert keeps. Returns None if no door could take it."""
    sent = alert.entry
    kind = sent.get("kind")
    try:
        if kind in ("hand", "correction"):
            return hand_entry(_Numbered().run_validation(sent))
        if kind == "undo":
            return Undo(_Numbered().run_validation(sent)["number"])
        if kind == "penalty":
            return penalty_entry(ToldPenaltySerializer().run_validation(sent))
        if kind == "walkover":
            result = ResultSerializer()
            return result_entry(result.run_validation({key: sent[key] for key in sent if key in result.get_fields()}))
    except serializers.ValidationError:
        return None
    return None


def _sheet_of(alert: Alert) -> str:
    """Returns what the entries from one sender for one game have in common, though the game may be gone."""
    sent = alert.entry
    typed_for = [alert.game_id] if alert.game_id else [sent.get(key) for key in ("round", "rotation")]
    # Two phones at one table are one sender, but each has a sheet of its own.
    run = (sent.get("run") or alert.key) if alert.cause in (PARTED, PARTED_LATE) else None
    return json.dumps([alert.kind, alert.raised_by, alert.table, *typed_for, run])


def runs_of(alerts: Sequence[Alert]) -> list[list[Alert]]:
    """Groups the refused entries by their sheets. Any other alert stands alone."""
    runs: dict[object, list[Alert]] = {}
    for alert in alerts:
        runs.setdefault(_sheet_of(alert) if alert.kind == Alert.Kind.REFUSED else alert.pk, []).append(alert)
    return list(runs.values())


def with_those_after(alert: Alert) -> list[Alert]:
    """Returns the alert and the later ones for its sheet. A phone that was offline sends a whole run of them."""
    later: QuerySet[Alert] = open_alerts(alert.tournament).filter(raised_by=alert.raised_by, pk__gt=alert.pk)
    return [alert, *(other for other in later if _sheet_of(other) == _sheet_of(alert))]


def keep_stored(alerts: Sequence[Alert], by: Actor, reason: str = "") -> None:
    with changing(alerts[0].tournament_id, even_if_finished=True):
        for alert in alerts:
            settle(alert, by, reason=reason)


def use_entries(alerts: Sequence[Alert], by: Actor, into: int | None = None, reason: str = "") -> None:
    """Enters the kept entries in order: all of them, or none.

    In its own game, a hand takes the place of the one with its number. In the game `into`, it follows the last hand.
    """
    with changing(alerts[0].tournament_id) as tournament:
        if into and not Game.objects.filter(match__round__tournament=tournament, pk=into).exists():
            raise Refusal(_("The tournament has no such game."), field="game")
        for alert in alerts:
            alert.refresh_from_db()
            if alert.settled_at:
                raise Conflict(_("This has been settled already."), code="settled")
            entry, game_id = read_entry(alert), into or alert.game_id
            if entry is None:
                raise Refusal(_("This entry cannot be read. Enter it again on the game's page."), code="unreadable")
            if game_id is None:
                raise Refusal(_("The game of this entry is gone. Choose another."), code="deleted", field="game")
            with changing_game(game_id, by) as change:
                if into:
                    entry = _for_another_game(change, entry, alert)
                if entry:
                    _enter(change, entry, reason or _("Sent from the table, and accepted at the desk"))
            settle(alert, by, Alert.Outcome.USED, reason)


def _for_another_game(change: GameChange, entry: Entry, alert: Alert) -> Entry | None:
    """Fits an entry to the game that the desk chose. Returns None for a hand that it has from another phone."""
    follows, basis = alert.entry["kind"] == "hand", Basis.read(alert.entry)
    if basis is None or (alert.game_id == change.game.pk and alert.cause != "moved"):
        return _at_the_end(change, entry, follows=follows)
    seen, stored, sheet = basis.hands, scores_of(change.facts.hands), change.facts.sheet()
    if basis.has_teams_reversed(change.game):
        entry, seen = _reversed(entry), [(away, home) for home, away in seen]
    if isinstance(entry, HandEntry) and follows and len(seen) < len(stored) and stored[: len(seen)] == seen:
        line = sheet.lines[len(seen)]
        with engine_refusals():
            if line.before.score_entry(entry.told).score == line.result.score:
                return None
    if isinstance(entry, HandEntry | Undo) and not follows and stored[-1:] != seen[-1:]:
        raise Conflict(_("That game's last hand is not the one that this entry takes back."), code="changed")
    return _at_the_end(change, entry, follows=follows)


def _reversed(entry: Entry) -> Entry:
    """Returns the entry for a game in which its two teams have each other's sides."""
    if isinstance(entry, HandEntry):
        told = {name: value for name, value in entry.told.items() if value is not None}
        return replace(entry, told=from_the_other_side(told))
    if isinstance(entry, PenaltyEntry):
        seat = None if entry.seat is None else (entry.seat + 1) % 4
        return replace(entry, against=Side(entry.against).other.value, seat=seat)
    if isinstance(entry, ResultEntry) and entry.absent in list(Side):
        return replace(entry, absent=Side(entry.absent).other.value)
    return entry


def _at_the_end(change: GameChange, entry: Entry, *, follows: bool) -> Entry:
    """Renumbers an entry for another game. A table corrects or undoes only its last hand, so that is the one meant."""
    if isinstance(entry, HandEntry | Undo):
        last = len(change.facts.hands)
        return replace(entry, number=last + 1 if follows else last)
    return entry


def _enter(change: GameChange, entry: Entry, reason: str) -> None:
    if isinstance(entry, ResultEntry):
        set_result(change, entry, reason)
    elif isinstance(entry, PenaltyEntry):
        add_penalty(change, entry)
    elif change.facts.final:
        raise Conflict(_("The game has a final score, which counts in place of hands. Remove it first."), code="final")
    elif isinstance(entry, Undo):
        remove_hand(change, entry.number, reason)
    elif 1 <= entry.number <= len(change.facts.hands):
        replace_hand(change, entry, reason)
    else:
        add_hand(change, entry)
