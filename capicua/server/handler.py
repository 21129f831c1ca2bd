"""Hands requests to Django on a few threads that last.

Django's own ASGI handler starts a thread for each request, and with it a database connection, and changes threads
twice for each middleware. For a small request that costs more than the view.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar, cast

from django import db
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers import asgi
from django.http import HttpRequest, HttpResponse
from django.urls import set_script_prefix

from capicua.server.replies import Reply

T = TypeVar("T")
# Is told of each request, its answer's status and the seconds that it took, even if no middleware saw it.
Observer = Callable[[HttpRequest, int, float], None]


class Handler(asgi.ASGIHandler, ABC):
    def __init__(self, observers: Sequence[Observer] = ()) -> None:
        self.load_middleware(is_async=False)
        self.observers = observers

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Only HTTP is served, not {scope['type']}.")
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, refusal = self.create_request(scope, body)
            if request is None:
                reply = Reply.of(cast(HttpResponse, refusal))
            else:
                started = time.monotonic()
                reply = await self.reply_to(request)
                for observe in self.observers:
                    observe(request, reply.status, time.monotonic() - started)
        await reply.send(send)

    @abstractmethod
    async def reply_to(self, request: asgi.ASGIRequest) -> Reply:
        """Chooses the thread on which the request is answered."""

    def reply(self, request: asgi.ASGIRequest) -> Reply:
        response = self.answer(request)
        # Without this a proxy may be set to keep it.
        response.headers.setdefault("Cache-Control", "private")
        return Reply.of(response)

    def answer(self, request: asgi.ASGIRequest) -> HttpResponse:
        set_script_prefix(asgi.get_script_prefix(request.scope))
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = self.get_response(request)
        # Closing ends the request, which must happen on the thread that holds its database connection.
        response.close()
        if response.streaming:
            raise TypeError("An answer is closed before it is sent, so it cannot stream. Use `live` for that.")
        return cast(HttpResponse, response)


class ThreadedHandler(Handler):
    """Answers every request in turn."""

    def __init__(self, threads: int) -> None:
        super().__init__()
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="django")

    async def reply_to(self, request: asgi.ASGIRequest) -> Reply:
        return await asyncio.get_running_loop().run_in_executor(self.pool, self.reply, request)


@cache
def handler_of_this_process() -> Handler:
    """Is for a side process, which answers one request at a time on its own thread."""
    return ThreadedHandler(1)


def with_database(ask: Callable[[], T]) -> T | None:
    """Asks outside a request. It returns None if the database fails, and leaves it to the view to say why."""
    db.close_old_connections()
    try:
        return ask()
    except db.Error:
        return None
    finally:
        db.close_old_connections()
