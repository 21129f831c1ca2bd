"""Hands requests to Django on a few threads that last.

Django's own ASGI handler starts a thread for each request, and with it a database connection, and changes threads
twice for each middleware. For a small request that costs more than the view.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, cast

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers import asgi
from django.http.response import HttpResponseBase
from django.urls import set_script_prefix


class ThreadedHandler(asgi.ASGIHandler):
    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix="django")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Only HTTP is served, not {scope['type']}.")
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await asyncio.get_running_loop().run_in_executor(self.pool, self._answer, scope, body)
        await self.send_response(response, send)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(asgi.get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = cast(HttpResponseBase, refusal) if request is None else self.get_response(request)
        if response.streaming:
            raise TypeError("An answer is closed before it is sent, so it cannot stream. Use `live` for that.")
        # Closing ends the request, which must happen on the thread that holds its database connection.
        response.close()
        return response
