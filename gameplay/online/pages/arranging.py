"""The page on which a director or a referee puts a game on screen, gives out its links and pauses it."""

from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

import live
from common.forms import posted, refusals_as_messages, refusals_on, with_wait
from common.network import is_reachable
from common.qr_codes import qr_svg
from common.refusals import Refusal
from gameplay.models import Game
from gameplay.online import arrangements
from gameplay.online.forms import ArrangementForm, SeatForm
from gameplay.online.links import links_at
from gameplay.online.models import OnlineTable
from gameplay.online.referees import game_at_table, in_charge_of
from gameplay.online.visible_state import Setting, setting_of
from tournaments.access import as_director, desk_page, visible_to
from tournaments.actors import Actor
from tournaments.changes import saving
from tournaments.league_words import speak_as
from tournaments.models import Tournament

USUAL = arrangements.Arrangement(turn_seconds=60)
# No clock: it would run while the laptop is handed round.
SHARED_SCREEN = arrangements.Arrangement(one_device=True)
# Every play changes the table, but this page shows only who has come.
SECONDS_APART = 2


@never_cache
@desk_page
def at_desk(request: HttpRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game, match__round__tournament=tournament, pk=game_id)
    return _arrange(request, game, as_director(request.user), reverse("desk_game", args=[tournament.slug, game.pk]))


@never_cache
@login_required
def as_referee(request: HttpRequest, slug: str, number: int, uuid: UUID) -> HttpResponse:
    tournament = get_object_or_404(visible_to(request.user), slug=slug)
    game = get_object_or_404(Game, match__round__tournament=tournament, table=number, uuid=uuid)
    if (by := in_charge_of(game, request.user)) is None:
        raise PermissionDenied
    return _arrange(request, game, by, reverse("referee_pad", args=[slug, number]))


@never_cache
def by_code(request: HttpRequest, code: str, uuid: UUID) -> HttpResponse:
    try:
        game, by = game_at_table(request, code, uuid)
    except Refusal as refusal:
        return with_wait(render(request, "online/no_table.html", status=404), refusal)
    return _arrange(request, game, by, reverse("pad", args=[code]))


def _arrange(request: HttpRequest, game: Game, by: Actor, back: str) -> HttpResponse:
    speak_as(game.tournament)
    table, setting = OnlineTable.objects.filter(game=game).first(), setting_of(game)
    reachable = is_reachable(request)
    form = ArrangementForm(
        game.pk, setting.players, USUAL if reachable else SHARED_SCREEN, **posted(request, "arrange")
    )
    if form.is_valid():
        with refusals_on(form), saving(form, game.tournament.pk):
            (arrangements.rearrange if table else arrangements.put_on_screen)(game.pk, form.arrangement(), by)
            return redirect(request.path)
    elif request.method == "POST" and not form.is_bound:
        with refusals_as_messages(request):
            _press(request, game, by)
        return redirect(request.path)
    context: dict[str, Any] = {"game": game, "tournament": game.tournament, "table": table, "form": form, "back": back}
    context |= {"reachable": reachable, "may_watch": game.tournament.public or by.is_user}
    context["may_seat"] = table is None or arrangements.may_seat(table, by)
    if table is None:
        return render(request, "online/arrange.html", context)
    # The links name the host that was asked for, and differ with who asks.
    viewer = request.build_absolute_uri(), request.user.pk
    context["links"] = _cards(request, table, by, setting)
    return live.page(request, "online/arrange.html", context.copy, topic=table.topic, key=viewer, every=SECONDS_APART)


def _press(request: HttpRequest, game: Game, by: Actor) -> None:
    if "pause" in request.POST or "resume" in request.POST:
        arrangements.pause(game.pk, "pause" in request.POST, by)
    elif "wood" in request.POST:
        arrangements.back_to_wood(game.pk, by)
    elif (form := SeatForm(request.POST)).is_valid():
        arrangements.replace_link(game.pk, form.cleaned_data["seat"], by)


def _cards(request: HttpRequest, table: OnlineTable, by: Actor, setting: Setting) -> list[dict[str, Any]]:
    cards = []
    for link in links_at(table, request, by):
        seat = link["seat"]
        who = {} if seat is None else {"name": setting.players[seat], "side": setting.sides[seat % 2]}
        here = bool(table.arrived) if seat is None else seat in table.arrived
        cards.append(link | who | {"here": here, "qr": link["url"] and qr_svg(link["url"])})
    return cards
