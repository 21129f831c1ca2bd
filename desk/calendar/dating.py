"""The door that dates a whole season."""

from datetime import date, datetime

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from desk.calendar.cadence import MOST_SKIPPED, Cadence
from desk.calendar.shared_venues import alternating_seeds, may_alternate
from desk.rounds.publishing import change_round, publish_schedule, step_aside_to_schedule
from desk.rounds.seeding import seed_teams
from tournaments.actors import Actor
from tournaments.changes import changing
from tournaments.models import Round, Tournament
from tournaments.schedule import first_phase_rounds
from tournaments.systems import system_of
from tournaments.usual_times import moment_on


def date_rounds(
    tournament_id: int, cadence: Cadence, by: Actor, *, from_round: int = 1, alternate: bool = False
) -> list[Round]:
    """Dates the rounds from `from_round` on, and returns them. A round robin is first published to its end.

    With `alternate`, one that has no round yet is seeded so that teams which share a venue take turns at home.
    """
    _check_skipped(cadence)
    step_aside_to_schedule(tournament_id)
    with changing(tournament_id) as tournament:
        if alternate and may_alternate(tournament):
            seed_teams(tournament_id, *alternating_seeds(tournament), by)
        if has_rounds_to_publish(tournament):
            publish_schedule(tournament_id, by)
        numbers = list(tournament.round_set.filter(number__gte=from_round).values_list("number", flat=True))
        if not numbers:
            message = _("Round %(number)s has not been paired, so it cannot be dated yet.")
            raise Conflict(message % {"number": from_round}, code="no_such_round", field="from_round")
        moments = [moment_on(day, cadence.at, tournament.zone) for day in cadence.days(len(numbers))]
        _check_follows_earlier_rounds(tournament, from_round, moments[0])
        return [
            change_round(tournament_id, number, {"starts_at": moment}, by, ahead={})
            for number, moment in zip(numbers, moments, strict=True)
        ]


def has_rounds_to_publish(tournament: Tournament) -> bool:
    published = tournament.round_set.published().count()
    return system_of(tournament).is_scheduled and published < max(first_phase_rounds(tournament), 1)


def in_full(day: date) -> str:
    return f"{date_format(day, 'l')}, {date_format(day)}"


def no_round_on(day: date) -> Refusal:
    message = _("No round would fall on %(day)s. Check that date, or take it off the list.")
    return Refusal(message % {"day": in_full(day)}, code="no_round_that_day", field="skipped")


def _check_skipped(cadence: Cadence) -> None:
    """A date that skips nothing is a slip, and the holiday that was meant would be played through."""
    if len(cadence.skipped) > MOST_SKIPPED:
        message = _("At most %(limit)s dates can be skipped.")
        raise Refusal(message % {"limit": MOST_SKIPPED}, code="limit", field="skipped")
    for day in sorted(cadence.skipped):
        if not cadence.between(day, day):
            raise no_round_on(day)


def _check_follows_earlier_rounds(tournament: Tournament, from_round: int, start: datetime) -> None:
    if later := tournament.round_set.filter(number__lt=from_round, starts_at__gte=start).last():
        message = _("Round %(number)s keeps its date, so the next one must come after it.")
        raise Refusal(message % {"number": later.number}, code="out_of_order", field="first")
