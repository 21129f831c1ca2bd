"""What a server adds to each request. A laptop uses none of it."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from capicua.server.health import health

Handler = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger("capicua.requests")


def health_first(answer: Handler) -> Handler:
    """A load balancer asks by number and over plain HTTP, which the other middleware would refuse."""
    return lambda request: health(request) if request.path_info == "/healthz" else answer(request)


def log_request(request: HttpRequest, status: int, seconds: float) -> None:
    """Names the route's pattern and never the address, which may hold a secret."""
    route = f"/{request.resolver_match.route}" if request.resolver_match else None
    facts = {"method": request.method, "route": route, "status": status, "ms": round(1000 * seconds)}
    logger.info("request", extra=facts)


def secure_cookies(answer: Handler) -> Handler:
    """Django has settings for its own cookies only, and a pad's holds its table's code."""

    def secured(request: HttpRequest) -> HttpResponse:
        response = answer(request)
        for cookie in response.cookies.values():
            cookie["secure"] = True
        return response

    return secured
