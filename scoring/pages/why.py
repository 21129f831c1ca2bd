"""Why a team stands where it does, and where each of its totals comes from."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.lookups import team_or_404
from scoring.pages import watching
from scoring.pages.choices import Choice
from scoring.pages.watching import Context, scoreboard_page, show
from scoring.ranking import CRITERIA, Comparison, Source, Term
from scoring.reasons import totals_on, why_on
from scoring.scoreboard import Scoreboard
from tournaments.names import pair_name


@scoreboard_page
def why(request: HttpRequest, board: Scoreboard, team_id: int, other_id: int) -> HttpResponse:
    if team_or_404(board, team_id) == team_or_404(board, other_id):
        raise Http404
    choice = Choice.of(request, board)

    def context() -> Context:
        explanation = why_on(board, team_id, other_id, choice.after_round)
        above, below = board.teams[explanation.above], board.teams[explanation.below]
        tried = [*explanation.level_on, *filter(None, [explanation.parted_by])]
        steps = [_step(board, comparison) for comparison in tried]
        return {
            "title": f"{above} – {below}",
            "choice": choice,
            "above": above,
            "below": below,
            "steps": steps,
            "unplaced": explanation.unplaced,
            "parting": steps[-1] if explanation.parted_by else None,
        }

    topic = watching.official_results(board)
    return show(request, board, "scoring/why.html", context, topic=topic, choice=choice, every=watching.UNHURRIED)


@scoreboard_page
def totals(request: HttpRequest, board: Scoreboard, team_id: int) -> HttpResponse:
    team, choice = team_or_404(board, team_id), Choice.of(request, board)

    def context() -> Context:
        workings = totals_on(board, team_id, choice.after_round)
        sums = [(CRITERIA[name], _sum(board, working)) for name, working in workings.items()]
        return {"title": team.name, "team": team, "choice": choice, "sums": sums}

    topic = watching.official_results(board)
    return show(request, board, "scoring/totals.html", context, topic=topic, choice=choice, every=watching.UNHURRIED)


def _step(board: Scoreboard, comparison: Comparison) -> Context:
    return {
        "criterion": CRITERIA[comparison.criterion],
        "applies": comparison.applies,
        "level": [board.teams[team] for team in comparison.level if team in board.teams],
        "above": _sum(board, comparison.above),
        "below": _sum(board, comparison.below),
    }


def _sum(board: Scoreboard, working: Any) -> Context:
    terms = [(term, _source(board, term)) for term in working.terms]
    return {"team": board.teams[working.team], "value": working.value, "terms": terms}


def _source(board: Scoreboard, term: Term) -> str:
    """Where a term comes from, in a few words."""
    adjustment = board.programme.adjustments.get(term.adjustment or 0)
    return {
        Source.MATCH: "%(team)s",
        Source.IN_GAMES: _("%(team)s (in games alone)"),
        Source.AWARDED: _("%(team)s (awarded)"),
        Source.UNFINISHED: _("%(team)s (finished games so far)"),
        Source.WALKOVER: _("%(team)s (did not come)"),
        Source.FORFEIT: _("Absent against %(team)s"),
        Source.ANNULLED: _("%(team)s (annulled)"),
        Source.BYE: _("Bye"),
        Source.LEFT_OUT: _("Did not play"),
        Source.ADJUSTMENT: _("Adjustment: %(reason)s"),
    }[term.source] % {
        "team": pair_name(board.teams[each] for each in term.opponents if each in board.teams) or _("Bye"),
        "reason": adjustment.reason if adjustment else "",
    }
