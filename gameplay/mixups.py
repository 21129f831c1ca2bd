"""The doors for a sheet that was kept in the wrong place: under another game, or with its sides the wrong way round.

The rows that stood are retired, and copies take their place, so both games keep every version.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any, TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from domino import Side
from gameplay.changes import GameChange, changing_game, changing_games, still_there, tournament_of
from gameplay.facts import Facts
from gameplay.hands import check_may_correct
from gameplay.models import Alert, FinalScore, Game, Hand, Penalty
from tournaments.actors import Actor
from tournaments.changes import action
from tournaments.choices import Absent
from tournaments.names import clean_reason

SWAPPED = action("game.swapped", gettext_lazy("Sheet exchanged with another game"))
SIDES_SWAPPED = action("game.sides_swapped", gettext_lazy("Sides of the sheet swapped"))

Row = TypeVar("Row", Hand, FinalScore, Penalty)


def swap_games(game_id: int, other_id: int, by: Actor, reason: str = "", seen: Sequence[int] | None = None) -> None:
    """Exchanges two games' sheets, or moves one to an empty game. With `seen`, a repeat does not swap back."""
    with changing_games(tournament_of(game_id), [game_id, other_id], by) as changes:
        one, other = still_there(changes.get(game_id)), changes.get(other_id)
        if other is None or other is one or other.game.match.round_id != one.game.match.round_id:
            raise Refusal(_("Choose another game of the same round."), field="game")
        one.check_seen(seen)
        _check([one, other], reason)
        ones, others = _take(one), _take(other)
        for change, sheet in (one, others), (other, ones):
            _put(change, sheet, reason, turned=False)
            came_from = {"table": sheet.game.table, "rotation": sheet.game.rotation, "score": sheet.game.score}
            change.changed = True
            change.log(SWAPPED, before={"score": change.game.score}, after=came_from, reason=reason)
        _bring_dispute(other, one)


def swap_sides(game_id: int, by: Actor, reason: str = "", seen: Sequence[int] | None = None) -> None:
    with changing_game(game_id, by) as change:
        change.check_seen(seen)
        _check([change], reason)
        _put(change, _take(change), reason, turned=True)
        score = change.game.score
        change.changed = True
        change.log(SIDES_SWAPPED, before={"score": score}, after={"score": score[::-1]}, reason=reason)


def _bring_dispute(source: GameChange, target: GameChange) -> None:
    """The director has dealt with the game whose page they are on. The sheet that comes in exchange has not been."""
    if source.game.disputed:
        target.end_dispute(Alert.Outcome.CORRECTED)
        disputes = source.game.alerts.filter(kind=Alert.Kind.DISPUTE, settled_at=None)
        disputes.update(game=target.game, table=target.game.table)
        source.game.disputed, target.game.disputed = False, True
        target.game.confirmed_at, target.game.reported_by, target.rewrites = None, "", False


def _check(changes: Sequence[GameChange], reason: str) -> None:
    if all(change.game.state == Game.State.WAITING or change.game.awaits_its_sheet for change in changes):
        raise Conflict(_("Nothing has been entered yet."), code="nothing_entered")
    for change in changes:
        if change.is_called_off:
            raise Conflict(_("The match was decided before this game."), code="game_over")
        check_may_correct(change, reason)


def _take(change: GameChange) -> Facts:
    taken, change.facts = change.facts, Facts(change.game, [], [], None)
    for row in (*taken.hands, *taken.penalties, taken.final):
        if row:
            row.retire(change.by)
    return taken


def _put(change: GameChange, sheet: Facts, reason: str, *, turned: bool) -> None:
    facts, reason = change.facts, clean_reason(reason)
    for hand in sheet.hands:
        entry = from_the_other_side(hand.entry) if turned else hand.entry
        # A seed deals to the seats as they were.
        seed = "" if turned else hand.seed
        facts.hands.append(_copy(change, hand, key="", reason=reason, entry=entry, seed=seed, scored=None))
    for penalty in sheet.penalties:
        player = penalty.player
        if player in sheet.game.seats and player:
            player = change.game.seats[(sheet.game.seats.index(player) + turned) % 4]
        against = _other(penalty.against) if turned else penalty.against
        facts.penalties.append(_copy(change, penalty, key="", against=against, player=player))
    if final := sheet.final:
        score, absent = final.score, final.absent
        if turned:
            score, absent = score and score[::-1], absent if absent in ("", Absent.BOTH) else _other(absent)
        facts.final = _copy(change, final, reason=reason, score=score, absent=absent)
        if change.game.deciding and facts.sheet().winner is None:
            raise Refusal(_("A deciding game needs a winner."), code="level")


def _copy(change: GameChange, row: Row, **differing: Any) -> Row:
    new = copy(row)
    fresh = {"pk": None, "game": change.game, "entered_by": str(change.by), "entered_at": timezone.now()}
    for name, value in (fresh | {"replaced_by": "", "replaced_at": None} | differing).items():
        setattr(new, name, value)
    new.save(force_insert=True)
    return new


def from_the_other_side(entry: dict[str, Any]) -> dict[str, Any]:
    """Moves everybody one seat on, which changes the sides and keeps the order of play."""
    turned = dict(entry)
    for name, value in entry.items():
        if name in ("pips", "deal", "left"):
            turned[name] = [value[-1], *value[:-1]]
        elif name in ("last", "opener"):
            turned[name] = (value + 1) % 4
        elif name == "winner":
            turned[name] = _other(value)
        elif name == "bonuses":
            turned[name] = [bonus | {"side": _other(bonus["side"])} for bonus in value]
        elif name == "record":
            turned[name] = from_the_other_side(value)
    return turned


def _other(side: str) -> str:
    return Side(side).other.value
