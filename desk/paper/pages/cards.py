"""The pages of table cards and team slips."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from common.forms import refusals_as_messages
from common.network import is_reachable, shareable_url
from desk.floor.access_codes import lay_tables, tables_without_a_code
from desk.paper.cards import table_card, team_slip, with_qr_codes
from desk.paper.forms import Choices, TablesForm
from desk.paper.pages.preview import printed
from tournaments.access import as_director, desk_page
from tournaments.models import Team, Tournament
from tournaments.names import sort_key


@never_cache
@desk_page
def cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            lay_tables(tournament.pk, as_director(request.user))
        return redirect("paper_cards", tournament.slug)
    form = TablesForm(request.GET)
    cards = [table_card(request, table) for table in tournament.table_set.all() if form.takes(table.number)]
    return printed(
        *(request, tournament, "cards", _("Table cards")),
        form=form,
        cards=with_qr_codes(request, cards),
        typed_at=shareable_url(request, reverse("pad_code")),
        reachable=is_reachable(request),
        missing=0 if tournament.finished_at else len(tables_without_a_code(tournament)),
        nothing=not cards and str(tournament.entrant.desk_words.no_table_code),
    )


@never_cache
@desk_page
def slips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    teams = sorted(tournament.teams.all(), key=lambda team: sort_key(team.name))
    form = Choices(request.GET)
    form.offer("team", str(tournament.entrant.words.one), [(team.pk, team.name) for team in teams], coerce=int)
    one = form.chosen("team")
    slips = [team_slip(request, t) for t in teams if (t.pk == one if one else t.status == Team.Status.ACTIVE)]
    return printed(
        *(request, tournament, "slips", str(tournament.entrant.words.links)),
        form=form,
        slips=with_qr_codes(request, slips),
        reachable=is_reachable(request),
        nothing=not slips and str(tournament.entrant.desk_words.enter_first),
    )
