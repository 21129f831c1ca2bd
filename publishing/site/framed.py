"""The small standings: the one page that another site may put in a frame. It has no form, and nobody's own details."""

from functools import partial

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_exempt

from common.forms import View
from scoring.champions import bracket_places_on, is_over
from scoring.columns import team_columns
from scoring.pages import watching
from scoring.pages.choices import Choice
from scoring.pages.watching import Context, scoreboard_page, show
from scoring.scoreboard import Scoreboard
from scoring.single_match import match_score_on
from scoring.standings import tables_on
from tournaments.systems import system_of


@scoreboard_page
def standings(request: HttpRequest, board: Scoreboard) -> HttpResponseBase:
    draw: View = partial(_standings, board=board)
    # A private tournament's staff see the page too, and no other site may show it to them.
    if board.tournament.public:
        draw = xframe_options_exempt(csp_replace({"frame-ancestors": None})(draw))
    return draw(request)


def _standings(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    choice = Choice(tag=Choice.of(request, board).tag)
    context, topic = partial(_context, board, choice), watching.any_change(board)
    return show(request, board, "site/framed.html", context, topic=topic, choice=choice, every=watching.UNHURRIED)


def _context(board: Scoreboard, choice: Choice) -> Context:
    tournament = board.tournament
    if tournament.is_single_match:
        return {"title": _("Scoreboard"), "score": match_score_on(board)}
    context = {"title": _("Standings"), "choice": choice, "round": board.current_round, "final": is_over(board)}
    places = bracket_places_on(board, choice.tag)
    if places or system_of(tournament).places_by_stage:
        return context | {"places": places}
    columns = [column for column in team_columns(tournament, ()) if column.on_a_phone]
    tables = [
        (group, [(each, [column.shown(each.row) for column in columns]) for each in table])
        for group, table in tables_on(board, tag=choice.tag).items()
        if table
    ]
    return context | {"columns": columns, "tables": tables}
