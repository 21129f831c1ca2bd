"""The site as an ASGI application: event streams in front, then static files, the gate, the lanes and Django."""

import os

import django
from django.apps import apps
from django.conf import settings
from django.urls import Resolver404, resolve

import live
from capicua.server.static_files import with_static_files
from tournaments import limits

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

# These need Django set up.
from capicua.laptop.arrivals import notice_phone  # noqa: E402
from capicua.server.crowd.admission import Admission  # noqa: E402
from capicua.server.long_work import LongWork  # noqa: E402
from capicua.server.middleware import log_request  # noqa: E402
from tournaments.topics import revisions  # noqa: E402

observers = [log_request if settings.REDIS_URL else notice_phone]
handler = Admission(observers)
site = with_static_files(LongWork(live.Gate(handler, body_limit), observers), settings.HOME, settings.STATIC_URL)

if settings.REDIS_URL:
    from capicua.server.cluster.web import on_a_server

    site = on_a_server(site, body_limit)

application = live.Streams(site, revisions)
