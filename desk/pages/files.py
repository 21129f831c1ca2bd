from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from desk.forms.files import FileForm
from desk.reading import read_roster, read_sheets
from desk.rosters import store_roster
from desk.sheets import store_sheets
from tournaments import limits
from tournaments.access import as_director, desk_page
from tournaments.forms import posted, refusals_on, takes_files
from tournaments.models import Tournament


@takes_files(limits.ROSTER_BYTES)
@desk_page
def roster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = FileForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            teams = read_roster(form.read(limits.ROSTER_BYTES))
            messages.success(request, str(store_roster(tournament.pk, teams, as_director(request.user))))
            return redirect("desk_teams", tournament.slug)
    return render(request, "desk/roster.html", {"tournament": tournament, "form": form})


@takes_files(limits.SHEET_BYTES)
@desk_page
def files(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = FileForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            sheets = read_sheets(form.read(limits.SHEET_BYTES))
            messages.success(request, str(store_sheets(tournament.pk, sheets, as_director(request.user))))
            return redirect("desk", tournament.slug)
    return render(request, "desk/files.html", {"tournament": tournament, "form": form})
