from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from desk.forms.tournament import TournamentForm
from desk.tournaments import change_settings, create_tournament
from tournaments.access import as_director, desk_page
from tournaments.forms import posted, refusals_on
from tournaments.models import Tournament


@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    if not getattr(request.user, "is_director", False):
        raise PermissionDenied
    form = TournamentForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("desk_teams", create_tournament(form.settings(), as_director(request.user)).slug)
    return render(request, "desk/new_tournament.html", {"form": form})


@desk_page
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = TournamentForm(tournament, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            changed = change_settings(tournament.pk, form.settings(), as_director(request.user))
            messages.success(request, _("The settings are saved."))
            return redirect("desk", changed.slug)
    return render(request, "desk/settings.html", {"tournament": tournament, "form": form})
