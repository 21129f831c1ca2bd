from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.forms import posted, refusals_as_messages, refusals_on
from desk.rounds.draft_checks import no_round_warning
from desk.rounds.walkovers import first_round_ahead
from desk.teams.adjustment_form import AdjustmentForm
from desk.teams.adjustments import adjust, cancel_adjustment
from desk.teams.annulment import annulment_of
from desk.teams.entering import add_team, change_team, is_paired, remove_team
from desk.teams.forms import PlayerForm, ReserveForm, StatusForm, SubstitutionForm, entrant_form
from desk.teams.other_teams import also_in_other_teams
from desk.teams.players import add_reserve, change_player, substitute
from desk.teams.withdrawals import disqualify_team, return_team, withdraw_team
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.models import Player, Team, Tournament
from tournaments.schedule import first_phase_rounds
from tournaments.team_entries import PlayerEntry, TeamEntry

# A round robin that is published whole has a seat to give away in every round.
SEATS_TOLD = 2


@desk_page
def teams(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = entrant_form(tournament, **posted(request))
    published = tournament.round_set.published().count()
    if form.is_valid():
        with refusals_on(form):
            team = add_team(tournament.pk, form.entry(), as_director(request.user))
            message = tournament.entrant.desk_words.entered
            if 0 < published < first_phase_rounds(tournament):
                message = tournament.entrant.desk_words.entered_late
            messages.success(request, message % {"team": team, "number": published + 1})
            _warn(request, [no_round_warning(team), *also_in_other_teams(team)])
            return redirect("desk_teams", tournament.slug)
    teams = tournament.teams.prefetch_related("players")
    context = {
        "tournament": tournament,
        "teams": teams,
        "checked_in": sum(team.checked_in for team in teams),
        "form": form,
        "begun": published,
    }
    return render(request, "teams/teams.html", context)


@require_POST
@desk_page
def check_in(request: HttpRequest, tournament: Tournament, team_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        change_team(tournament.pk, team_id, TeamEntry(checked_in="here" in request.POST), as_director(request.user))
        return redirect(f"{reverse('desk_teams', args=[tournament.slug])}#team-{team_id}")
    return redirect("desk_teams", tournament.slug)


@desk_page
def team(request: HttpRequest, tournament: Tournament, team_id: int) -> HttpResponse:
    team = get_object_or_404(tournament.teams, pk=team_id)
    by = as_director(request.user)
    if "remove" in request.POST:
        with refusals_as_messages(request):
            remove_team(tournament.pk, team.pk, by)
            messages.success(request, tournament.entrant.desk_words.removed % {"team": team})
            return redirect("desk_teams", tournament.slug)
    adjustments = team.adjustments.current().order_by("pk")
    if cancelled := [each for each in adjustments if str(each.pk) == request.POST.get("cancel")]:
        with refusals_as_messages(request):
            cancel_adjustment(tournament.pk, cancelled[0].pk, by)
        return redirect(request.path)
    form = entrant_form(tournament, instance=team, **posted(request, "save"))
    substitution = SubstitutionForm(team, prefix="substitution", **posted(request, "substitute"))
    reserve = ReserveForm(prefix="reserve", **posted(request, "add_reserve"))
    adjustment = AdjustmentForm(tournament, prefix="adjustment", **posted(request, "adjust"))
    status = StatusForm(
        prefix="status", initial={"from_round": first_round_ahead(tournament)}, **posted(request, "status")
    )
    status.fields["from_round"].help_text = tournament.entrant.desk_words.return_help
    acts = _save, _substitute, _add_reserve, _adjust, _set_status
    for each, act in zip((form, substitution, reserve, adjustment, status), acts, strict=True):
        if each.is_valid():
            with refusals_on(each):
                messages.success(request, act(request, team, each))
                return redirect("desk_teams", tournament.slug) if each is form else redirect(request.path)
    lineup, seats = team.lineup, tournament.entrant.size
    context = {
        "tournament": tournament,
        "team": team,
        "paired": is_paired(team),
        "lineup": [(seat // 2 + 1 if seat < seats else None, player) for seat, player in enumerate(lineup)],
        "may_substitute": len(lineup) >= seats and not tournament.entrant.is_individual,
        "reserve": reserve,
        "in_other_teams": also_in_other_teams(team),
        "adjustments": adjustments,
        "annulment": annulment_of(team),
        **{"form": form, "substitution": substitution, "adjustment": adjustment, "status": status},
    }
    return render(request, "teams/team.html", context)


@desk_page
def player(request: HttpRequest, tournament: Tournament, team_id: int, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, team__tournament=tournament, team=team_id, pk=player_id)
    if tournament.entrant.is_individual and request.method == "GET":
        return redirect("desk_team", tournament.slug, team_id)
    form = PlayerForm(instance=player, **posted(request))
    if form.is_valid():
        with refusals_on(form), saving(form, tournament.pk):
            change_player(
                tournament.pk, team_id, player.pk, PlayerEntry(**form.cleaned_data), as_director(request.user)
            )
            return redirect("desk_team", tournament.slug, team_id)
    return render(request, "teams/player.html", {"tournament": tournament, "player": player, "form": form})


def _save(request: HttpRequest, team: Team, form: Any) -> str:
    with saving(form, team.tournament_id):
        change_team(team.tournament_id, team.pk, form.entry(), as_director(request.user))
    _warn(request, also_in_other_teams(team))
    return _("The changes are saved.")


def _warn(request: HttpRequest, warnings: list[str]) -> None:
    for warning in filter(None, warnings):
        messages.warning(request, warning)


def _add_reserve(request: HttpRequest, team: Team, form: Any) -> str:
    player = add_reserve(team.tournament_id, team.pk, PlayerEntry(**form.cleaned_data), as_director(request.user))
    return _("%(player)s is on the list.") % {"player": player}


def _substitute(request: HttpRequest, team: Team, form: Any) -> str:
    leaving, by = form.cleaned_data["leaving"], as_director(request.user)
    start = form.cleaned_data.get("start")
    player = substitute(team.tournament_id, team.pk, leaving, form.coming(), by, start, form.cleaned_data["licence"])
    if start is None:
        return _("%(player)s plays the games that have not begun.") % {"player": player}
    chosen = dict(form.fields["start"].choices)[f"{start.round}.{start.rotation}"]
    return _("%(player)s comes in. First game: %(game)s.") % {"player": player, "game": chosen}


def _adjust(request: HttpRequest, team: Team, form: Any) -> str:
    adjust(team.tournament_id, team.pk, as_director(request.user), **form.figures())
    _warn(request, [form.warning()])
    return _("The adjustment is saved.")


def _set_status(request: HttpRequest, team: Team, form: Any) -> str:
    told, by = form.cleaned_data, as_director(request.user)
    annulled = _("The matches of %(teams)s are annulled, and count for nobody.") % {"teams": team}
    if request.POST["status"] == Team.Status.ACTIVE:
        return_team(team.tournament_id, team.pk, by, told["reason"], told["from_round"])
        return team.tournament.entrant.desk_words.returned % {"team": team}
    if request.POST["status"] == Team.Status.DISQUALIFIED:
        seats = disqualify_team(team.tournament_id, team.pk, by, told["reason"], told["annul"])
        message = team.tournament.entrant.desk_words.disqualified
    elif request.POST["status"] == "annulled":
        withdraw_team(team.tournament_id, team.pk, by, told["reason"], annul=True)
        return annulled
    else:
        seats = withdraw_team(team.tournament_id, team.pk, by, told["reason"], told["annul"])
        message = team.tournament.entrant.desk_words.withdrawn
    follows = [annulled] if told["annul"] else seats[:SEATS_TOLD] + ["…"] * (len(seats) > SEATS_TOLD)
    return " ".join([message % {"team": team}, *follows])
