"""Answers the requests that have left their thread: in another process, or once their wait is over."""

import asyncio
import io
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpResponse, JsonResponse
from django.utils import translation

from capicua.environment import LOCK_WAIT_SECONDS
from capicua.server.handler import Observer, handler_of_this_process
from capicua.server.replies import Reply
from common import network
from common.long_work import MAY_LEAVE, Leaving, forget_progress
from common.outages import RETRY_SECONDS, Outage
from common.side_process import SideProcess
from live.protocol import Application, Message, Receive, Scope, Send, header

# Each holds its body in memory while it waits for a process.
MOST_ASIDE = 8
LOOK_EVERY_SECONDS = 0.05
OF_A_REQUEST = ("type", "method", "scheme", "path", "root_path", "query_string", "headers", "client", "server")


class LongWork:
    """Stands outside whatever limits the requests in Django, so that one that has left takes no place there."""

    def __init__(self, site: Application, observers: Sequence[Observer] = ()) -> None:
        self.site, self.observers = site, observers
        # Apart, so that a round is never published behind somebody's downloads.
        self.for_reading, self.for_changes = SideProcess(), SideProcess(processes=2)
        self.waiters = ThreadPoolExecutor(MOST_ASIDE, thread_name_prefix="aside")
        self.aside = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, deadline = time.monotonic(), None
        while leaving := await self._attempt(scope, receive, send):
            if leaving.until is None:
                await self._send(await self._aside(scope, leaving), leaving, started, send)
                return
            deadline = deadline or time.monotonic() + LOCK_WAIT_SECONDS
            while not leaving.until():
                if time.monotonic() > deadline:
                    await self._send(_busy(scope, leaving), leaving, started, send)
                    return
                await asyncio.sleep(LOOK_EVERY_SECONDS)
            receive = _with_body_again(leaving.body, receive)

    async def _send(self, reply: Reply, leaving: Leaving, started: float, send: Send) -> None:
        for observe in self.observers:
            observe(leaving.request, reply.status, time.monotonic() - started)
        await reply.send(send)

    async def _attempt(self, scope: Scope, receive: Receive, send: Send) -> Leaving | None:
        try:
            await self.site({**scope, MAY_LEAVE: True}, receive, send)
        except Leaving as leaving:
            return leaving.with_traceback(None)
        return None

    async def _aside(self, scope: Scope, leaving: Leaving) -> Reply:
        process = self.for_reading if scope["method"] in ("GET", "HEAD") else self.for_changes
        request = {key: scope[key] for key in OF_A_REQUEST if key in scope}

        def answer() -> Reply:
            try:
                return process.run(_answer_here, request, leaving.body, network.lan_addresses())
            finally:
                forget_progress(leaving.progress_key or "")

        if self.aside >= MOST_ASIDE:
            return _busy(scope, leaving)
        self.aside += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self.waiters, answer)
        finally:
            self.aside -= 1


def _with_body_again(body: bytes, receive: Receive) -> Receive:
    first: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return first.pop() if first else await receive()

    return again


def _busy(scope: Scope, leaving: Leaving) -> Reply:
    with translation.override(leaving.language):
        detail = Outage.BUSY.message
    answer: dict[str, Any] = {
        "status": HTTPStatus.SERVICE_UNAVAILABLE,
        "headers": {"Retry-After": RETRY_SECONDS, "Cache-Control": "no-store"},
    }
    if "text/html" in header(scope, b"accept"):
        return Reply.of(HttpResponse(detail, "text/plain; charset=utf-8", **answer))
    return Reply.of(JsonResponse({"code": Outage.BUSY.value, "detail": detail}, **answer))


def _answer_here(scope: Any, body: bytes, lan_addresses: list[str]) -> Reply:
    """Runs in the other process, through all the middleware, as if the request had just come."""
    network.serve_lan_at(lan_addresses.copy)
    try:
        return handler_of_this_process().reply(ASGIRequest(scope, io.BytesIO(body)))
    finally:
        connection.close()
