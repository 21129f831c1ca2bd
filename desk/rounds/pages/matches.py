from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_as_messages, refusals_on
from desk.rounds.forms import DecidingPairsForm, MatchPlanForm, TeamAbsentForm
from desk.rounds.match_changes import (
    drop_deciding_game,
    mark_absent,
    mark_present,
    plan_match,
    start_deciding_game,
    tie_of,
)
from desk.rounds.result_forms import AwardForm
from desk.rounds.round_seats import has_begun
from gameplay.awards import award_match, undo_award, was_played
from gameplay.match_results import takes_results_in_games
from gameplay.models import Sides
from scoring.match_cards import match_cards
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.choices import Absent
from tournaments.models import Match, Tournament
from tournaments.pairing import explain


@desk_page
def match(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    matches = Match.objects.filter(round__in=tournament.round_set.published(), pk=match_id).exclude(away=None)
    match, by = get_object_or_404(matches), as_director(request.user)
    to_the_round = redirect("desk_round", tournament.slug, match.round.number)
    for button, door in ("present", mark_present), ("drop", drop_deciding_game), ("undo_award", undo_award):
        if button in request.POST:
            with refusals_as_messages(request):
                door(tournament.pk, match.pk, by)
            return redirect(request.path)
    plan = MatchPlanForm(instance=match, **posted(request, "plan"))
    if plan.is_valid():
        with refusals_on(plan), saving(plan, tournament.pk):
            plan_match(tournament.pk, match.pk, plan.cleaned_data, by)
            messages.success(request, _("The match is saved."))
            return to_the_round
    absence = TeamAbsentForm(match, **posted(request, "absence"))
    if absence.is_valid():
        with refusals_on(absence):
            told = absence.cleaned_data
            mark_absent(tournament.pk, match.pk, Absent(told["absent"]), by, told["reason"])
            return to_the_round
    award = AwardForm(match, **posted(request, "award"))
    if award.is_valid():
        with refusals_on(award), saving(award, tournament.pk):
            award_match(tournament.pk, match.pk, Sides(award.cleaned_data["winner"]), by, award.cleaned_data["reason"])
            messages.success(request, _("The match is awarded. Its sheet is kept."))
            return to_the_round
    deciding = DecidingPairsForm(tournament, match, **posted(request, "decide"))
    if deciding.is_valid():
        with refusals_on(deciding):
            game, _new = start_deciding_game(tournament.pk, match.pk, by, **deciding.cleaned_data)
            return redirect("desk_game", tournament.slug, game.pk)
    tie = tie_of(tournament, match)
    context = {
        "tournament": tournament,
        "match": match,
        "card": match_cards(tournament, matches)[0],
        "at_desk": True,
        "why": explain(match.why),
        "plan": plan,
        "absence": absence,
        "award": award if award.is_bound or (not tournament.entrant.is_individual and was_played(match)) else None,
        "in_games": takes_results_in_games(tournament),
        "results": match.results.all(),
        "may_be_absent": match.teams if tournament.entrant.is_individual and not has_begun(match) else [],
        "has_walkovers": match.games.filter(deciding=False).exclude(absent="").exists(),
        "deciding": deciding if deciding.is_bound or (tie and tie.needs_deciding_game) else None,
        "deciding_game": match.games.filter(deciding=True).first(),
    }
    return render(request, "rounds/match.html", context)
