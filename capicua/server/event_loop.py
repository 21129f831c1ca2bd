"""The event loop that the site runs on.

On Windows, asyncio closes a listening socket for good when one caller hangs up before it is accepted (CPython's
gh-93821). The selector loop has no such fault, but stops at 512 sockets there.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

Accepted = TypeVar("Accepted")

# An error that lasts, such as having no sockets left, must not keep the loop busy.
PAUSE_AFTER_ERROR_SECONDS = 0.01


async def accept_until_one_stays(accept: Callable[[socket.socket], Awaitable[Accepted]], on: socket.socket) -> Accepted:
    while True:
        try:
            return await accept(on)
        except OSError:
            if on.fileno() == -1:
                raise
        await asyncio.sleep(PAUSE_AFTER_ERROR_SECONDS)


if sys.platform == "win32":

    class Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_until_one_stays(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(Proactor())
        loop.set_exception_handler(_log_unless_hung_up)
        return loop

else:
    new_loop = asyncio.new_event_loop


def _log_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A phone that drops out is no news. A failed accept, whatever its number, also fails a task of asyncio's own."""
    error = context.get("exception")
    while_accepting = isinstance(error, OSError) and "accept_coro" in repr(context.get("future"))
    if not (isinstance(error, ConnectionError) or getattr(error, "winerror", None) == 64 or while_accepting):
        loop.default_exception_handler(context)
