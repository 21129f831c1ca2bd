"""The answer to a request that has failed."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from common.outages import outage_of, unavailable


def failed(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the error, whether that came from a view, a template or a middleware."""
    error = sys.exception()
    outage = outage_of(error)
    if outage is None:
        return defaults.server_error(request)
    if request.path.startswith("/api/"):
        return unavailable(JsonResponse({"code": outage, "detail": outage.message}), outage, error)
    # Drawn without the request: even who is signed in cannot be known without the database.
    page = render_to_string("503.html", {"cause": outage.message, "was_sent": request.method == "POST"})
    return unavailable(HttpResponse(page), outage, error)
