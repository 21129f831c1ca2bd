"""Works out a public answer once for each edition, however many ask, and keeps it in bounded memory.

Every request reads the edition after it has arrived, so no answer is older than its request, in any process.
"""

import asyncio
import time
from collections import OrderedDict, defaultdict
from collections.abc import Hashable
from functools import partial

from django.core.handlers.asgi import ASGIRequest

from capicua.server.crowd.flights import Flights
from capicua.server.crowd.lanes import Lane
from capicua.server.crowd.making import Answer, Made, make, make_aside
from capicua.server.crowd.public_replies import PublicReply
from capicua.server.crowd.public_requests import PublicRequest
from capicua.server.handler import with_database
from capicua.server.replies import Reply
from common import network
from common.rate_limits import client_ip
from common.side_process import SideProcess

MOST_BYTES = 32 * 1024 * 1024
# About what an answer's headers and objects take.
OVERHEAD_BYTES = 4096


class Kept:
    """Holds the latest answer to each request, and lets go of those that were asked for longest ago."""

    def __init__(self) -> None:
        self.answers: OrderedDict[PublicRequest, tuple[Made, int]] = OrderedDict()
        self.size = 0

    def get(self, asked: PublicRequest) -> Made | None:
        if asked not in self.answers:
            return None
        self.answers.move_to_end(asked)
        return self.answers[asked][0]

    def put(self, asked: PublicRequest, made: Made) -> None:
        self._drop(asked)
        size = OVERHEAD_BYTES + len(repr(asked)) + (made.reply.size if isinstance(made.reply, PublicReply) else 0)
        if size <= MOST_BYTES and not isinstance(made.reply, Reply):
            self.answers[asked] = made, size
            self.size += size
        now = time.monotonic()
        while self.answers:
            oldest, (its_answer, _size) = next(iter(self.answers.items()))
            if self.size <= MOST_BYTES and its_answer.expires_at > now:
                break
            self._drop(oldest)

    def _drop(self, asked: PublicRequest) -> None:
        self.size -= self.answers.pop(asked, (None, 0))[1]


class SharedAnswers:
    def __init__(self, answer: Answer, lookups: Lane, renders: Lane, large_renders: Lane) -> None:
        self.answer = answer
        self.editions: Flights[Hashable] = Flights(lookups)
        self.sizes: Flights[bool | None] = Flights(lookups)
        self.kept = Kept()
        self.renders: Flights[Made] = Flights(renders, self._keep)
        self.large_renders: Flights[Made] = Flights(large_renders, self._keep)
        # A thread would not do for these: collecting a large answer's garbage stops every thread of its process.
        self.side_process = SideProcess()
        # The parameters that each route's view has been seen to read. All others are junk, and make no new answer.
        self.parameters: defaultdict[str, set[str]] = defaultdict(set)

    async def reply_to(self, request: ASGIRequest, public: PublicRequest) -> Reply | None:
        """Returns None if the request must be answered by itself."""
        subject, arrived = public.subject, time.monotonic()
        edition = await self.editions.next(subject, partial(with_database, subject.edition), client_ip(request))
        if edition is None:
            return None
        read, asked = self.parameters[public.route], None
        while asked != (narrowed := public.with_only(read)):
            asked = narrowed
            if (kept := self.kept.get(asked)) and kept.holds_for(edition, arrived):
                made = kept
            else:
                is_large = await self.sizes.next(subject, partial(with_database, subject.is_large), client_ip(request))
                made = await self._made_for(asked, edition, arrived, is_large=bool(is_large))
        return made.reply.to(request) if isinstance(made.reply, PublicReply) else made.reply

    async def _made_for(self, asked: PublicRequest, edition: Hashable, arrived: float, *, is_large: bool) -> Made:
        renders, job = (self.large_renders, self._make_aside) if is_large else (self.renders, self._make_here)
        made = self.kept.get(asked)
        if not (made and made.holds_for(edition, arrived)) and (begun := renders.in_the_air.get(asked)):
            made = await asyncio.shield(begun)
        if not (made and made.holds_for(edition, arrived)):
            made = await renders.next(asked, partial(job, asked), asked.subject.slug)
        return made

    def _make_here(self, asked: PublicRequest) -> Made:
        return make(asked, self.answer)

    def _make_aside(self, asked: PublicRequest) -> Made:
        return self.side_process.run(make_aside, asked, network.lan_addresses())

    def _keep(self, asked: PublicRequest, made: Made) -> None:
        self.parameters[asked.route].update(made.parameters_read)
        self.kept.put(asked, made)
