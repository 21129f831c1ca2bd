"""Cuts a visitor's request down to what a public answer may depend on.

The answer is made from that alone, with no cookie, token or address, so nothing of one visitor can reach another.
"""

import io
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

from django.contrib.messages.storage.cookie import CookieStorage
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, QueryDict
from django.urls import ResolverMatch
from django.utils import translation
from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation

from capicua.server.crowd.editions import Subject
from live.events import CONTENT_TYPE as EVENT_STREAM

MOST_PARAMETERS = 100


@dataclass(frozen=True)
class PublicRequest:
    subject: Subject
    route: str
    scheme: str
    host: str
    root_path: str
    path: str
    query: tuple[tuple[str, str], ...]
    language: str
    media_type: str

    @classmethod
    def of(cls, request: ASGIRequest, route: ResolverMatch) -> Self | None:
        """Returns None if the request must be answered by itself. Its sender is known not to be signed in."""
        subject, headers = Subject.of(route), request.META
        if subject is None or request.method not in ("GET", "HEAD") or "HTTP_HOST" not in headers:
            return None
        # A stream is held for one viewer, a wrong token is refused, and a message is for one reader.
        is_stream = EVENT_STREAM in headers.get("HTTP_ACCEPT", "") or route.route.endswith("/events/")
        has_token = route.route.startswith("api/") and "token" in headers.get("HTTP_AUTHORIZATION", "").lower()[:6]
        if is_stream or has_token or (CookieStorage.cookie_name in request.COOKIES and len(CookieStorage(request))):
            return None
        pairs = headers["QUERY_STRING"].split("&", MOST_PARAMETERS)[:MOST_PARAMETERS]
        query = tuple(sorted(parse_qsl("&".join(pairs), keep_blank_values=True), key=lambda pair: pair[0]))
        if not (media_type := _media_type(request, route, dict(query).get("format"))):
            return None
        place = request.scheme or "http", headers["HTTP_HOST"], request.script_name or "", request.path
        return cls(subject, route.route, *place, query, translation.get_language_from_request(request), media_type)

    def with_only(self, names: Collection[str]) -> Self:
        return replace(self, query=tuple(pair for pair in self.query if pair[0] in names))

    def as_request(self, on_reading: Callable[[str], None]) -> ASGIRequest:
        """`on_reading` is told the name of each parameter that the view looks for."""
        headers = {"host": self.host, "accept": self.media_type, "accept-language": self.language}
        query_string = urlencode(self.query)
        scope = {
            "type": "http",
            "method": "GET",
            "scheme": self.scheme,
            "root_path": self.root_path,
            "path": self.path,
            "query_string": query_string,
            "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers.items()],
        }
        request = ASGIRequest(scope, io.BytesIO())
        query: Any = WatchedQuery(query_string)
        query.on_reading = on_reading
        vars(request)["GET"] = query
        return request


class WatchedQuery(QueryDict):
    on_reading: Callable[[str], None] = staticmethod(lambda name: None)

    def __contains__(self, name: Any) -> bool:
        self.on_reading(name)
        return super().__contains__(name)

    def __getitem__(self, name: str) -> Any:
        self.on_reading(name)
        return super().__getitem__(name)

    def getlist(self, name: str, default: Any = None) -> Any:
        self.on_reading(name)
        return super().getlist(name, default)


def _media_type(request: ASGIRequest, route: ResolverMatch, format: str | None) -> str | None:
    """Returns what the answer will be written in, or None if the API is going to refuse what is asked for."""
    view = getattr(route.func, "cls", None)
    if view is None:
        return "text/html"
    # The negotiation would otherwise parse the whole query string, however long, on the event loop.
    asked: Any = SimpleNamespace(headers=request.headers, query_params={})
    try:
        renderer, _accepted = DefaultContentNegotiation().select_renderer(asked, view.renderer_classes, format)
    except (NotAcceptable, Http404):
        return None
    return str(renderer.media_type)
