"""What the desk can do with an entry that the server did not accept: read it, and put it into a game after all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from common.refusals import Conflict, Refusal
from gameplay.alerts import open_alerts, settle
from gameplay.changes import GameChange, changing_game
from gameplay.hands import HandEntry, add_hand, remove_hand, replace_hand
from gameplay.models import Alert, Game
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


def same_sheet(one: Alert, other: Alert) -> bool:
    """Says whether two entries come from one sender for one game, which may be gone."""

    def origin(alert: Alert) -> list[object]:
        typed_for = [alert.game_id] if alert.game_id else [alert.entry.get(key) for key in ("round", "rotation")]
        return [alert.kind, alert.raised_by, alert.table, *typed_for]

    return origin(one) == origin(other)


def with_those_after(alert: Alert) -> list[Alert]:
    """Returns the alert and the later ones for its sheet. A phone that was offline sends a whole run of them."""
    later: QuerySet[Alert] = open_alerts(alert.tournament).filter(raised_by=alert.raised_by, pk__gt=alert.pk)
    return [alert, *(other for other in later if same_sheet(alert, other))]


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
                    entry = _at_the_end(change, entry, follows=alert.entry["kind"] == "hand")
                _enter(change, entry, reason or _("Sent from the table, and accepted at the desk"))
            settle(alert, by, Alert.Outcome.USED, reason)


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
