"""What makes a public page live and cheap: it is drawn from the scoreboard, and only where that has changed."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

import live
from common.forms import View
from scoring.calendar.pending import days_passed
from scoring.champions import places_on
from scoring.missing_points import figure_shown
from scoring.next_seats import neighbours_of
from scoring.scoreboard import Scoreboard, recent_scoreboard, scoreboard_of
from tournaments.access import in_time_zone_of, visible_to
from tournaments.league_words import speak_as
from tournaments.topics import revisions_of

Context = dict[str, Any]

# For pages that take long to work out, and that change with every finished game.
UNHURRIED = 5.0
WATCHED = "watched_tournament"

# The tournament of each topic that a page has asked for.
_tournament_of: dict[tuple[str, int], int] = {}


def topic(kind: str, state: Callable[[Scoreboard, int], Hashable]) -> Callable[..., str]:
    """Declares a topic that changes when `state` does, or the programme. Returns a function that names one."""

    @revisions_of(kind)
    def revisions(numbers: list[int]) -> dict[int, Hashable]:
        boards = {number: recent_scoreboard(_tournament_of[kind, number]) for number in numbers}
        return {
            number: (board.programme.tournament.revision, state(board, number))
            for number, board in boards.items()
            if board
        }

    def named(board: Scoreboard, number: int | None = None) -> str:
        number = number or board.tournament.pk
        _tournament_of[kind, number] = board.tournament.pk
        return f"{kind}:{number}"

    return named


def standing_in_brief(board: Scoreboard, team: int) -> Hashable:
    """All that a team's page shows of the standings."""
    near = neighbours_of(board, team)
    if near is None:
        return None
    lead = board.tournament.ranking[0]
    rows = [row and (row.team, row.place, figure_shown(row, lead)) for row in (near.above, near.row, near.below)]
    return *rows, near.row.won, near.row.drawn, near.row.lost


def _time_passed(board: Scoreboard) -> Hashable:
    return days_passed(board) if board.programme.has_calendar else board.current_round


def _team(board: Scoreboard, team: int) -> Hashable:
    matches, ahead = board.programme.matches_of_team.get(team, []), board.walkovers_ahead
    games = [(board.games.get(match.id), match.id in ahead) for match in matches]
    place = places_on(board).get(team)
    reached = place and (place.place, place.still_in)
    return standing_in_brief(board, team), reached, _time_passed(board), *games


any_change = topic("scoreboard", lambda board, _number: (board.tournament.revision, _time_passed(board)))
official_results = topic("official-results", lambda board, _number: board.official_revision)
programme = topic("programme", lambda board, _number: None)
one_match = topic("match-on-scoreboard", lambda board, match: board.games.get(match))
one_team = topic("team-on-scoreboard", _team)


def scoreboard_page(view: View) -> View:
    """As `public_page`, but hands the view the scoreboard. A public tournament is redrawn with no query."""

    @require_safe
    @wraps(view)
    def page(request: HttpRequest, slug: str, **arguments: Any) -> Any:
        if live.is_redraw(request):
            board = recent_scoreboard(getattr(request, WATCHED))
        else:
            board = scoreboard_of(get_object_or_404(visible_to(request.user), slug=slug))
        if board is None or board.tournament.slug != slug:
            raise Http404
        if not board.tournament.public:
            get_object_or_404(visible_to(request.user), pk=board.tournament.pk)
        setattr(request, WATCHED, board.tournament.pk)
        speak_as(board.tournament)
        with in_time_zone_of(board.tournament):
            return view(request, board, **arguments)

    return page


def show(
    request: HttpRequest,
    board: Scoreboard,
    template: str,
    get_context: Callable[[], Context],
    *,
    topic: str,
    choice: Hashable = None,
    every: float = 1.0,
) -> HttpResponse:
    """`choice` is all that the page takes from the query string."""

    def context() -> Context:
        return {
            "tournament": board.tournament,
            "programme": board.programme,
            "frame": "scoring/bare.html" if live.is_redraw(request) else "base.html",
            "announcements": drawn(board, "screen/announcements.html", None, None, dict),
            **get_context(),
        }

    # With the user in it, a director's stream never keeps a page open for others once it has been made private.
    key = request.path, choice, request.user.pk
    return live.page(request, template, context, topic=topic, key=key, every=every)


def drawn(
    board: Scoreboard, template: str, key: Hashable, made_from: Any, get_context: Callable[[], Context]
) -> SafeString:
    """A piece of a page, rendered again only when `made_from` or the programme has changed."""
    live.yield_to_requests()
    render = partial(_render, board, template, get_context)
    return board.programme.memo((template, key, get_language()), render, made_from)


def _render(board: Scoreboard, template: str, get_context: Callable[[], Context]) -> SafeString:
    shared = {"tournament": board.tournament, "memo": board.programme.memo, "language": get_language()}
    html = render_to_string(template, shared | get_context())
    # Without the indentation, a round of 60 matches is a third smaller.
    return mark_safe("\n".join(filter(None, map(str.strip, html.split("\n")))))
