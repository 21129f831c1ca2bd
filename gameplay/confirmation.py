"""The doors by which a finished game is confirmed or disputed."""

from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.alerts import sent_before
from gameplay.changes import GameChange, changing_game, changing_games, side_of
from gameplay.models import Alert, Game, Sides
from tournaments.actors import Actor, ActorKind
from tournaments.changes import action
from tournaments.choices import Confirmation
from tournaments.names import clean_reason

CONFIRMED = action("game.confirmed", gettext_lazy("Game confirmed"))
DISPUTED = action("game.disputed", gettext_lazy("Game disputed"))
DISPUTE_CLOSED = action("game.dispute_closed", gettext_lazy("Dispute closed"))


def sides_that_confirm(game: Game) -> list[Sides]:
    """Returns the side that did not enter the score; if the table entered it, the losers, or both in a draw."""
    setting = game.tournament.confirmation
    if setting == Confirmation.DESK or (setting == Confirmation.OFF and not game.reported_by):
        return []
    return [side for side in Sides if side != (game.reported_by or game.winner)]


def confirm_game(game_id: int, by: Actor, seen: Sequence[int] | None = None, reason: str = "") -> bool:
    """Confirms a game at the score `seen`. Returns False if it was confirmed already.

    This also ends a dispute: the desk ends any, and a team its own. A disputed game that is under way again stays so.
    """
    with changing_game(game_id, by) as change:
        change.check_seen(seen)
        return confirm(change, reason)


def confirm_games(tournament_id: int, seen: Mapping[int, Sequence[int]], by: Actor) -> list[int]:
    """Confirms the games that still await it with the score that was seen, and returns their ids.

    A disputed game is passed over: somebody has to look at that one by itself.
    """
    with changing_games(tournament_id, list(seen), by) as changes:
        return [
            pk
            for pk, change in changes.items()
            if change.game.state == Game.State.PENDING
            and not (change.game.disputed or change.game.in_conflict)
            and change.game.score == tuple(seen[pk])
            and confirm(change)
        ]


def confirm(change: GameChange, reason: str = "") -> bool:
    game, change.rewrites = change.game, False
    if game.in_conflict and game.finished:
        message = _("A phone has another sheet for this game. The two must be compared first.")
        raise Conflict(message, code="two_sheets")
    if game.confirmed_at:
        return False
    if not game.finished and not (game.disputed and change.by.is_desk):
        raise Conflict(_("The game is not finished."), code="unfinished")
    if not change.by.is_desk:
        _check_may_confirm(change)
    if game.disputed:
        change.end_dispute(Alert.Outcome.KEPT)
    game.confirmed_at = timezone.now() if game.finished else None
    change.changed = True
    change.log(CONFIRMED if game.finished else DISPUTE_CLOSED, after={"score": game.score}, reason=reason)
    return True


def dispute_game(game_id: int, by: Actor, reason: str = "", key: str = "") -> Alert:
    """Takes the game out of the official standings. Whoever disputes it already is given that dispute again."""
    with changing_game(game_id, by) as change:
        game, change.rewrites = change.game, False
        if by.kind == ActorKind.TEAM:
            side_of(by, game.match)
        alert = Alert(tournament=game.tournament, kind=Alert.Kind.DISPUTE, key=key, game=game, table=game.table)
        alert.raised_by, alert.note = str(by), clean_reason(reason)
        own = game.alerts.filter(kind=alert.kind, raised_by=alert.raised_by, settled_at=None)
        if earlier := sent_before(alert) or own.first():
            return earlier
        if not game.finished:
            raise Conflict(_("The game is not finished."), code="unfinished")
        change.check_open()
        alert.save()
        game.disputed, game.confirmed_at = True, None
        change.changed = True
        change.log(DISPUTED, before={"score": game.score}, reason=reason)
        return alert


def _check_may_confirm(change: GameChange) -> None:
    game, by = change.game, change.by
    sides = sides_that_confirm(game)
    others_dispute = game.alerts.filter(kind=Alert.Kind.DISPUTE, settled_at=None).exclude(raised_by=str(by))
    if not sides or others_dispute.exists():
        raise Refusal(_("Only the desk can confirm this game."), code="not_yours")
    if by.kind != ActorKind.TEAM or side_of(by, game.match) not in sides:
        raise Refusal(str(game.tournament.entrant.desk_words.confirms_by_link), code="not_yours")
