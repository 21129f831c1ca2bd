"""The doors for a game's final score, as a paper sheet gives it, and for a walkover."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import domino
from common.refusals import Conflict, Refusal
from gameplay.changes import RESULT_ENTERED, GameChange, changing_game
from gameplay.hands import Rare
from gameplay.models import FinalScore, Game
from tournaments import limits
from tournaments.actors import PROGRAM, Actor
from tournaments.changes import action
from tournaments.choices import Absent, LevelAtTime
from tournaments.names import clean_reason

CORRECTED = action("result.corrected", gettext_lazy("Final score corrected"))
CLEARED = action("result.cleared", gettext_lazy("Final score removed"))

# More than any last hand of a double-six game can add, bonuses apart.
RARE_PAST_TARGET = 130


@dataclass(frozen=True)
class ResultEntry:
    score: Sequence[int] | None = None
    time_up: bool = False
    absent: str = ""
    ask_if_rare: bool = False


def enter_result(game_id: int, entry: ResultEntry, by: Actor, reason: str = "") -> bool:
    """Enters or corrects a final score or a walkover. Returns False if the game already has just that result."""
    with changing_game(game_id, by) as change:
        return set_result(change, entry, reason)


def clear_result(game_id: int, by: Actor, reason: str = "") -> None:
    """Removes the final score, so that the game goes back to what its hands add up to."""
    with changing_game(game_id, by) as change:
        remove_result(change, reason)


def remove_result(change: GameChange, reason: str = "") -> None:
    if old := change.facts.final:
        change.check_open()
        old.retire(change.by)
        change.facts.final = None
        change.changed = True
        change.log(CLEARED, before=_for_the_log(old), reason=reason)


def set_result(change: GameChange, entry: ResultEntry, reason: str = "") -> bool:
    if change.is_called_off:
        raise Conflict(_("The match was decided before this game."), code="game_over")
    check_result(change.game, entry)
    old = change.facts.final
    new = FinalScore(
        game=change.game,
        score=None if entry.score is None else list(entry.score),
        time_up=entry.time_up and not entry.absent,
        absent=entry.absent,
        entered_by=str(change.by),
        reason=clean_reason(reason),
    )
    if old and _for_the_log(old) == _for_the_log(new):
        return False
    change.check_open()
    if old:
        old.retire(change.by)
    new.save()
    change.facts.final = new
    before = _for_the_log(old) if old else {"score": change.game.score} if change.facts.hands else None
    change.changed = True
    change.log(CORRECTED if old else RESULT_ENTERED, before=before, after=_for_the_log(new), reason=reason)
    return True


def check_result(game: Game, entry: ResultEntry) -> None:
    """Refuses a result that the game cannot have. It makes no query."""
    if (entry.score is None) == (not entry.absent):
        raise Refusal(_("Give either the two scores or who was absent."), field="score")
    if game.deciding and entry.absent == Absent.BOTH:
        raise Refusal(_("A deciding game needs a winner."), code="level", field="absent")
    if entry.score is None:
        return
    if not all(0 <= points <= limits.POINTS for points in entry.score):
        raise Refusal(_("A score lies between 0 and %(limit)s.") % {"limit": limits.POINTS}, field="score")
    target = game.match.round.game_rules.target
    if not entry.time_up and max(entry.score) < target:
        message = _("Neither score reaches the target of %(target)s. If the clock ended the game, say so.")
        raise Refusal(message % {"target": target}, code="below_target", field="score")
    may_be_drawn = entry.time_up and game.tournament.level_at_time == LevelAtTime.DRAW and not game.deciding
    if domino.winner_at(0, entry.score) is None and not may_be_drawn:
        raise Refusal(_("The scores are level, so another hand must be played."), code="level", field="score")
    if entry.ask_if_rare and max(entry.score) >= target + RARE_PAST_TARGET:
        message = _("%(points)s is far past the target of %(target)s. Is it right?")
        raise Rare(message % {"points": max(entry.score), "target": target})


def _for_the_log(final: FinalScore) -> dict[str, Any]:
    told = {"score": final.score, "time_up": final.time_up, "absent": final.absent}
    return {key: value for key, value in told.items() if value}


def given_for_leaving() -> Q:
    """Selects the games that are walkovers because a team has left."""
    finals = FinalScore.objects.current().filter(entered_by=str(PROGRAM)).exclude(absent="")
    return Q(pk__in=finals.values("game"))
