"""The pages that are printed for a round: its seating, its score sheets and its match sheets."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.long_work import step_aside
from desk.paper.forms import GamesForm, TablesForm
from desk.paper.pages.preview import printed
from desk.paper.score_sheets import PrintedSheet, blank_rows, columns_for, filled_sheets, reminders_for
from desk.paper.seating_lists import individuals_by_name, players_by_name, seatings_of, teams_by_name
from desk.rounds.table_plan import has_sittings
from gameplay.event_size import has_many_teams
from gameplay.facts import Facts, with_facts
from gameplay.models import SEATS, UNBEGUN_STATES, Game
from scoring.match_cards import match_cards
from tournaments.access import desk_page
from tournaments.models import GAME_TEAMS, Round, Tournament

# So few rows fit one sheet in type that can be read from a step away.
ROOMY_ROWS = 12
# A blank sheet takes about five milliseconds to lay out, and a filled one twenty.
SHEETS_IN_PLACE = 200
LAYING_OUT = gettext_lazy("Preparing the pages…")


@desk_page
def seating(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _round(tournament, number)
    seatings = seatings_of(round)
    roomy = sum(1 + len(each.tables) for each in seatings) <= ROOMY_ROWS and tournament.entrant.pairs_per_side <= 3
    return printed(
        request, tournament, "seating", _("Seating by table"), seatings=seatings, roomy=roomy, **_about(round)
    )


@desk_page
def names(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round = _round(tournament, number)
    seatings = seatings_of(round)
    if tournament.entrant.is_individual:
        players = individuals_by_name(seatings)
        return printed(request, tournament, "individuals", _("Seating by name"), players=players, **_about(round))
    lists = {"teams": teams_by_name(seatings), "places": players_by_name(seatings)}
    return printed(request, tournament, "names", _("Seating by name"), **lists, **_about(round))


@desk_page
def spare_sheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    layout = _sheet_layout(Round(tournament=tournament))
    sheets = [PrintedSheet()] * layout["on_a_page"]
    return printed(request, tournament, "score_sheets", _("Spare score sheet"), sheets=sheets, **layout)


@desk_page
def sheets(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round, form = _round(tournament, number), GamesForm(tournament.rotation_count, data=request.GET)
    games = _games(round, form).exclude(state=Game.State.UNNEEDED)
    sheets = [PrintedSheet(game) for game in _at_chosen_tables(games, form)]
    return printed(
        *(request, tournament, "score_sheets", _("Score sheets")),
        form=form,
        sheets=sheets,
        nothing=not sheets and _("The round has no game at these tables."),
        **_sheet_layout(round) | _about(round),
    )


@desk_page
def filled(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round, form = _round(tournament, number), GamesForm(tournament.rotation_count, data=request.GET)
    layout = _sheet_layout(round)
    begun = with_facts(_games(round, form).exclude(state__in=UNBEGUN_STATES))
    sheets = [s for game in _at_chosen_tables(begun, form) for s in filled_sheets(Facts.of(game), layout["columns"])]
    return printed(
        *(request, tournament, "score_sheets", _("Filled score sheets")),
        form=form,
        sheets=sheets,
        nothing=not sheets and _("No game has begun at these tables."),
        **layout | _about(round),
    )


@desk_page
def match_sheets(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    round, form = _round(tournament, number), TablesForm(request.GET)
    cards = {card.match.pk: card for card in match_cards(tournament, round.matches.all())}
    matches = [(s, cards[s.match.pk]) for s in seatings_of(round) if any(map(form.takes, s.table_numbers))]
    return printed(
        *(request, tournament, "match_sheets", _("Match sheets")),
        form=form,
        matches=matches,
        nothing=not matches and _("The round has no game at these tables."),
        **_about(round),
    )


def _round(tournament: Tournament, number: int) -> Round:
    round = get_object_or_404(tournament.round_set.published(), number=number)
    if has_many_teams(tournament.pk):
        step_aside(LAYING_OUT)
    return round


def _at_chosen_tables(games: QuerySet[Game], form: GamesForm) -> QuerySet[Game]:
    tables = [table for table in games.values_list("table", flat=True) if form.takes(table)]
    if len(tables) > SHEETS_IN_PLACE:
        step_aside(LAYING_OUT)
    return games.filter(table__in=set(tables))


def _about(round: Round) -> dict[str, Any]:
    return {
        "round": round,
        "sittings": has_sittings(round.matches.all()),
        "moving": min(round.tournament.entrant.pairs_per_side, round.tournament.rotation_count) > 1,
    }


def _games(round: Round, form: GamesForm) -> QuerySet[Game]:
    """Orders the games in piles, one for each table."""
    games = Game.objects.filter(match__round=round).select_related(*GAME_TEAMS, *SEATS)
    if rotation := form.chosen("rotation"):
        games = games.filter(rotation=rotation)
    return games.order_by("match__sitting", "table", "rotation")


def _sheet_layout(round: Round) -> dict[str, Any]:
    columns = columns_for(round.game_rules)
    return {
        "rules": round.game_rules,
        "minutes": round.minutes,
        "columns": columns,
        "on_a_page": 1 if columns.wide else 2,
        "reminders": reminders_for(round.game_rules),
        # Rendered once: they are most of a round's hundreds of sheets.
        "blank_lines": render_to_string("paper/hands.html", {"rows": blank_rows(columns)}),
    }
