"""The desk's calendar: what is pending, the form that dates the season, what clashes, and every match."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on
from desk.calendar.dating import date_rounds, has_rounds_to_publish, in_full
from desk.calendar.forms import CalendarForm
from desk.rounds.publishing import step_aside_to_schedule
from scoring.calendar.clashes import clashes_on
from scoring.calendar.fixtures import pending_fixtures, season_on
from scoring.scoreboard import scoreboard_of
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.models import Round, Tournament
from tournaments.schedule import planned_rounds


@desk_page
def calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = CalendarForm(tournament, **posted(request))
    if form.is_valid():
        step_aside_to_schedule(tournament.pk)
        with refusals_on(form), saving(form, tournament.pk):
            how = {"from_round": form.cleaned_data["from_round"], "alternate": form.cleaned_data.get("alternate")}
            _tell_of(request, date_rounds(tournament.pk, form.cadence(), as_director(request.user), **how))
            return redirect(request.path)
    board = scoreboard_of(tournament)
    context = {
        "tournament": tournament,
        "at_desk": True,
        "form": form,
        "is_dated": any(round.starts_at for round in board.programme.rounds.values()),
        "publishes": has_rounds_to_publish(tournament),
        "pending": pending_fixtures(board),
        "clashes": clashes_on(board),
        "teams": [] if tournament.entrant.is_individual else board.teams.values(),
        "days": season_on(board),
    }
    return render(request, "calendar/desk.html", context)


def _tell_of(request: HttpRequest, rounds: list[Round]) -> None:
    first, last = (in_full(timezone.localdate(round.starts_at)) for round in (rounds[0], rounds[-1]))
    message = _("The calendar is saved. It runs from %(first)s to %(last)s.")
    messages.success(request, message % {"first": first, "last": last})
    if rounds[-1].number < planned_rounds(rounds[-1].tournament):
        messages.info(request, _("The later rounds can be dated once they are paired."))
