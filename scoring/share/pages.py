"""The page behind a Share button. It is not live: what is sent must be what was looked at."""

from csp.decorators import csp_update
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.fixed_partners import fixed_partners_or_404
from scoring.lookups import match_or_404, round_or_404
from scoring.pages.choices import Choice
from scoring.pages.watching import scoreboard_page
from scoring.scoreboard import Scoreboard
from scoring.share.match_posts import match_post, round_post, table_post
from scoring.share.parcel import parcel_of
from scoring.share.post import Post
from scoring.share.table_posts import TABLE_POSTS, podium_post

# The pictures are made in the browser.
shows_own_pictures = csp_update({"img-src": ["'self'", "data:"]})


@shows_own_pictures
@scoreboard_page
def table(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    of, choice = request.GET.get("of", "standings"), Choice.of(request, board)
    if of not in TABLE_POSTS:
        raise Http404
    if of == "pairs":
        fixed_partners_or_404(board.tournament)
    return _page(request, board, table_post(board, of, choice.after_round, choice.tag))


@shows_own_pictures
@scoreboard_page
def podium(request: HttpRequest, board: Scoreboard) -> HttpResponse:
    return _page(request, board, podium_post(board))


@shows_own_pictures
@scoreboard_page
def round(request: HttpRequest, board: Scoreboard, number: int) -> HttpResponse:
    return _page(request, board, round_post(board, round_or_404(board, number)))


@shows_own_pictures
@scoreboard_page
def match(request: HttpRequest, board: Scoreboard, match_id: int) -> HttpResponse:
    back = reverse("match", args=[board.tournament.slug, match_id])
    return _page(request, board, match_post(board, match_or_404(board, match_id)), back)


def _page(request: HttpRequest, board: Scoreboard, post: Post, back: str = "") -> HttpResponse:
    context = {"tournament": board.tournament, "title": _("Share"), "post": post, "back": back or post.path}
    context |= {"programme": board.programme, "parcel": parcel_of(board.tournament, post)}
    return render(request, "scoring/share.html", context)
