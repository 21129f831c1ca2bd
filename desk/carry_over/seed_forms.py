"""The form under a proposed order of seeds, and what its page shows."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.forms import refusals_as_messages
from common.refusals import Refusal
from desk.carry_over.seed_order import Proposal, Seed, nothing_to_seed_by, take_seeds
from desk.rounds.seeding import check_seeds_are_open
from tournaments.access import as_director
from tournaments.changes import check_not_finished
from tournaments.models import Tournament
from tournaments.systems import system_of


class TakeSeedsForm(forms.Form):
    order = forms.RegexField(r"^[0-9]{1,19}( [0-9]{1,19})*$", widget=forms.HiddenInput)
    pair_by_seeds = forms.BooleanField(
        required=False,
        initial=True,
        label=gettext_lazy("Pair round 1 by seeds"),
        help_text=gettext_lazy("The upper half meets the lower half. Otherwise round 1 is drawn by lot."),
    )


def took_seeds(request: HttpRequest, tournament: Tournament, propose: Proposal) -> bool:
    """Stores the order that the request sends, or leaves a message that says why not."""
    form = TakeSeedsForm(request.POST)
    seen = [int(team) for team in form.cleaned_data["order"].split()] if form.is_valid() else []
    with refusals_as_messages(request):
        by, pair_by_seeds = as_director(request.user), form.cleaned_data["pair_by_seeds"]
        take_seeds(tournament.pk, propose, by, seen=seen, pair_by_seeds=pair_by_seeds)
        messages.success(request, _("The order is saved."))
        return True
    return False


def proposal_context(tournament: Tournament, propose: Proposal) -> dict[str, Any]:
    """Returns what `carry_over/proposed_seeds.html` shows."""
    try:
        check_not_finished(tournament)
        check_seeds_are_open(tournament)
        seeds = propose(tournament)
    except Refusal as refusal:
        return {"obstacle": refusal.message}
    if all(seed.figure is None for seed in seeds):
        return {"obstacle": nothing_to_seed_by()}
    return {"seeds": seeds, "form": _form_for(tournament, seeds)}


def _form_for(tournament: Tournament, seeds: list[Seed]) -> TakeSeedsForm:
    form = TakeSeedsForm(initial={"order": " ".join(str(seed.team.pk) for seed in seeds)})
    if not system_of(tournament).ignores_seeds(tournament):
        del form.fields["pair_by_seeds"]
    return form
