"""The doors by which the hall reaches the desk: a call for the director, and an entry that could not be accepted."""

import json
from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.changes import changing_game
from gameplay.models import PARTED, Alert, Game
from gameplay.recount import game_totals
from tournaments import limits
from tournaments.actors import Actor, ActorKind
from tournaments.changes import action, changing, log
from tournaments.models import Tournament
from tournaments.names import clean_reason

CALLED = action("alert.called", gettext_lazy("Director called"))
KEPT = action("alert.kept", gettext_lazy("Entry passed to the desk"))
SETTLED = action("alert.settled", gettext_lazy("Alert settled"))
HELD = action("game.held", gettext_lazy("Held until two sheets are compared"))
RELEASED = action("game.released", gettext_lazy("Two sheets were compared"))

# Two whole games of the greatest length. Past it, a phone keeps its entries until the desk has caught up.
MOST_OPEN_FROM_ONE_SENDER = 2 * limits.HANDS_PER_GAME


def open_alerts(tournament: Tournament) -> QuerySet[Alert]:
    return Alert.objects.filter(tournament=tournament, settled_at=None)


def call_director(
    tournament_id: int,
    by: Actor,
    *,
    key: str = "",
    game_id: int | None = None,
    table: int | None = None,
    note: str = "",
) -> Alert:
    """Raises a call for the director. Whoever is already calling from this table is given that call again."""
    with changing(tournament_id) as tournament:
        alert = _new(tournament, Alert.Kind.CALL, by, key, game_id, table)
        calling = open_alerts(tournament).filter(kind=alert.kind, raised_by=alert.raised_by, table=alert.table)
        if earlier := sent_before(alert) or calling.first():
            return earlier
        alert.note = clean_reason(note)
        return _store(alert, by, CALLED)


def keep_refused(
    tournament_id: int,
    by: Actor,
    entry: Mapping[str, Any],
    refusal: Refusal,
    *,
    key: str,
    game_id: int | None = None,
    table: int | None = None,
) -> Alert:
    """Keeps an entry whole, whatever has become of its game or the tournament.

    `entry` is the body of the entry's API call, with its `kind`: hand, correction, undo, penalty or walkover.
    """
    with changing(tournament_id, even_if_finished=True) as tournament:
        alert = _new(tournament, Alert.Kind.REFUSED, by, key, game_id, table)
        if earlier := sent_before(alert):
            return earlier
        if open_alerts(tournament).filter(raised_by=alert.raised_by).count() >= MOST_OPEN_FROM_ONE_SENDER:
            message = _("The desk has %(limit)s entries from here still to settle. Call the director.")
            raise Refusal(message % {"limit": MOST_OPEN_FROM_ONE_SENDER}, code="limit")
        # Names stay as they are spelt, so that erasing a person finds them. Only what is no character is escaped.
        alert.sent = json.dumps(dict(entry), ensure_ascii=False).encode(errors="backslashreplace").decode()
        alert.cause = refusal.code
        # A refusal may quote what it refuses.
        alert.note = "".join(filter(str.isprintable, str(refusal.message)))[: limits.REASON_LENGTH]
        _store(alert, by, KEPT)
        _restate_game(alert, tournament, by, HELD)
        return alert


def settle(alert: Alert, by: Actor, outcome: Alert.Outcome | None = None, reason: str = "") -> bool:
    """Closes a call or a refused entry, and changes no sheet. Returns False if it was settled already."""
    with changing(alert.tournament_id, even_if_finished=True) as tournament:
        alert.refresh_from_db()
        if alert.settled_at:
            return False
        if alert.kind == Alert.Kind.DISPUTE and alert.game_id:
            raise Conflict(_("A dispute is settled by confirming or correcting its game."), code="dispute")
        usual = Alert.Outcome.ANSWERED if alert.kind == Alert.Kind.CALL else Alert.Outcome.KEPT
        alert.settled_at, alert.settled_by, alert.outcome = timezone.now(), str(by), outcome or usual
        alert.save()
        log(tournament, by, SETTLED, reason=reason, **_about(alert))
        _restate_game(alert, tournament, by, RELEASED)
        return True


def _restate_game(alert: Alert, tournament: Tournament, by: Actor, what: str) -> None:
    """A finished game is official only while no phone's sheet is in conflict with it."""
    if alert.cause == PARTED and alert.game_id and not tournament.finished_at:
        with changing_game(alert.game_id, by, tournament.pk) as change:
            if game_totals(change.facts, change.facts.sheet())["state"] != change.game.state:
                change.changed, change.rewrites = True, False
                change.log(what)


def sent_before(alert: Alert) -> Alert | None:
    same = {"tournament": alert.tournament, "kind": alert.kind, "raised_by": alert.raised_by, "key": alert.key}
    return Alert.objects.filter(**same).first() if alert.key else None


def _new(
    tournament: Tournament, kind: Alert.Kind, by: Actor, key: str, game_id: int | None, table: int | None
) -> Alert:
    game = Game.objects.filter(match__round__tournament=tournament, pk=game_id).first() if game_id else None
    table = table or (by.number if by.kind == ActorKind.TABLE else game.table if game else None)
    return Alert(tournament=tournament, kind=kind, key=key, game=game, table=table, raised_by=str(by))


def _store(alert: Alert, by: Actor, what: str) -> Alert:
    alert.save()
    log(alert.tournament, by, what, **_about(alert))
    return alert


def _about(alert: Alert) -> dict[str, Any]:
    game = alert.game
    return {"round_number": game.match.round.number, "game_uuid": game.uuid} if game else {}
