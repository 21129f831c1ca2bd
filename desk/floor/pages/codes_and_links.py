"""The page with the tables' codes, the teams' links, and the referees' tables."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from common.forms import posted, refusals_as_messages, refusals_on
from common.network import is_reachable
from common.qr_codes import qr_svg
from desk.floor.access_codes import give_tables, replace_code, replace_link
from desk.floor.addresses import link_url, pad_url
from desk.floor.forms import RefereeForm
from gameplay.models import Game
from tournaments.access import as_director, desk_page
from tournaments.changes import saving
from tournaments.models import Role, Tournament


@never_cache
@desk_page
def tables(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    referees = []
    for role in tournament.roles.filter(kind=Role.Kind.REFEREE).select_related("user").order_by("pk"):
        prefix = f"referee_{role.user_id}"
        form = RefereeForm(role, prefix=prefix, **posted(request, prefix))
        if form.is_valid():
            with refusals_on(form), saving(form, tournament.pk):
                give_tables(role, form.cleaned_data["tables"], as_director(request.user))
                messages.success(request, _("The tables of %(name)s are saved.") % {"name": role.user})
                return redirect("desk_tables", tournament.slug)
        referees.append(form)
    context = {
        "tournament": tournament,
        "referees": referees,
        "tables": [(table, pad_url(request, table)) for table in tournament.table_set.all()],
        "teams": [(team, link_url(request, team)) for team in tournament.teams.all()],
    }
    return render(request, "floor/tables.html", context)


@never_cache
@desk_page
def table(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    table = get_object_or_404(tournament.table_set, number=number)
    if request.method == "POST":
        with refusals_as_messages(request):
            replace_code(table, as_director(request.user))
            messages.success(request, _("The table has a new code. Give it a new card."))
        return redirect(request.get_full_path())
    rounds = {str(round.number): round for round in tournament.round_set.published()}
    round = rounds.get(request.GET.get("round", ""))
    game = round and Game.objects.filter(match__round=round, table=number).first()
    return _way_in(request, tournament, pad_url(request, table, round), table=table, game=game)


@never_cache
@desk_page
def link(request: HttpRequest, tournament: Tournament, team_id: int) -> HttpResponse:
    team = get_object_or_404(tournament.teams, pk=team_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            replace_link(team, as_director(request.user))
            messages.success(request, str(tournament.entrant.desk_words.new_link))
        return redirect("desk_link", tournament.slug, team_id)
    return _way_in(request, tournament, link_url(request, team), team=team)


def _way_in(request: HttpRequest, tournament: Tournament, url: str, **whose: Any) -> HttpResponse:
    context = {"tournament": tournament, "url": url, "qr": qr_svg(url), "reachable": is_reachable(request)}
    return render(request, "floor/way_in.html", context | whose)
