from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from desk.log.entries import action_label, actor_names, read_entries
from desk.log.filters import LogFilter
from tournaments.access import desk_page
from tournaments.actors import ActorKind
from tournaments.models import Tournament
from tournaments.names import sort_key

ENTRIES_A_PAGE = 50


@desk_page
def log(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    chosen = LogFilter(request.GET, tournament)
    _offer_choices(chosen.form, tournament)
    page = Paginator(chosen.qs, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "form": chosen.form,
        "filtered": any(request.GET.get(name) for name in chosen.filters),
        "page": page,
        "readings": read_entries(tournament, list(page)),
    }
    return render(request, "log/log.html", context)


def _offer_choices(form: forms.Form, tournament: Tournament) -> None:
    """Offers only what this log holds. Tables and teams have their own filters, so as actors they stand together."""
    entries = tournament.log.order_by()
    together = {ActorKind.TABLE.value: _("Any table"), ActorKind.TEAM.value: _("Any team's link")}
    if tournament.entrant.is_individual:
        together[ActorKind.TEAM.value], form.fields["team"].label = _("Any player's link"), _("Player")
    actors = actor_names(tournament, entries.values_list("actor", flat=True).distinct())
    who = {}
    for actor, name in actors.items():
        kind = actor.partition(":")[0]
        if kind in together:
            who[kind] = together[kind]
        else:
            # Someone may have been a referee first and a director later.
            who[actor] = _("%(name)s, referee") % {"name": name} if kind == ActorKind.REFEREE else name
    choices: dict[str, dict[Any, str]] = {
        "actor": who,
        "action": {
            code: action_label(code, tournament) for code in entries.values_list("action", flat=True).distinct()
        },
        "team": dict(tournament.teams.values_list("pk", "name")),
    }
    for name, labels in choices.items():
        in_order = sorted(labels.items(), key=lambda choice: sort_key(choice[1]))
        form.fields[name].widget = forms.Select(choices=[("", _("All")), *in_order])
