"""The crosstable, the bracket, the ranks round by round, and the records."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.bracket import bracket_of
from scoring.crosstable import crosstables_on
from scoring.fixed_partners import fixed_partners_or_404
from scoring.format import notes_on_totals
from scoring.highlights import highlights_on
from scoring.pages import watching
from scoring.pages.watching import Context, scoreboard_page, show
from scoring.pictures.bracket import draw_bracket
from scoring.pictures.crosstable import draw_crosstable
from scoring.pictures.ranks import draw_ranks
from scoring.reasons import ranks_on
from scoring.scoreboard import Scoreboard
from scoring.standings import official_tables


@scoreboard_page
def crosstable(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    fixed_partners_or_404(board.tournament)

    def pictures() -> Context:
        tables = crosstables_on(board) if board.results.matches else []
        return {
            "title": _("Crosstable"),
            "notes": notes_on_totals(board, shown=[]),
            "pictures": [draw_crosstable(table, board.tournament.slug) for table in tables],
        }

    def context() -> Context:
        return board.official(("crosstable page", get_language()), pictures)

    topic = watching.official_results(board)
    return show(request, board, "scoring/crosstable.html", context, topic=topic, every=watching.UNHURRIED)


@scoreboard_page
def bracket(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    fixed_partners_or_404(board.tournament)

    def context() -> Context:
        found = board.once(("bracket", get_language()), lambda: bracket_of(board.tournament))
        return {"title": _("Bracket"), "bracket": found, "picture": found and draw_bracket(found)}

    return show(request, board, "scoring/bracket.html", context, topic=watching.any_change(board))


@scoreboard_page
def ranks(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    def context() -> Context:
        ranks = ranks_on(board)
        tables = {group: [board.teams[row.team] for row in rows] for group, rows in official_tables(board).items()}
        pictures = [(group, draw_ranks(teams, ranks)) for group, teams in tables.items() if ranks and teams]
        return {"title": _("Round by round"), "pictures": pictures}

    topic = watching.official_results(board)
    return show(request, board, "scoring/ranks.html", context, topic=topic, every=watching.UNHURRIED)


@scoreboard_page
def records(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    def context() -> Context:
        return {"title": _("Records"), "records": highlights_on(board)}

    topic = watching.official_results(board)
    return show(request, board, "scoring/records.html", context, topic=topic, every=watching.UNHURRIED)
