"""The pages that print the results: standings, clubs, crosstable and diplomas."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from desk.paper.crosstables import tiles_of
from desk.paper.diplomas import Awarded, diplomas_of, last_played
from desk.paper.forms import DiplomasForm, TagForm
from desk.paper.pages.preview import printed
from scoring.bracket import bracket_of
from scoring.champions import bracket_places_on, is_over
from scoring.club_table import clubs_on, how_clubs_are_summed
from scoring.columns import club_columns, team_columns
from scoring.crosstable import crosstables_of
from scoring.fixed_partners import fixed_partners_or_404
from scoring.format import notes_on_totals, notes_on_whole_matches
from scoring.missing_points import figure_shown
from scoring.pages.choices import tags_on
from scoring.ranking import Row
from scoring.scoreboard import Scoreboard, scoreboard_of
from scoring.screen.slides import figures_of
from scoring.standings import leading_figure, played_after, ranked_rounds, tables_on
from tournaments.access import desk_page
from tournaments.models import Tournament
from tournaments.systems import system_of

PLACES_WITH_A_DIPLOMA = 3
FIGURES_ON_PAPER = 10


@desk_page
def standings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    board = scoreboard_of(tournament)
    form = _standings_form(request, board)
    after, tag = form.chosen("after") or None, form.chosen("tag") or ""
    tables = tables_on(board, after_round=after, tag=tag)
    rows = [standing.row for table in tables.values() for standing in table]
    columns = team_columns(tournament, {row.parted_by for row in rows})[:FIGURES_ON_PAPER]
    bracket = None if after or tag else bracket_of(tournament)
    if board.programme.has_bracket and system_of(tournament).places_by_stage:
        tables = {}
    return printed(
        *(request, tournament, "standings", _("Standings")),
        form=form,
        tag=tag,
        **_as_of(board, after, rows),
        bracket=bracket,
        places=[] if after else bracket_places_on(board, tag),
        notes=notes_on_totals(board, after, columns) if tables else [],
        columns=columns,
        lead=next((index for index, column in enumerate(columns) if column.leads), None),
        tables=figures_of(tables, columns),
        nothing=not rows and tournament.entrant.desk_words.enter_first,
    )


@desk_page
def clubs(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    board = scoreboard_of(tournament)
    form = _standings_form(request, board)
    after, tag = form.chosen("after") or None, form.chosen("tag") or ""
    table = clubs_on(board, after_round=after, tag=tag)
    columns = club_columns(tournament)[:FIGURES_ON_PAPER]
    return printed(
        *(request, tournament, "clubs", _("Clubs")),
        form=form,
        tag=tag,
        **_as_of(board, after, [row for each in table for row in each.row.counted]),
        notes=[how_clubs_are_summed(tournament), *notes_on_totals(board, after)],
        columns=columns,
        lead=next(index for index, column in enumerate(columns) if column.leads),
        clubs=[(each, [column.value(each.row) for column in columns]) for each in table],
        nothing=not table and _("No player here has a club."),
    )


def _standings_form(request: HttpRequest, board: Scoreboard) -> TagForm:
    form = TagForm(tags_on(board, with_players=False).values(), data=request.GET)
    if not system_of(board.tournament).places_by_stage:
        form.offer("after", _("After round"), [(number, number) for number in ranked_rounds(board)], coerce=int)
    return form


def _as_of(board: Scoreboard, after: int | None, rows: Sequence[Row]) -> dict[str, Any]:
    """Says which games a printed table takes in."""
    up_to = min(max(ranked_rounds(board), default=0), board.current_round.number) if board.current_round else 0
    return {
        "after": after or up_to,
        "played_ahead": not after and played_after(board, up_to),
        "final": not after and is_over(board),
        "unfinished": any(row.games_playing or row.games_pending for row in rows),
    }


@desk_page
def crosstable(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    fixed_partners_or_404(tournament)
    lead = leading_figure(tournament)
    tiles = [
        (tile, [(row, figure_shown(row.standing.row, lead.name)) for row in tile.rows])
        for whole in crosstables_of(tournament)
        for tile in tiles_of(whole)
        if tile.rows
    ]
    return printed(
        *(request, tournament, "crosstable", _("Crosstable")),
        tiles=tiles,
        notes=notes_on_totals(scoreboard_of(tournament), shown=[lead]),
        lead=lead,
        nothing=not tiles and _("Enter the teams first."),
    )


@desk_page
def diplomas(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    board = scoreboard_of(tournament)
    form = DiplomasForm(tournament, tags_on(board, with_players=True).values(), data=request.GET)
    awarded, tag = Awarded(form.chosen("awarded") or Awarded.TEAMS), form.chosen("tag") or ""
    diplomas = diplomas_of(tournament, awarded, form.chosen("places") or PLACES_WITH_A_DIPLOMA, tag)
    return printed(
        *(request, tournament, "diplomas", _("Diplomas")),
        form=form,
        diplomas=diplomas,
        awarded=awarded,
        notes=notes_on_whole_matches(board) if awarded in (Awarded.PAIRS, Awarded.PLAYERS) else [],
        tag=tag,
        final=is_over(board),
        day=tournament.finished_at or last_played(tournament),
        nothing=not diplomas and _("Nobody has earned such a place yet."),
    )
