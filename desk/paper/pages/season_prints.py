"""The page that prints the season's calendar, whole or for one team."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from desk.paper.forms import CalendarPrintForm
from desk.paper.pages.preview import printed
from scoring.calendar.fixtures import season_on
from scoring.scoreboard import scoreboard_of
from tournaments.access import desk_page
from tournaments.models import Tournament


@desk_page
def calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    board = scoreboard_of(tournament)
    form = CalendarPrintForm(tournament, board.teams.values(), data=request.GET)
    days = season_on(board)
    if team := board.teams.get(form.chosen("team")):
        own = (replace(day, fixtures=[each for each in day.fixtures if team in each.match.teams]) for day in days)
        days = [day for day in own if day.fixtures]
    nothing = not days and _("The matches appear here once they are published.")
    return printed(request, tournament, "calendar", _("Calendar"), form=form, team=team, days=days, nothing=nothing)
