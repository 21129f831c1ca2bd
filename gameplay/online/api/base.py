from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

import live
from gameplay.online.models import OnlineTable
from gameplay.pad.api import EventsRenderer

STREAM_RENDERERS = [JSONRenderer, EventsRenderer]
a_stream = extend_schema(responses={(200, EventsRenderer.media_type): str})

# Names and the round's clock do not raise a table's revision.
REFRESH_SECONDS = 30


class OnlineCall(APIView):
    def finalize_response(self, request: Request, response: Response, *arguments: Any, **options: Any) -> Response:
        response.headers.setdefault("Cache-Control", "no-store")
        return super().finalize_response(request, response, *arguments, **options)


class KeyCall(OnlineCall):
    """The key in the address is all that is asked for, so there is no forged form to guard against either."""

    authentication_classes = []


def stream(request: Request, table: OnlineTable, render: Callable[[], Any]) -> Any:
    # At half a second, practice is drawn by another thread than the tournaments' tables, and one that rests.
    every = 0.5 if table.is_practice else 0.02
    # The query string is left out, or junk in it would give each spectator a render on the players' thread.
    key = request.path, request.user.pk
    return live.stream(request._request, render, topic=table.topic, key=key, every=every, refresh=REFRESH_SECONDS)
