"""A game's history: every version of what was entered for it, and what was decided about it."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from desk.log.entries import actor_names
from gameplay import confirmation, hands, mixups, penalties, results, seat_corrections
from gameplay.models import FinalScore, Game, Hand, Penalty
from tournaments.changes import ACTIONS

# What leaves no row of its own, so that only the log has who did it and why.
DECISIONS = (
    *(hands.UNDONE, results.CLEARED, penalties.WITHDRAWN, mixups.SWAPPED, mixups.SIDES_SWAPPED),
    *(confirmation.CONFIRMED, confirmation.DISPUTED, confirmation.DISPUTE_CLOSED),
    seat_corrections.SEATS_CORRECTED,
)


@dataclass(frozen=True)
class Step:
    at: datetime
    what: str
    by: str
    reason: str
    replaced: bool = False


def history_of(game: Game) -> list[tuple[Step, str]]:
    """The oldest first, each with the name of whoever made it."""
    rows: list[Hand | FinalScore | Penalty] = [
        *game.hands.all(),
        *game.final_scores.all(),
        *game.penalties.select_related("player"),
    ]
    steps = [Step(row.entered_at, in_words(row), row.entered_by, row.reason, bool(row.replaced_at)) for row in rows]
    decisions = game.tournament.log.filter(game_uuid=game.uuid, action__in=DECISIONS).order_by("pk")
    steps += [Step(entry.at, str(ACTIONS[entry.action]), entry.actor, entry.reason) for entry in decisions]
    names = actor_names(game.tournament, {step.by for step in steps})
    return [(step, names[step.by]) for step in sorted(steps, key=lambda step: step.at)]


def in_words(row: Hand | FinalScore | Penalty) -> str:
    if isinstance(row, Hand):
        hand = {"number": row.number, "home": row.home_points, "away": row.away_points}
        return _("Hand %(number)s: %(home)s–%(away)s") % hand
    if isinstance(row, Penalty):
        penalty = {"team": getattr(row.game.match, row.against), "points": row.points}
        parts = [_("Penalty against %(team)s: %(points)s") % penalty, row.get_card_display(), row.player]
        return " · ".join(str(part) for part in parts if part)
    if row.score is None:
        return _("Walkover. Absent: %(who)s.") % {"who": row.get_absent_display()}
    return _("Final score: %(home)s–%(away)s") % {"home": row.score[0], "away": row.score[1]}
