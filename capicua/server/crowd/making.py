"""Makes one public answer, in this process or in another."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse

from capicua.server.crowd.editions import Subject
from capicua.server.crowd.public_replies import PublicReply, is_for_everyone
from capicua.server.crowd.public_requests import PublicRequest
from capicua.server.handler import handler_of_this_process, with_database
from capicua.server.replies import Reply
from common import network

Answer = Callable[[ASGIRequest], HttpResponse]


@dataclass(frozen=True)
class Made:
    edition: Hashable
    # By the monotonic clock, which a machine's processes share.
    expires_at: float
    # None if each visitor must be answered apart, and a plain `Reply` for a failure, which is not kept.
    reply: PublicReply | Reply | None
    parameters_read: set[str] = field(default_factory=set)

    def holds_for(self, edition: Hashable, moment: float) -> bool:
        return self.edition == edition and moment < self.expires_at


def make(asked: PublicRequest, answer: Answer) -> Made:
    # The edition is read first, so the answer is never older than it says.
    edition, expires_at = with_database(partial(_edition_and_its_end, asked.subject)) or (None, 0.0)
    if edition is None:
        return Made(None, 0.0, None)
    read: set[str] = set()
    response = answer(asked.as_request(read.add))
    if response.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Made(edition, expires_at, Reply.of(response), read)
    return Made(edition, expires_at, PublicReply(response) if is_for_everyone(response) else None, read)


def make_aside(asked: PublicRequest, lan_addresses: list[str]) -> Made:
    """Runs in the other process, which cannot ask the server for its addresses."""
    network.serve_lan_at(lan_addresses.copy)
    return make(asked, handler_of_this_process().answer)


def _edition_and_its_end(subject: Subject) -> tuple[Hashable, float]:
    return subject.edition(), time.monotonic() + subject.seconds_unchanged()
