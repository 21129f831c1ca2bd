from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from desk.forms.teams import TeamForm
from desk.teams import add_team, change_team, remove_team
from tournaments.access import as_director, desk_page
from tournaments.forms import posted, refusals_as_messages, refusals_on
from tournaments.models import Tournament


@desk_page
def teams(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = TeamForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            team = add_team(tournament.pk, form.entry(), as_director(request.user))
            messages.success(request, _("%(team)s is entered.") % {"team": team})
            return redirect("desk_teams", tournament.slug)
    context = {
        "tournament": tournament,
        "teams": tournament.teams.prefetch_related("players"),
        "form": form,
        "begun": tournament.round_set.exists(),
    }
    return render(request, "desk/teams.html", context)


@desk_page
def team(request: HttpRequest, tournament: Tournament, team_id: int) -> HttpResponse:
    team = get_object_or_404(tournament.teams, pk=team_id)
    by = as_director(request.user)
    if "remove" in request.POST:
        with refusals_as_messages(request):
            remove_team(tournament.pk, team.pk, by)
            messages.success(request, _("%(team)s is removed.") % {"team": team})
            return redirect("desk_teams", tournament.slug)
    initial = {"name": team.name, "players": team.lineup, "club": team.club, "tags": team.tags}
    form = TeamForm(initial=initial, **posted(request, "save"))
    if form.is_valid():
        with refusals_on(form):
            change_team(tournament.pk, team.pk, form.entry(), by)
            messages.success(request, _("The team is saved."))
            return redirect("desk_teams", tournament.slug)
    paired = team.home_matches.exists() or team.away_matches.exists()
    return render(request, "desk/team.html", {"tournament": tournament, "team": team, "form": form, "paired": paired})
