"""A seat's calls."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import validated
from common.rate_limits import client_ip
from gameplay.online import practice
from gameplay.online.api.base import STREAM_RENDERERS, KeyCall, a_stream, stream
from gameplay.online.links import seat_with
from gameplay.online.models import Seat
from gameplay.online.plays import arrive, cede_opening, play_tile
from gameplay.online.replays import replay_at
from gameplay.online.serializers import (
    BotSerializer,
    PlaySerializer,
    ReplaySerializer,
    StepSerializer,
    VisibleStateSerializer,
)
from gameplay.online.visible_state import Json, visible_state


def _state_at(key: str) -> Json:
    seat = seat_with(key)
    return visible_state(seat.table, seat)


def _sit(key: str) -> Seat:
    seat = seat_with(key)
    if any(seat.number in (None, number) for number in seat.table.awaited):
        arrive(seat)
        return seat_with(key)
    return seat


class SeatView(KeyCall):
    @extend_schema(responses=VisibleStateSerializer)
    def get(self, request: Request, key: str) -> Response:
        """What this seat can see. The first call tells the table that its player has come."""
        seat = _sit(key)
        return Response(visible_state(seat.table, seat))


class SeatEventsView(KeyCall):
    renderer_classes = STREAM_RENDERERS

    @a_stream
    def get(self, request: Request, key: str) -> Any:
        """Server-sent events: the seat's view, now and after each change."""
        return stream(request, _sit(key).table, lambda: _state_at(key))


class PlaysView(KeyCall):
    @extend_schema(request=PlaySerializer, responses={200: VisibleStateSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Plays one of `legal`. Passes are made for the player, and the next hand is dealt by itself."""
        seat = _sit(key)
        if seat.table.is_practice:
            practice.count_play(client_ip(request))
        play_tile(seat, **validated(PlaySerializer, request))
        return Response(_state_at(key))


class CedeView(KeyCall):
    @extend_schema(request=StepSerializer, responses=VisibleStateSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Leaves the opening to the partner, where either of the pair may open."""
        cede_opening(_sit(key), **validated(StepSerializer, request))
        return Response(_state_at(key))


class BotsView(KeyCall):
    @extend_schema(request=BotSerializer, responses={200: VisibleStateSerializer})
    def post(self, request: Request, key: str) -> Response:
        """In a practice game, gives bots the seats that no friend has taken."""
        seat = _sit(key)
        practice.count_play(client_ip(request))
        practice.fill_with_bots(seat, **validated(BotSerializer, request))
        return Response(_state_at(key))


class SeatHandView(KeyCall):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, key: str, number: int) -> Response:
        """A finished hand of this game, with all its tiles, its count and its seed."""
        return Response(replay_at(seat_with(key).table, number).as_data())
