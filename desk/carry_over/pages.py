from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import refusals_as_messages
from common.refusals import Refusal
from desk.carry_over.earlier_places import seeds_by_places
from desk.carry_over.offers import offers_of, played_sources_for, sources_for
from desk.carry_over.seed_forms import proposal_context, took_seeds
from desk.carry_over.taking import take_entries
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament


@desk_page
def carry_over(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    sources = sources_for(tournament, request.user)
    source = next((each for each in sources if each.slug == request.GET.get("source")), None)
    context: dict[str, Any] = {"tournament": tournament, "sources": sources, "source": source}
    if request.method == "POST":
        with refusals_as_messages(request):
            _take(request, tournament, source)
            return redirect("desk_teams", tournament.slug)
    if source:
        offers = offers_of(source, tournament)
        usual = [] if "none" in request.GET else [offer.key for offer in offers if offer.caveat is None]
        context |= {"offers": offers, "ticked": set(request.POST.getlist("keys") or usual)}
    return render(request, "carry_over/choose.html", context)


def _take(request: HttpRequest, tournament: Tournament, source: Tournament | None) -> None:
    if source is None:
        raise Refusal(_("Name another tournament that you direct."))
    if not (keys := request.POST.getlist("keys")):
        raise Refusal(_("Tick at least one."))
    taken = take_entries(tournament.pk, source, as_director(request.user), keys)
    messages.success(request, _("Entries added: %(added)s.") % {"added": len(taken.added)})
    if taken.left:
        messages.warning(request, "\n".join(f"{each.name}: {each.caveat.label}" for each in taken.left if each.caveat))


@desk_page
def seeds_from_places(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    sources = played_sources_for(tournament, request.user)
    source = next((each for each in sources if each.slug == request.GET.get("source")), None)
    context: dict[str, Any] = {"tournament": tournament, "sources": sources, "source": source}
    if source:
        propose = partial(seeds_by_places, source)
        if request.method == "POST" and took_seeds(request, tournament, propose):
            return redirect("desk_seeds", tournament.slug)
        context |= proposal_context(tournament, propose)
    elif request.method == "POST":
        messages.error(request, _("Name another tournament that you direct."))
    return render(request, "carry_over/seeds.html", context)
