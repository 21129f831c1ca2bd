"""The table itself, for a seat or a spectator, and the way into a practice game."""

import time
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import domino
from common.forms import posted, refusals_as_messages, refusals_on, with_wait
from common.network import is_reachable, shareable_url
from common.qr_codes import qr_svg
from common.rate_limits import client_ip
from gameplay.online.forms import PracticeForm, SeatForm
from gameplay.online.links import seat_with
from gameplay.online.models import OnlineTable
from gameplay.online.practice import practice_tables, start_practice, take_seat
from gameplay.online.texts import TABLE_TEXTS
from tournaments.access import public_page
from tournaments.league_words import speak_as
from tournaments.models import Tournament


@never_cache
@require_safe
def seat(request: HttpRequest, key: str) -> HttpResponse:
    try:
        found = seat_with(key)
    except Http404:
        return _no_table(request)
    api, table = reverse("api_seat", args=[key]), found.table
    setup = {"api": api, "hand": f"{api}hands/0/replay/", "seated": True, "one_device": found.number is None}
    invitation: dict[str, Any] = {}
    if table.is_practice and table.awaited:
        url = shareable_url(request, reverse("practice_table", args=[table.key]))
        invitation = {"invitation": url, "qr": qr_svg(url), "reachable": is_reachable(request)}
    return _table_page(request, table, setup, **invitation)


@never_cache
@require_safe
@public_page
def watch(request: HttpRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    table = OnlineTable.objects.filter(game=game_id, game__match__round__tournament=tournament).first()
    if table is None:
        return redirect("game", tournament.slug, game_id)
    setup = {"api": reverse("api_table_on_screen", args=[game_id]), "hand": reverse("api_replay", args=[game_id, 0])}
    return _table_page(request, table, setup, may_see=True)


def practice(request: HttpRequest) -> HttpResponse:
    if not settings.PRACTICE:
        raise Http404
    form = PracticeForm(**posted(request))
    if form.is_valid():
        rules, bot = domino.rules_for(form.cleaned_data["rules"]), form.cleaned_data["bot"]
        with refusals_on(form):
            mine = start_practice(rules, bot, friends="friends" in request.POST, address=client_ip(request))
            return _to_own_seat(mine.table, mine.key)
    return with_wait(render(request, "online/practice.html", {"practice_form": form}), form)


@never_cache
def practice_table(request: HttpRequest, key: str) -> HttpResponse:
    """Answers the link for friends: it offers the free seats, and after that the game to watch."""
    table = practice_tables().filter(key=key).first()
    if table is None:
        return _no_table(request)
    if (own := request.get_signed_cookie("seat", None, salt=key)) is not None:
        return redirect("seat", own)
    if (form := SeatForm(**posted(request))).is_valid():
        with refusals_as_messages(request):
            return _to_own_seat(table, take_seat(table.pk, form.cleaned_data["seat"]).key)
        return redirect(request.path)
    if table.awaited:
        rules = domino.describe(domino.Rules.from_options(table.options))
        return render(request, "online/join.html", {"free": table.awaited, "rules": rules})
    setup = {"api": reverse("api_practice_table", args=[key]), "hand": reverse("api_practice_replay", args=[key, 0])}
    return _table_page(request, table, setup)


def _to_own_seat(table: OnlineTable, key: str) -> HttpResponse:
    """Redirects to the seat, and sets a cookie by which the friends' link leads back to it."""
    response, path = redirect("seat", key), reverse("practice_table", args=[table.key])
    response.set_signed_cookie("seat", key, salt=table.key, path=path, max_age=7 * 86400, httponly=True, samesite="Lax")
    return response


def _table_page(
    request: HttpRequest, table: OnlineTable, setup: dict[str, Any], may_see: bool = False, **context: Any
) -> HttpResponse:
    game = table.game
    if game:
        speak_as(game.tournament)
    if game is None:
        setup |= {"replay": reverse("practice_replay", args=[table.key, 0]), "again": reverse("practice")}
    elif may_see or game.tournament.public:
        setup |= {
            "replay": reverse("replay", args=[game.tournament.slug, game.pk, 0]),
            "sheet": game.get_absolute_url(),
        }
    setup |= {"now": round(time.time() * 1000), "texts": TABLE_TEXTS}
    rules = domino.describe(domino.Rules.from_options(table.options))
    return render(request, "online/table.html", context | {"setup": setup, "rules": rules})


def _no_table(request: HttpRequest) -> HttpResponse:
    return render(request, "online/no_table.html", status=404)
