"""Works out a public answer once for each edition, however many ask, and keeps it in bounded memory.

Every request reads the edition after it has arrived, so no answer is older than its request, in any process.
"""

import asyncio
import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse

from capicua.server.crowd.editions import Subject
from capicua.server.crowd.flights import Flights
from capicua.server.crowd.lanes import Lane
from capicua.server.crowd.public_replies import PublicReply, is_for_everyone
from capicua.server.crowd.public_requests import PublicRequest
from capicua.server.handler import with_database
from capicua.server.replies import Reply
from common.rate_limits import client_ip

MOST_BYTES = 32 * 1024 * 1024
# About what an answer's headers and objects take.
OVERHEAD_BYTES = 4096


@dataclass(frozen=True)
class Made:
    edition: Hashable
    expires_at: float
    # None if each visitor must be answered apart, and a plain `Reply` for a failure, which is not kept.
    reply: PublicReply | Reply | None

    def holds_for(self, edition: Hashable, moment: float) -> bool:
        return self.edition == edition and moment < self.expires_at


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
    def __init__(self, answer: Callable[[ASGIRequest], HttpResponse], lookups: Lane, renders: Lane) -> None:
        self.answer = answer
        self.editions: Flights[Hashable] = Flights(lookups)
        self.kept = Kept()
        self.renders: Flights[Made] = Flights(renders, self.kept.put)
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
            made = await self._made_for(asked, edition, arrived)
        return made.reply.to(request) if isinstance(made.reply, PublicReply) else made.reply

    async def _made_for(self, asked: PublicRequest, edition: Hashable, arrived: float) -> Made:
        made = self.kept.get(asked)
        if not (made and made.holds_for(edition, arrived)) and (begun := self.renders.in_the_air.get(asked)):
            made = await asyncio.shield(begun)
        if not (made and made.holds_for(edition, arrived)):
            made = await self.renders.next(asked, partial(self._make, asked), asked.subject.slug)
        return made

    def _make(self, asked: PublicRequest) -> Made:
        # The edition is read first, so the answer is never older than it says.
        edition, expires_at = with_database(partial(_edition_and_its_end, asked.subject)) or (None, 0.0)
        if edition is None:
            return Made(None, 0.0, None)
        response = self.answer(asked.as_request(self.parameters[asked.route].add))
        if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return Made(edition, expires_at, Reply.of(response))
        return Made(edition, expires_at, PublicReply(response) if is_for_everyone(response) else None)


def _edition_and_its_end(subject: Subject) -> tuple[Hashable, float]:
    return subject.edition(), time.monotonic() + subject.seconds_unchanged()
