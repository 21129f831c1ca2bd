"""Stepping through a finished hand, and downloading its record."""

import json

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from common.network import shareable_url
from gameplay.models import Game
from gameplay.online.practice import practice_tables
from gameplay.online.replays import Replay, replay_at, replay_in_game
from gameplay.online.texts import REPLAY_TEXTS
from tournaments.access import public_page
from tournaments.models import Tournament


@require_safe
@public_page
def in_tournament(request: HttpRequest, tournament: Tournament, game_id: int, number: int) -> HttpResponse:
    game = get_object_or_404(Game, match__round__tournament=tournament, pk=game_id)
    review = reverse("api_review", args=[game_id, number])
    return _page(request, replay_in_game(game_id, number), review, game.get_absolute_url())


@require_safe
def in_practice(request: HttpRequest, key: str, number: int) -> HttpResponse:
    replay = replay_at(get_object_or_404(practice_tables(), key=key), number)
    return _page(
        request, replay, reverse("api_practice_review", args=[key, number]), reverse("practice_table", args=[key])
    )


def _page(request: HttpRequest, replay: Replay, review: str, back: str) -> HttpResponse:
    if "download" in request.GET:
        disposition = content_disposition_header(True, f"hand-{replay.record.number}.json") or ""
        line = json.dumps(replay.record.to_json() | ({"seed": replay.seed} if replay.seed else {})) + "\n"
        return HttpResponse(line, content_type="application/json", headers={"Content-Disposition": disposition})
    hand = replay.as_data()
    # Only a session's calls need a token, and a page without one can be shared among visitors.
    csrf = get_token(request) if request.user.is_authenticated else ""
    setup = {"hand": hand, "review": review, "csrf": csrf, "texts": REPLAY_TEXTS}
    context = {"replay": replay, "hand": hand, "setup": setup, "back": back, "link": shareable_url(request, replay.url)}
    return render(request, "online/replay.html", context)
