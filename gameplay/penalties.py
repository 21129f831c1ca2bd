"""The doors for a penalty or a card: give it, withdraw it."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from gameplay.changes import GameChange, changing_game
from gameplay.hands import check_may_correct
from gameplay.models import Game, Penalty, Sides
from tournaments import limits
from tournaments.actors import Actor
from tournaments.changes import action
from tournaments.names import clean_reason

GIVEN = action("penalty.given", gettext_lazy("Penalty given"))
WITHDRAWN = action("penalty.withdrawn", gettext_lazy("Penalty withdrawn"))

MOST_IN_A_GAME = 50


@dataclass(frozen=True)
class PenaltyEntry:
    # The side at fault. Its opponents get the points.
    against: str
    points: int
    reason: str
    card: str = ""
    # Who is shown the card.
    seat: int | None = None
    key: str = ""


def usual_penalties(game: Game) -> tuple[int, int]:
    """Returns a fifth and two fifths of the target."""
    target = game.match.round.game_rules.target
    return target // 5, 2 * target // 5


def give_penalty(game_id: int, entry: PenaltyEntry, by: Actor) -> bool:
    """Gives a penalty. Returns False, and stores nothing, if the entry's key has been here before."""
    with changing_game(game_id, by) as change:
        if entry.key and change.game.penalties.filter(key=entry.key).exists():
            return False
        add_penalty(change, entry)
        return True


def withdraw_penalty(game_id: int, penalty_id: int, by: Actor, reason: str = "") -> bool:
    """Withdraws a penalty. Returns False if it was withdrawn already."""
    with changing_game(game_id, by) as change:
        penalty = change.game.penalties.filter(pk=penalty_id).first()
        if penalty is None:
            raise Conflict(_("The game has no such penalty."), code="no_such_penalty")
        if penalty.replaced_at:
            return False
        remove_penalty(change, penalty, reason)
        return True


def remove_penalty(change: GameChange, penalty: Penalty, reason: str = "") -> None:
    if Actor.parse(penalty.entered_by).is_desk and not change.by.is_desk:
        raise Conflict(_("The director gave this penalty, so only the director can withdraw it."), code="not_yours")
    check_may_correct(change, reason)
    penalty.retire(change.by)
    change.facts.penalties.remove(penalty)
    change.rewrites = bool(penalty.points)
    change.changed = True
    change.log(WITHDRAWN, before=_for_the_log(penalty), reason=reason)


def add_penalty(change: GameChange, entry: PenaltyEntry, hand_number: int = 0) -> None:
    """Gives a penalty in the hand under way, unless it is known to belong to another."""
    _check(entry)
    change.check_open()
    game, sheet = change.game, change.facts.sheet()
    if change.is_called_off:
        raise Conflict(_("The match was decided before this game."), code="game_over")
    if change.facts.final and entry.points:
        message = _("This game has a final score, which points cannot be added to. Correct that score instead.")
        raise Conflict(message, code="game_over", field="points")
    if len(change.facts.penalties) >= MOST_IN_A_GAME:
        raise Refusal(_("A game cannot have more than %(limit)s penalties.") % {"limit": MOST_IN_A_GAME}, code="limit")
    played = sum(line.counted for line in sheet.lines)
    penalty = Penalty.objects.create(
        game=game,
        key=entry.key,
        hand_number=hand_number or (max(played, 1) if sheet.finished else played + 1),
        against=entry.against,
        points=entry.points,
        card=entry.card,
        player=None if entry.seat is None else game.seats[entry.seat],
        reason=clean_reason(entry.reason),
        entered_by=str(change.by),
    )
    change.facts.penalties.append(penalty)
    # A card alone neither confirms a score nor ends a dispute about it.
    change.rewrites = bool(penalty.points)
    change.changed = True
    change.log(GIVEN, after=_for_the_log(penalty), reason=entry.reason)


def _check(entry: PenaltyEntry) -> None:
    if entry.against not in Sides.values:
        raise Refusal(_("Say which pair is at fault."), field="against")
    if not 0 <= entry.points <= limits.TARGET:
        raise Refusal(_("A penalty lies between 0 and %(limit)s points.") % {"limit": limits.TARGET}, field="points")
    if entry.card not in ("", *Penalty.Card.values):
        raise Refusal(_("A card is yellow, red or black."), field="card")
    if not entry.points and not entry.card:
        raise Refusal(_("Give points, a card, or both."), field="points")
    if entry.seat not in (None, *((0, 2) if entry.against == Sides.HOME else (1, 3))):
        raise Refusal(_("That player is not of the pair at fault."), field="seat")
    if not clean_reason(entry.reason):
        raise Refusal(_("Say what the penalty is for."), code="reason_needed", field="reason")


def _for_the_log(penalty: Penalty) -> dict[str, Any]:
    told = {"against": penalty.against, "points": penalty.points, "card": penalty.card}
    if penalty.player and penalty.game.tournament.entrant.is_individual:
        # Both partners are the first player of their own entry.
        told["team"] = penalty.player.team.number
    elif penalty.player:
        told["player"] = penalty.player.number
    return {"hand": penalty.hand_number} | {key: value for key, value in told.items() if value}
