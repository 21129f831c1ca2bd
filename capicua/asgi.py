"""The site as an ASGI application: event streams in front, then static files, the gate, and Django."""

import os

import django
from django.apps import apps
from django.conf import settings
from django.urls import Resolver404, resolve

import live
from capicua.server.handler import ThreadedHandler
from capicua.server.static_files import with_static_files
from tournaments import limits

# More would gain nothing in one interpreter, and only fight over SQLite's one write lock.
REQUESTS_AT_ONCE = 4

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "capicua.settings")


def body_limit(path: str) -> int:
    """A view that takes files says how large they may be, with `takes_files`."""
    try:
        return limits.REQUEST_BYTES + int(getattr(resolve(path).func, "file_bytes", 0))
    except Resolver404:
        return limits.REQUEST_BYTES


# `serve` has done this already, and doing it again would undo its choice of where the log goes.
if not apps.ready:
    django.setup(set_prefix=False)

from capicua.server.long_work import LongWork  # noqa: E402
from tournaments.topics import revisions  # noqa: E402  (they need Django set up)

handler = ThreadedHandler(REQUESTS_AT_ONCE)
gated = live.Gate(handler, body_limit, REQUESTS_AT_ONCE)
site = with_static_files(LongWork(gated), settings.HOME, settings.STATIC_URL)

if settings.REDIS_URL:
    from capicua.server.cluster.web import on_a_server

    site = on_a_server(site, body_limit)

application = live.Streams(site, revisions)
