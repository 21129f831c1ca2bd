"""A team's own pages, behind the key in its link."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

import live
from common.forms import View, posted, refusals_as_messages, refusals_on
from common.secret_answers import keep_secret
from desk.captains.access import own_game, own_match
from desk.captains.forms import ReportForm
from desk.captains.team_matches import TeamMatch, as_team, matches_of, with_hands
from desk.floor.forms import SeenForm, as_seen, seen_games
from desk.floor.pages.floor import report_confirmed
from gameplay.confirmation import confirm_game, confirm_games, dispute_game
from gameplay.models import Sides
from gameplay.reports import report_match
from scoring.next_seats import next_match
from scoring.scoreboard import scoreboard_of
from tournaments.access import in_time_zone_of
from tournaments.changes import saving
from tournaments.league_words import speak_as
from tournaments.models import Team


def team_page(view: View) -> View:
    """Hands the view its team in place of the key."""

    @wraps(view)
    def page(request: HttpRequest, key: str, **arguments: Any) -> HttpResponseBase:
        response: HttpResponseBase
        if team := Team.objects.select_related("tournament").filter(link_key=key).first():
            speak_as(team.tournament)
            with in_time_zone_of(team.tournament):
                response = view(request, team, **arguments)
        else:
            response = render(request, "captains/no_link.html", status=404)
        keep_secret(response)
        return response

    return page


@require_safe
@team_page
def team(request: HttpRequest, team: Team) -> HttpResponse:
    def context() -> dict[str, Any]:
        matches = matches_of(team)
        to_confirm = [each for match in matches for each in match.games if each.may_confirm]
        undisputed = [each.game for each in to_confirm if not each.game.disputed]
        return {
            "tournament": team.tournament,
            "team": team,
            "matches": matches,
            "disputed": [each for match in matches for each in match.games if each.disputes],
            "current": _current(team, matches),
            "to_answer": [match for match in matches if match.may_answer_result],
            "to_correct": [match for match in matches if match.may_give_result and match.facts.is_disputed],
            "to_confirm": with_hands(to_confirm),
            "undisputed": len(undisputed),
            "all_undisputed": as_seen(undisputed),
        }

    return live.page(request, "captains/team.html", context, topic=f"team:{team.pk}")


@require_POST
@team_page
def confirm(request: HttpRequest, team: Team) -> HttpResponse:
    seen = seen_games(request.POST.get("games", ""))
    with refusals_as_messages(request):
        report_confirmed(request, len(confirm_games(team.tournament_id, seen, as_team(team))), len(seen))
    return redirect("team_link", team.link_key)


@team_page
def game(request: HttpRequest, team: Team, game_id: int) -> HttpResponse:
    """Takes a game's two buttons. It is a page only to show a refusal beside what was typed."""
    form = SeenForm(**posted(request))
    if form.is_valid():
        with refusals_on(form):
            if "dispute" in request.POST:
                dispute_game(own_game(team, game_id).game.pk, as_team(team), form.cleaned_data["reason"])
            else:
                confirm_game(own_game(team, game_id).game.pk, as_team(team), form.cleaned_data["seen"])
                messages.success(request, _("The game is confirmed."))
            return redirect("team_link", team.link_key)
    each, hands = with_hands([own_game(team, game_id)])[0]
    context = {"tournament": team.tournament, "team": team, "each": each, "hands": hands, "form": form}
    return render(request, "captains/game.html", context)


@team_page
def match(request: HttpRequest, team: Team, match_id: int) -> HttpResponse:
    shown = own_match(team, match_id)
    if team.tournament.entrant.is_individual or (request.method != "POST" and not (shown.may_seat or shown.may_report)):
        return redirect("team_link", team.link_key)
    form = ReportForm(shown, **posted(request))
    if form.is_valid():
        with refusals_on(form), saving(form, team.tournament_id):
            report_match(shown.match, as_team(team), form.lineups(), form.results)
            if form.results or form.lineups():
                messages.success(request, _("The scores are saved.") if form.results else _("The line-up is saved."))
            return redirect("team_link", team.link_key)
    context = {"tournament": team.tournament, "team": team, "shown": shown, "form": form}
    return render(request, "captains/report.html", context | {"at_home": shown.side == Sides.HOME})


def _current(team: Team, matches: list[TeamMatch]) -> TeamMatch | None:
    """Returns the match that the team is playing, or will play next, or else its last."""
    match = next_match(scoreboard_of(team.tournament), team.pk)
    return next((each for each in matches if each.match == match), matches[-1] if matches else None)
