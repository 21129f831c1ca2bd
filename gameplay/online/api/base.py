from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

import live
from gameplay.online.models import OnlineTable
from gameplay.pad.api import EventsRenderer

TOO_MANY = {429: OpenApiResponse(description="Too many requests")}
STREAM_RENDERERS = [JSONRenderer, EventsRenderer]
a_stream = extend_schema(responses={(200, EventsRenderer.media_type): str})

STATUS_OF_REFUSAL = {
    "too_many": status.HTTP_429_TOO_MANY_REQUESTS,
    "too_many_tries": status.HTTP_429_TOO_MANY_REQUESTS,
    "wrong_code": status.HTTP_404_NOT_FOUND,
}
# Names and the round's clock do not raise a table's revision.
REFRESH_SECONDS = 30


class OnlineCall(APIView):
    def handle_exception(self, error: Exception) -> Response:
        response = super().handle_exception(error)
        response.status_code = STATUS_OF_REFUSAL.get(getattr(error, "code", ""), response.status_code)
        return response

    def finalize_response(self, request: Request, response: Response, *arguments: Any, **options: Any) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        return super().finalize_response(request, response, *arguments, **options)


class KeyCall(OnlineCall):
    """The key in the address is all that is asked for, so there is no forged form to guard against either."""

    authentication_classes = []


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))


def stream(request: Request, table: OnlineTable, render: Callable[[], Any]) -> Any:
    # At half a second, practice is drawn by another thread than the tournaments' tables, and one that rests.
    every = 0.5 if table.is_practice else 0.02
    return live.stream(request._request, render, topic=table.topic, every=every, refresh=REFRESH_SECONDS)
