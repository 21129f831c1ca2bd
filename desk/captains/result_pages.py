"""A match's result in games alone, by a team's link: the home captain gives it, and the visitors answer."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on
from common.refusals import Refusal
from desk.captains.access import own_match
from desk.captains.forms import AnswerForm
from desk.captains.pages import team_page
from desk.captains.team_matches import as_team
from desk.rounds.pages.round_results import warn_of_fewer_games
from desk.rounds.result_forms import ResultsForm, games_seen
from gameplay.match_results import confirm_match_result, dispute_match_result, set_match_result
from gameplay.models import Sides
from tournaments.changes import saving
from tournaments.models import Team


@team_page
def result(request: HttpRequest, team: Team, match_id: int) -> HttpResponse:
    shown, by = own_match(team, match_id), as_team(team)
    if request.method != "POST" and not (shown.may_give_result or shown.may_answer_result):
        return redirect("team_link", team.link_key)
    at_home, to_the_team = shown.side == Sides.HOME, redirect("team_link", team.link_key)
    form = ResultsForm([shown.match], **posted(request)) if at_home else AnswerForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            if isinstance(form, ResultsForm):
                _give(request, team, form)
            elif "dispute" in request.POST:
                told = form.cleaned_data
                dispute_match_result(team.tournament_id, match_id, by, told["reason"], games_seen(told["seen"]))
            else:
                confirm_match_result(team.tournament_id, match_id, by, games_seen(form.cleaned_data["seen"]))
                messages.success(request, _("The result is confirmed."))
            return to_the_team
    context = {"tournament": team.tournament, "team": team, "shown": shown, "match": shown.match, "form": form}
    return render(request, "captains/result.html", context | {"field": next(iter(form)) if at_home else None})


def _give(request: HttpRequest, team: Team, form: ResultsForm) -> None:
    with saving(form, team.tournament_id):
        if not any(form.cleaned_data.values()) and not form.changed():
            raise Refusal(_("Type the games of both sides, in figures."))
        for match, games in form.changed().items():
            set_match_result(team.tournament_id, match.pk, games, as_team(team))
            messages.success(request, _("The result is saved.") if games else _("The result is removed."))
        warn_of_fewer_games(request, team.tournament, form.changed())
