"""The answer to a visitor for whom there is no room. It is made on the event loop, so it asks the database nothing."""

import json
import random
from functools import cache
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from capicua.server.replies import Reply

# Waits are uneven, so that the crowd does not come back all at once.
RETRY_SECONDS = 3, 10


def crowded(request: HttpRequest) -> Reply:
    language, seconds = translation.get_language_from_request(request), str(random.randint(*RETRY_SECONDS))
    headers = {"Retry-After": seconds, "Cache-Control": "no-store", "Content-Language": language}
    if request.path_info.startswith("/api/"):
        content, headers["Content-Type"] = _refusal(language), "application/json"
    else:
        # A refresh is a GET, which would throw away what a form had sent.
        was_sent = request.method == "POST"
        content = _page(language, was_sent)
        headers |= {} if was_sent else {"Refresh": seconds}
    return Reply.of(HttpResponse(content, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=headers))


@cache
def _refusal(language: str) -> str:
    with translation.override(language):
        return json.dumps(
            {"code": "crowded", "detail": _("Too many people are asking at once. Try again in a moment.")}
        )


@cache
def _page(language: str, was_sent: bool) -> str:
    with translation.override(language):
        return render_to_string("crowded.html", {"was_sent": was_sent})
