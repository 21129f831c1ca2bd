from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from desk.carry_over.seed_forms import proposal_context, took_seeds
from seasons.models import Season
from seasons.register.gathering import register_of
from seasons.register.questions import open_questions
from seasons.rights import season_desk_page
from seasons.seeding.ranking_points import points_proposal
from tournaments.access import managed_by
from tournaments.models import Round, Team


@season_desk_page
def seed_a_tournament(request: HttpRequest, season: Season) -> HttpResponse:
    own = managed_by(request.user)
    tournament = next((each for each in own if each.slug == request.GET.get("tournament")), None)
    waiting = own.filter(finished_at=None, pk__in=Team.objects.values("tournament"))
    context: dict[str, Any] = {"season": season, "tournament": tournament}
    if tournament:
        propose = points_proposal(season)
        if request.method == "POST" and took_seeds(request, tournament, propose):
            return redirect("desk_seeds", tournament.slug)
        context |= proposal_context(tournament, propose)
    elif request.method == "POST":
        messages.error(request, _("Name a tournament that you direct."))
    context["waiting"] = waiting.exclude(pk__in=Round.objects.published().values("tournament"))
    context["question_count"] = len(open_questions(season, register_of(season)))
    return render(request, "seasons/seeds.html", context)
