"""What a request shows to get into a reserved lane: a session, a token, a table's code, a seat's or a team's link.

A pass only chooses the lane. The view decides, as ever, what the request may do.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.urls import ResolverMatch

from common.rate_limits import client_ip
from gameplay.online.models import Seat
from gameplay.pad import codes
from publishing.mirror.pieces import KEY_SCHEME
from publishing.mirror.receiving import source_with
from tournaments.accounts.credentials import user_of_token
from tournaments.models import Table, Team

CODE_ROUTES = ("api/v1/pads/", "p/<str:code>/online/")
SEAT_ROUTES = ("api/v1/seats/", "play/")
TEAM_ROUTES = ("api/v1/team-links/", "team/")
MOST_REMEMBERED = 20_000
CHECK_AGAIN_SECONDS = 60


class Kind(Enum):
    SESSION = auto()
    TOKEN = auto()
    CODE = auto()
    SEAT = auto()
    TEAM = auto()
    MIRROR = auto()


@dataclass(frozen=True)
class Pass:
    kind: Kind
    secret: str = field(repr=False)
    # A code is short enough to guess, so the speed of an answer must not tell another address that it is in use.
    address: str | None = None

    def is_valid(self) -> bool:
        """Asks the database, with one query on an index."""
        match self.kind:
            case Kind.SESSION:
                return SESSION_KEY in SessionStore(self.secret)
            case Kind.TOKEN:
                return user_of_token(self.secret) is not None
            case Kind.CODE:
                return Table.objects.filter(code=self.secret).exists()
            case Kind.SEAT:
                # Anyone can have a seat in a practice game.
                return Seat.objects.filter(key=self.secret, table__game__isnull=False).exists()
            case Kind.TEAM:
                return Team.objects.filter(link_key=self.secret).exists()
            case Kind.MIRROR:
                return source_with(self.secret) is not None


def passes_shown(request: HttpRequest, route: ResolverMatch | None) -> Iterator[Pass]:
    """Yields what the request claims to have, the secret in its address first."""
    pattern = route.route if route else ""
    if route and pattern.startswith(CODE_ROUTES):
        yield Pass(Kind.CODE, codes.as_stored(route.kwargs["code"]), client_ip(request))
    elif route and pattern.startswith(SEAT_ROUTES):
        yield Pass(Kind.SEAT, route.kwargs["key"])
    elif route and pattern.startswith(TEAM_ROUTES):
        yield Pass(Kind.TEAM, route.kwargs["key"])
    scheme, _space, token = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    if scheme.lower() == "token" and pattern.startswith("api/"):
        yield Pass(Kind.TOKEN, token.strip())
    elif scheme == KEY_SCHEME and pattern.startswith("api/v1/mirrors/"):
        yield Pass(Kind.MIRROR, token.strip())
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if session.isalnum():
        yield Pass(Kind.SESSION, session)


class ValidPasses:
    """Remembers the passes that were found valid, so that their holders never queue to have them checked."""

    def __init__(self) -> None:
        self.checked_at: dict[Pass, float] = {}

    def __contains__(self, shown: Pass) -> bool:
        return shown in self.checked_at

    def check(self, shown: Pass) -> bool:
        """Asks the database, unless it has lately said that the pass is valid."""
        checked_at, now = self.checked_at.get(shown), time.monotonic()
        if checked_at is not None and now - checked_at < CHECK_AGAIN_SECONDS:
            return True
        if not shown.is_valid():
            self.checked_at.pop(shown, None)
            return False
        if len(self.checked_at) >= MOST_REMEMBERED:
            self.checked_at.clear()
        self.checked_at[shown] = now
        return True
