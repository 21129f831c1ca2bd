"""What a Django view answers with to be live."""

import copy
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from django import shortcuts
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.cache import patch_vary_headers

from live.events import CONTENT_TYPE, GONE, Event, named
from live.patches import Snapshot
from live.sources import Data, Gone, Handover, Pace, Source, Topic

PROMPT_BELOW_SECONDS = 0.5
REDRAWING = "live_redrawing"


def stream(
    request: HttpRequest,
    render: Callable[[], Any],
    *,
    topic: Topic,
    key: Hashable = None,
    every: float = 1.0,
    refresh: float | None = None,
) -> HttpResponse:
    """Send `render()` as JSON now, and again when `topic` has changed and the value differs.

    `render` outlives the request, so it must load afresh what it shows and raise Gone once the viewer may not see it.
    """
    pace = Pace.PROMPT if every < PROMPT_BELOW_SECONDS else Pace.DATA
    return _hand_over(request, Source(topic, _key(request, key), lambda: Data(render()), pace, every, refresh))


def page(
    request: HttpRequest,
    template_name: str,
    get_context: Callable[[], Mapping[str, Any]],
    *,
    topic: Topic,
    key: Hashable = None,
    every: float = 1.0,
    refresh: float | None = None,
) -> HttpResponse:
    """Serve a page, or the changes to its `data-live` regions when asked for an event stream.

    For each change the calling view is run again, so its look-ups and permission checks are never stale.
    """
    if is_redraw(request):
        # Viewers share this render, so it gets nobody's token.
        return Redrawn(render_to_string(template_name, {**get_context(), "csrf_token": "withheld"}, request))
    if request.method == "GET" and CONTENT_TYPE in request.headers.get("Accept", ""):
        source = Source(topic, _key(request, key), _redraw(request), Pace.PAGE, every, refresh)
        response = _hand_over(request, source, greeting=named("csrf", get_token(request)))
    else:
        response = shortcuts.render(request, template_name, get_context())
        # The answer to a form is not live: the first patch would wipe out its errors.
        if request.method in ("GET", "HEAD"):
            response.content = Snapshot(response.text).stamped()
    patch_vary_headers(response, ["Accept"])
    return response


def is_redraw(request: HttpRequest) -> bool:
    """Says whether `page` is running the view again for its stream, which uses only the regions."""
    return hasattr(request, REDRAWING)


class Redrawn(HttpResponse):
    """Marks the answer of a view that reached `page` again, so that any other answer can be told from it."""


def _redraw(request: HttpRequest) -> Callable[[], Snapshot]:
    # Copied now, before middleware marks the request as answered.
    asked = copy.copy(request)
    setattr(asked, REDRAWING, True)
    match = request.resolver_match
    if match is None:
        raise ValueError("live.page needs a request that came through the URL resolver.")

    def render() -> Snapshot:
        response = match.func(copy.copy(asked), *match.args, **match.kwargs)
        if not isinstance(response, Redrawn):
            raise Gone
        return Snapshot(response.text)

    return render


def _key(request: HttpRequest, key: Hashable) -> Hashable:
    if key is None:
        return request.build_absolute_uri(), getattr(getattr(request, "user", None), "pk", None)
    # Two views that both choose the key "all" must not share a render.
    return request.resolver_match and request.resolver_match.route, key


def _hand_over(request: HttpRequest, source: Source, greeting: Event | None = None) -> HttpResponse:
    # The second header stops nginx from buffering; no-transform stops other proxies from compressing.
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    response = HttpResponse(content_type=f"{CONTENT_TYPE}; charset=utf-8", headers=headers)
    handover = getattr(request, "scope", {}).get(Handover.SCOPE_KEY)
    if handover and request.method == "GET":
        handover.source, handover.greeting = source, greeting
        return response
    # Nothing will hold the stream (the test client, WSGI), so it ends after the current state.
    try:
        event = source.state().event(request.headers.get("Last-Event-ID", ""))
    except Gone:
        event = GONE
    response.content = (greeting.plain if greeting else b"") + event.plain
    return response
