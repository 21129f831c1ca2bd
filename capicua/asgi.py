"""The site as an ASGI application: event streams in front, then static files, the gate, and Django."""

import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import Resolver404, resolve

import live
from capicua.static_files import with_static_files
from tournaments import limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "capicua.settings")


def body_limit(path: str) -> int:
    """A view that takes files says how large they may be, with `takes_files`."""
    try:
        return limits.REQUEST_BYTES + int(getattr(resolve(path).func, "file_bytes", 0))
    except Resolver404:
        return limits.REQUEST_BYTES


django_application: Any = get_asgi_application()

from tournaments.topics import revisions  # noqa: E402  (it needs Django set up)

gated = live.Gate(django_application, body_limit)
application = live.Streams(with_static_files(gated, settings.HOME, settings.STATIC_URL), revisions)
