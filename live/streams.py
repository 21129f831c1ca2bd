"""The ASGI wrapper that holds event streams, so that Django's threads and database connections do not."""

import asyncio
import random
import re
from contextlib import suppress

from live.events import CONTENT_TYPE, HEARTBEAT, Event, Gzip, Plain
from live.feeds import Hub, Revisions, Viewer
from live.protocol import Application, Message, Receive, Scope, Send, body, header
from live.sources import Handover

HEARTBEAT_SECONDS = 10.0
STALLED_SECONDS = 20.0
FAREWELL_SECONDS = 0.5
# A stream ends between half of this and all of it, and its viewer comes back through Django's sign-in checks.
LIFETIME_SECONDS = 1200.0
ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.I)


class Streams:
    """Passes every request on, and holds the stream of a view that answered with `live.page` or `live.stream`.

    `revisions(topics)` maps each topic that it knows to a value that differs after every change. Keep this wrapper
    outermost: it needs the server's own `send` to cut off a viewer who has stalled.
    """

    def __init__(self, application: Application, revisions: Revisions) -> None:
        self.application = application
        self.revisions = revisions
        self.hub: Hub | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.application(scope, receive, send)
            return
        if self.hub is None or self.hub.loop is not asyncio.get_running_loop():
            self.hub = Hub(self.revisions)
        handover = Handover()
        start: Message = {}

        async def pass_on(message: Message) -> None:
            # Middleware may have replaced the view's answer, so the answer itself is checked too.
            if handover.source and _starts_a_stream(message):
                start.update(message)
            elif not start:
                await send(message)

        await self.application({**scope, Handover.SCOPE_KEY: handover}, receive, pass_on)
        if not (start and handover.source):
            return
        viewer = Viewer(header(scope, b"last-event-id"))
        feed = self.hub.join(viewer, handover.source)
        # Let go of the request: only the newest viewer's is needed.
        handover.source = None
        try:
            await Connection(scope, receive, send).hold(viewer, start, handover.greeting)
        finally:
            feed.leave(viewer)


def _starts_a_stream(message: Message) -> bool:
    return message.get("status") == 200 and any(
        name.lower() == b"content-type" and value.startswith(CONTENT_TYPE.encode())
        for name, value in message["headers"]
    )


class Connection:
    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.receive = receive
        self.send = send
        self.encoding = Gzip() if ACCEPTS_GZIP.search(header(scope, b"accept-encoding")) else Plain()
        self.writing = False

    async def hold(self, viewer: Viewer, start: Message, greeting: Event | None) -> None:
        headers = [(name, value) for name, value in start["headers"] if name.lower() != b"content-length"]
        if isinstance(self.encoding, Gzip):
            headers.append((b"content-encoding", b"gzip"))
        await self.send({**start, "headers": headers})
        await self._write(greeting or HEARTBEAT)
        following = asyncio.create_task(self._follow(viewer))
        leaving = asyncio.create_task(self._until_disconnected())
        ends: list[asyncio.Future] = [following, leaving, viewer.ended]
        try:
            lifetime = LIFETIME_SECONDS * random.uniform(0.5, 1)
            await asyncio.wait(ends, timeout=lifetime, return_when=asyncio.FIRST_COMPLETED)
            if following.done():
                following.result()
            following.cancel()
            if self.writing:
                raise TimeoutError
            await self._finish(viewer.ended.result() if viewer.ended.done() else None)
        except (TimeoutError, OSError):
            await self._hang_up()
        finally:
            following.cancel()
            leaving.cancel()

    async def _follow(self, viewer: Viewer) -> None:
        # Holding the state that was sent keeps its outline known, whatever else is rendered meanwhile.
        sent = None
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await viewer.news.wait()
            viewer.news.clear()
            if viewer.offered is None or viewer.offered is sent:
                await self._write(HEARTBEAT)
            else:
                event = viewer.offered.event(sent.version if sent else viewer.version)
                sent = viewer.offered
                await self._write(event)

    async def _write(self, event: Event) -> None:
        self.writing = True
        # The server makes a send wait while the viewer has not taken the earlier ones.
        async with asyncio.timeout(STALLED_SECONDS):
            await self.send(body(self.encoding.encode(event), more=True))
        self.writing = False

    async def _finish(self, farewell: Event | None) -> None:
        last = self.encoding.encode(farewell) if farewell else b""
        async with asyncio.timeout(FAREWELL_SECONDS):
            await self.send(body(last + self.encoding.end(), more=False))

    async def _until_disconnected(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass

    async def _hang_up(self) -> None:
        # ASGI cannot cut a connection, and uvicorn's own closing waits for the unread bytes to be taken.
        transport = getattr(getattr(self.send, "__self__", None), "transport", None)
        if transport is not None:
            transport.abort()
            await asyncio.sleep(0)
