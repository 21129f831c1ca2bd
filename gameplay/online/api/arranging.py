"""The calls with which a director or a referee runs a game on screen."""

from typing import Any

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import validated
from gameplay.models import Game
from gameplay.online import arrangements
from gameplay.online.api.base import OnlineCall
from gameplay.online.links import links_at
from gameplay.online.models import OnlineTable
from gameplay.online.referees import game_at_table, in_charge_of
from gameplay.online.serializers import (
    ArrangementSerializer,
    OnlineSerializer,
    RearrangementSerializer,
    arrangement_from,
)
from tournaments.access import visible_to
from tournaments.actors import Actor


class OnlineView(OnlineCall):
    def game(self, **address: Any) -> tuple[Game, Actor]:
        if "code" in address:
            return game_at_table(self.request, **address)
        games = Game.objects.filter(match__round__tournament__in=visible_to(self.request.user))
        game = get_object_or_404(games, pk=address["game_id"])
        if (by := in_charge_of(game, self.request.user)) is None:
            self.permission_denied(self.request, _("This is not one of your tables."))
        return game, by

    def answer(self, game: Game, by: Actor, code: int = status.HTTP_200_OK) -> Response:
        table = get_object_or_404(OnlineTable, game=game)
        settings = {name: getattr(table, name) for name in ("turn_seconds", "one_device", "paused")}
        bots = [seat for seat, bot in enumerate(table.bots) if bot]
        return Response({"seats": links_at(table, self.request, by), "bots": bots} | settings, code)

    @extend_schema(responses={200: OnlineSerializer})
    def get(self, request: Request, **address: Any) -> Response:
        """The seats' links."""
        return self.answer(*self.game(**address))

    @extend_schema(request=ArrangementSerializer, responses={201: OnlineSerializer, 200: OnlineSerializer})
    def post(self, request: Request, **address: Any) -> Response:
        """Has the game played on screen. The same call again is answered with 200 and the same links."""
        game, by = self.game(**address)
        arrangement = arrangement_from(validated(ArrangementSerializer, request), arrangements.Arrangement())
        new = arrangements.put_on_screen(game.pk, arrangement, by)
        return self.answer(game, by, status.HTTP_201_CREATED if new else status.HTTP_200_OK)

    @extend_schema(request=RearrangementSerializer, responses={200: OnlineSerializer})
    def patch(self, request: Request, **address: Any) -> Response:
        """Changes the seats or the turn clock, replaces a link, pauses the game or goes on with it."""
        game, by = self.game(**address)
        body = validated(RearrangementSerializer, request)
        with transaction.atomic():
            was = arrangements.Arrangement.of(get_object_or_404(OnlineTable, game=game))
            arrangements.rearrange(game.pk, arrangement_from(body, was), by)
            if "new_link" in body:
                arrangements.replace_link(game.pk, body["new_link"], by)
            if "paused" in body:
                arrangements.pause(game.pk, body["paused"], by)
        return self.answer(game, by)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **address: Any) -> Response:
        """Goes back to wooden tiles. Finished hands stay on the sheet."""
        game, by = self.game(**address)
        arrangements.back_to_wood(game.pk, by)
        return Response(status=status.HTTP_204_NO_CONTENT)
