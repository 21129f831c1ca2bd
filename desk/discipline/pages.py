from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_as_messages, refusals_on
from desk.discipline.forms import LineupForm, SuspensionForm
from desk.discipline.notices import notices_of
from desk.discipline.suspensions import lift_suspension, standing_suspensions, suspend
from gameplay.lineups import give_lineup
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.models import Match, Tournament


@desk_page
def suspensions(request: HttpRequest, tournament: Tournament, team_id: int) -> HttpResponse:
    team, by = get_object_or_404(tournament.teams, pk=team_id), as_director(request.user)
    if tournament.entrant.is_individual and request.method == "GET":
        return redirect("desk_team", tournament.slug, team.pk)
    standing = standing_suspensions(tournament).filter(player__team=team)
    if "lift" in request.POST:
        with refusals_as_messages(request):
            for suspension in standing:
                if str(suspension.pk) == request.POST["lift"]:
                    lift_suspension(tournament.pk, suspension.pk, by)
                    messages.success(request, _("The suspension is lifted."))
        return redirect(request.path)
    form = SuspensionForm(team, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            suspend(tournament.pk, team.pk, form.cleaned_data["player"], by, **form.terms())
            messages.success(request, _("The suspension is saved."))
            return redirect(request.path)
    listed = [(suspension, notices_of([suspension])) for suspension in standing]
    context = {"tournament": tournament, "team": team, "suspensions": listed, "form": form}
    return render(request, "discipline/suspensions.html", context)


@desk_page
def lineup(request: HttpRequest, tournament: Tournament, match_id: int, team_id: int) -> HttpResponse:
    match = get_object_or_404(Match.objects.exclude(away=None), round__in=tournament.round_set.published(), pk=match_id)
    if team_id not in match.team_ids:
        raise Http404
    if tournament.entrant.is_individual:
        return redirect("desk_seats", tournament.slug, match.round.number)
    team = tournament.teams.get(pk=team_id)
    form = LineupForm(match, team, **posted(request))
    if form.is_valid():
        with refusals_on(form), saving(form, tournament.pk):
            give_lineup(match, team.pk, form.players(), as_director(request.user))
            messages.success(request, _("The line-up is saved."))
            return redirect("desk_round", tournament.slug, match.round.number)
    context = {"tournament": tournament, "match": match, "team": team, "form": form}
    return render(request, "discipline/lineup.html", context)
