"""The doors for what a director adds to a team's account, or takes from it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Refusal
from desk.teams.entering import team_of
from scoring.in_play import rounds_in_play
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Adjustment, Tournament
from tournaments.models.checks import check_fields
from tournaments.names import clean_reason

MADE = action("adjustment.made", gettext_lazy("Points adjusted"))
CANCELLED = action("adjustment.cancelled", gettext_lazy("Adjustment cancelled"))


def adjust(
    tournament_id: int,
    team_id: int,
    by: Actor,
    *,
    reason: str,
    points: int = 0,
    match_points: int = 0,
    round_number: int | None = None,
) -> Adjustment:
    """It counts from `round_number` on, which is the round in play unless given. 0 is before the first."""
    with changing(tournament_id) as tournament:
        latest = tournament.round_set.published().count()
        if round_number is None:
            round_number = rounds_in_play([tournament])[tournament.pk] or 0
        adjustment = Adjustment(
            team=team_of(tournament, team_id),
            round_number=round_number,
            points=points,
            match_points=match_points,
            reason=clean_reason(reason),
            entered_by=str(by),
        )
        if not adjustment.reason:
            raise Refusal(_("An adjustment needs a reason."), field="reason")
        if not points and not match_points:
            raise Refusal(_("Give the points or the match points. A minus sign takes them away."), field="points")
        if not 0 <= adjustment.round_number <= latest:
            message = _("Round %(number)s has not been published.")
            raise Refusal(message % {"number": round_number}, field="round_number")
        check_fields(adjustment, ("points", "match_points"))
        adjustment.save()
        _log(tournament, by, MADE, adjustment, "after", reason)
        return adjustment


def cancel_adjustment(tournament_id: int, adjustment_id: int, by: Actor) -> None:
    with changing(tournament_id) as tournament:
        if adjustment := Adjustment.objects.current().filter(team__tournament=tournament, pk=adjustment_id).first():
            adjustment.retire(by)
            _log(tournament, by, CANCELLED, adjustment, "before", "")


def _log(tournament: Tournament, by: Actor, what: str, adjustment: Adjustment, when: str, reason: str) -> None:
    figures = {name: value for name in ("points", "match_points") if (value := getattr(adjustment, name))}
    about = {"team_number": adjustment.team.number, "round_number": adjustment.round_number or None}
    log(tournament, by, what, reason=reason, **about, **{when: figures})
