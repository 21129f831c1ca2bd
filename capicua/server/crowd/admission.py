"""Chooses who answers each request: a reserved lane for the holder of a pass, and what is left for visitors."""

from collections.abc import Hashable, Sequence
from functools import partial

from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, ResolverMatch, resolve

import live
from capicua.server.crowd.crowded_page import crowded
from capicua.server.crowd.lanes import Crowded, Lane, SlowLane
from capicua.server.crowd.passes import Kind, Pass, ValidPasses, passes_shown
from capicua.server.crowd.public_requests import PublicRequest
from capicua.server.crowd.sharing import SharedAnswers
from capicua.server.handler import Handler, Observer, with_database
from capicua.server.replies import Reply
from common.rate_limits import client_ip
from gameplay.pad import codes

REFEREE_ROUTES = ("referee/", "api/v1/tournaments/<slug:slug>/tables/<int:number>/pad/")
# The ways in for those who have no pass yet. Each costs little, whoever asks.
ENTRANCE_ROUTES = ("p/", "referee/", "language/", "logout/", "healthz")
# Here a POST hashes a password, which takes as long as thirty hands.
PASSWORD_ROUTES = ("login/", "setup/", "join/", "api/v1/join/")
# A visitor who arrives while a hand is being saved waits for that, up to this long.
COURTESY_SECONDS = 0.02


class Admission(Handler):
    """More threads would gain nothing in one interpreter, and each holds a connection to the database."""

    def __init__(self, observers: Sequence[Observer] = ()) -> None:
        super().__init__(observers)
        self.pads = Lane("pads", 3, reserved=True)
        self.desk = Lane("desk", 3, reserved=True)
        self.teams = Lane("teams", reserved=True)
        self.entrance = Lane("entrance")
        self.passwords = Lane("passwords")
        self.lookups = Lane("lookups")
        self.visitors = SlowLane("visitors")
        self.large_events = Lane("large-events")
        self.valid = ValidPasses()
        self.shared = SharedAnswers(self.answer, self.lookups, self.visitors, self.large_events)

    def close(self) -> None:
        """Waits for the requests that have begun, and takes no more."""
        for lane in vars(self).values():
            if isinstance(lane, Lane):
                lane.close()

    async def reply_to(self, request: ASGIRequest) -> Reply:
        try:
            route = request.resolver_match = resolve(request.path_info)
        except Resolver404:
            route = None
        try:
            return await self._admit(request, route)
        except Crowded:
            return crowded(request)

    async def _admit(self, request: ASGIRequest, route: ResolverMatch | None) -> Reply:
        pattern, shown = route.route if route else "", list(passes_shown(request, route))
        held, address = await self._valid_among(shown, request), client_ip(request)
        if not held and shown and shown[0].kind is Kind.CODE:
            if refusal := await self.entrance.run(partial(self._refuse_unless_right, request, shown[0]), address):
                return refusal
            held = shown[0]
        if held:
            lane, party = self._reserved_for(held, shown[0], request, pattern)
            return await lane.run(partial(self._answer_holder, request, held), party)
        if pattern.startswith(PASSWORD_ROUTES + ENTRANCE_ROUTES):
            has_password = request.method == "POST" and pattern.startswith(PASSWORD_ROUTES)
            return await (self.passwords if has_password else self.entrance).run(partial(self.reply, request), address)
        await live.after_requests(COURTESY_SECONDS)
        public = route and PublicRequest.of(request, route)
        if public and (reply := await self.shared.reply_to(request, public)):
            return reply
        return await self.visitors.run(partial(self.reply, request), _party_of_visitor(request, route))

    async def _valid_among(self, shown: list[Pass], request: ASGIRequest) -> Pass | None:
        for each in shown:
            if each in self.valid:
                return each
            if each.kind is Kind.CODE:
                # Looking a code up here would let it be guessed without being counted.
                if codes.is_remembered(each.secret, request):
                    return each
            elif await self.lookups.run(partial(self._check, each), client_ip(request)):
                return each
        return None

    def _reserved_for(self, held: Pass, first: Pass, request: ASGIRequest, pattern: str) -> tuple[Lane, Hashable]:
        if first.kind in (Kind.CODE, Kind.SEAT) or pattern.startswith(REFEREE_ROUTES):
            return self.pads, first
        if held.kind in (Kind.TEAM, Kind.MIRROR):
            return self.teams, held
        # Reads and writes are two parties, so that a save never queues behind pages.
        return self.desk, request.method in ("GET", "HEAD")

    def _refuse_unless_right(self, request: ASGIRequest, code: Pass) -> Reply | None:
        """Leaves a wrong code to the view, which counts it, in the same turn: no guess goes uncounted."""
        is_right = not codes.FLOOD.is_exceeded(code.address) and self._check(code)
        return None if is_right else self.reply(request)

    def _answer_holder(self, request: ASGIRequest, held: Pass) -> Reply:
        # Checked again now and then, in its own lane, so that one that has ended is forgotten.
        if held in self.valid:
            self._check(held)
        return self.reply(request)

    def _check(self, shown: Pass) -> bool:
        return bool(with_database(partial(self.valid.check, shown)))


def _party_of_visitor(request: ASGIRequest, route: ResolverMatch | None) -> Hashable:
    """Tournaments take turns, so a large one's crowd does not keep a small one's waiting. So do reads and writes."""
    slug = route.kwargs.get("slug") if route else None
    return slug if request.method in ("GET", "HEAD") else (slug, "writes")
