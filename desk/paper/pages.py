"""The Hall tab, and the pages that are printed for the whole tournament."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from desk.paper.announcements import announce, take_down
from desk.paper.cards import lay_tables, table_card, tables_without_a_code, team_slip
from desk.paper.crosstables import tiles_of
from desk.paper.diplomas import Awarded, diplomas_of, last_played
from desk.paper.forms import AnnouncementForm, Choices, DiplomasForm, TablesForm, TagForm
from scoring.bracket import bracket_of
from scoring.champions import podium_of
from scoring.crosstable import crosstables_of
from scoring.pages.choices import ranked_rounds, tags_on
from scoring.progress import progress_on
from scoring.ranking import CRITERIA
from scoring.scoreboard import scoreboard_of
from scoring.screen.slides import figures_of
from scoring.standings import tables_of
from scoring.tables import team_columns
from tournaments.access import as_director, desk_page
from tournaments.choices import System
from tournaments.forms import posted, refusals_as_messages, refusals_on
from tournaments.hall import hall_url, is_reachable
from tournaments.models import Team, Tournament
from tournaments.names import sort_key

PLACES_WITH_A_DIPLOMA = 3
FIGURES_ON_PAPER = 10


def printed(request: HttpRequest, tournament: Tournament, template: str, title: str, **context: Any) -> HttpResponse:
    """`nothing` is the sentence that stands in place of the paper when there is none."""
    form = context.get("form")
    if form is not None and form.errors:
        context["nothing"] = _("Correct the choice above.")
    return render(request, f"paper/{template}.html", {"tournament": tournament, "title": title, **context})


@desk_page
def hall(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    by = as_director(request.user)
    form = AnnouncementForm(**posted(request, "announce"))
    if form.is_valid():
        with refusals_on(form):
            announce(tournament.pk, form.cleaned_data["text"], by)
            messages.success(request, _("The announcement is up."))
            return redirect(request.get_full_path())
    for announcement in tournament.announcements.all():
        if request.POST.get("take_down") == str(announcement.pk):
            take_down(tournament.pk, announcement.pk, by)
            return redirect(request.get_full_path())
    rounds = list(tournament.round_set.published())
    asked = [round for round in rounds if str(round.number) == request.GET.get("round")]
    context = {
        "tournament": tournament,
        "form": form,
        "rounds": rounds,
        "round": asked[0] if asked else scoreboard_of(tournament).current_round,
        "screen_address": hall_url(request, reverse("screen", args=[tournament.slug])),
        "reachable": is_reachable(request),
    }
    return render(request, "paper/hall.html", context)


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
        cards=cards,
        typed_at=hall_url(request, reverse("pad_code")),
        reachable=is_reachable(request),
        missing=0 if tournament.finished_at else len(tables_without_a_code(tournament)),
        nothing=not cards and _("No such table has a code yet. The number of tables follows from the teams."),
    )


@never_cache
@desk_page
def slips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    teams = sorted(tournament.teams.all(), key=lambda team: sort_key(team.name))
    form = Choices(request.GET)
    form.offer("team", _("Team"), [(team.pk, team.name) for team in teams], coerce=int)
    one = form.chosen("team")
    slips = [team_slip(request, t) for t in teams if (t.pk == one if one else t.status == Team.Status.ACTIVE)]
    return printed(
        *(request, tournament, "slips", _("Team links")),
        form=form,
        slips=slips,
        reachable=is_reachable(request),
        nothing=not slips and _("Enter the teams first."),
    )


@desk_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    board = scoreboard_of(tournament)
    tags, rounds = tags_on(board, with_players=False).values(), ranked_rounds(board)
    form = TagForm(tags, data=request.GET)
    if tournament.system != System.KNOCKOUT:
        form.offer("after", _("After round"), [(number, number) for number in rounds], coerce=int)
    after, tag = form.chosen("after") or None, form.chosen("tag") or ""
    tables = tables_of(tournament, after_round=after, tag=tag)
    rows = [standing.row for table in tables.values() for standing in table]
    columns = team_columns(tournament, {row.parted_by for row in rows})[:FIGURES_ON_PAPER]
    podium = [] if after else podium_of(tournament)
    bracket = None if after or tag else bracket_of(tournament)
    if board.programme.has_bracket and tournament.system == System.KNOCKOUT:
        tables = {}
    return printed(
        *(request, tournament, "standings", _("Standings")),
        form=form,
        tag=tag,
        after=after or max(rounds, default=None),
        final=bool(podium),
        bracket=bracket,
        podium=bracket and tables and podium,
        progress=progress_on(board, tag),
        unfinished=any(row.games_playing or row.games_pending for row in rows),
        columns=columns,
        lead=next((index for index, column in enumerate(columns) if column.leads), None),
        tables=figures_of(tables, columns),
        nothing=not rows and _("Enter the teams first."),
    )


@desk_page
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    lead = next((name for name in tournament.ranking if not CRITERIA[name].among_level), "points")
    tiles = [
        (tile, [(row, row.standing.row.values[lead]) for row in tile.rows])
        for whole in crosstables_of(tournament)
        for tile in tiles_of(whole)
        if tile.rows
    ]
    return printed(
        *(request, tournament, "crosstable", _("Crosstable")),
        tiles=tiles,
        lead=CRITERIA[lead],
        nothing=not tiles and _("Enter the teams first."),
    )


@desk_page
def diplomas(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = DiplomasForm(tournament, tags_on(scoreboard_of(tournament), with_players=True).values(), data=request.GET)
    awarded, tag = Awarded(form.chosen("awarded") or Awarded.TEAMS), form.chosen("tag") or ""
    diplomas = diplomas_of(tournament, awarded, form.chosen("places") or PLACES_WITH_A_DIPLOMA, tag)
    return printed(
        *(request, tournament, "diplomas", _("Diplomas")),
        form=form,
        diplomas=diplomas,
        awarded=awarded,
        tag=tag,
        final=bool(podium_of(tournament)),
        day=tournament.finished_at or last_played(tournament),
        nothing=not diplomas and _("Nobody has earned such a place yet."),
    )
