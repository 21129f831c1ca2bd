from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_as_messages, refusals_on
from desk.rounds.forms import SeedsForm
from desk.rounds.pairing_up import seeds_of
from desk.rounds.publishing import draft_round
from desk.rounds.seeding import draw_seeds, seed_teams
from scoring import ranking
from scoring.loading import results_of
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.groups import groups_of
from tournaments.models import Round, Team, Tournament
from tournaments.schedule import knockout_size
from tournaments.systems import system_of


@desk_page
def seeds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Before round 1, the order of all teams. Later, that of a playoff whose first round is a draft."""
    if not tournament.round_set.published().exists():
        return _before_round_one(request, tournament)
    if (draft := tournament.round_set.drafts().first()) and draft.seeds:
        return _of_the_playoff(request, draft)
    messages.error(request, _("Seeds and groups are fixed once round 1 is published."))
    return redirect("desk", tournament.slug)


def _before_round_one(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by = as_director(request.user)
    if "draw" in request.POST:
        with refusals_as_messages(request):
            draw_seeds(tournament.pk, by)
        return redirect(request.path)
    form = SeedsForm(lambda: list(tournament.teams.by_seed()), tournament.groups, **posted(request))
    if form.is_valid():
        with refusals_on(form), saving(form, tournament.pk):
            seed_teams(tournament.pk, form.order(), form.groups(), by)
            messages.success(request, _("The order is saved."))
            return redirect(request.path)
    if tournament.groups > 1:
        for number, group in enumerate(groups_of(tournament), 1):
            for name in form.fields.keys() & {f"group_{team}" for team in group}:
                form.fields[name].widget.attrs["placeholder"] = number
    by_lot = system_of(tournament).ignores_seeds(tournament)
    return render(request, "rounds/seeds.html", {"tournament": tournament, "form": form, "by_lot": by_lot})


def _of_the_playoff(request: HttpRequest, draft: Round) -> HttpResponse:
    tournament = draft.tournament
    size, results = knockout_size(tournament), results_of(tournament)
    ranked = ranking.across_groups(results, [team.id for team in results.teams])

    def in_order() -> list[Team]:
        teams, now = tournament.teams.in_bulk(), tournament.round_set.filter(number=draft.number).first()
        return [teams[team] for team in dict.fromkeys([*seeds_of(now or draft), *ranked]) if not teams[team].is_out]

    form = SeedsForm(in_order, 1, **posted(request))
    if form.is_valid():
        with refusals_on(form), saving(form, tournament.pk):
            draft_round(tournament.pk, draft.number, as_director(request.user), seeds=form.order()[:size])
            return redirect("desk_draft", tournament.slug, draft.number)
    return render(request, "rounds/seeds.html", {"tournament": tournament, "form": form, "draft": draft, "size": size})
