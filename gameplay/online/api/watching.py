"""Spectators' calls, and replays. Each exists twice: for a tournament's game, and for a practice game by its key."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from common.rate_limits import client_ip
from gameplay.online.api.base import STREAM_RENDERERS, OnlineCall, a_stream, stream
from gameplay.online.models import OnlineTable
from gameplay.online.practice import practice_tables
from gameplay.online.replays import Replay, replay_at, replay_in_game
from gameplay.online.reviews import ask_for_review
from gameplay.online.serializers import ReplaySerializer, ReviewSerializer, VisibleStateSerializer
from gameplay.online.visible_state import visible_state
from tournaments.access import Visitor, visible_to


def _table(user: Visitor, game_id: int | None = None, key: str | None = None) -> OnlineTable:
    tables = OnlineTable.objects.with_tournament()
    if key:
        return get_object_or_404(tables & practice_tables(), key=key)
    return get_object_or_404(tables, game=game_id, game__match__round__tournament__in=visible_to(user))


def _replay(user: Visitor, number: int, game_id: int = 0, key: str | None = None) -> Replay:
    if key:
        return replay_at(_table(user, key=key), number)
    get_object_or_404(visible_to(user), round__matches__games=game_id)
    return replay_in_game(game_id, number)


class TableView(OnlineCall):
    @extend_schema(responses=VisibleStateSerializer)
    def get(self, request: Request, **address: Any) -> Response:
        """What a spectator sees: the line, and nobody's tiles."""
        return Response(visible_state(_table(request.user, **address)))


class TableEventsView(OnlineCall):
    renderer_classes = STREAM_RENDERERS

    @a_stream
    def get(self, request: Request, **address: Any) -> Any:
        """Server-sent events: the spectator's view, now and after each change."""
        user = request.user
        return stream(request, _table(user, **address), lambda: visible_state(_table(user, **address)))


class ReplayView(OnlineCall):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, **address: Any) -> Response:
        """A finished hand that has a record, with all its tiles, its count and its seed."""
        return Response(_replay(request.user, **address).as_data())


class ReviewView(OnlineCall):
    @extend_schema(request=None, responses={200: ReviewSerializer, 202: ReviewSerializer})
    def post(self, request: Request, **address: Any) -> Response:
        """The plays that cost most. The answer is 202 until the review is done, so ask again."""
        review = ask_for_review(_replay(request.user, **address), client_ip(request))
        return Response(ReviewSerializer(review).data, status.HTTP_200_OK if review.done else status.HTTP_202_ACCEPTED)
