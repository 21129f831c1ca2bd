"""Renders each change once and offers it to all its viewers. Only `wake` and `close` are for other threads."""

import asyncio
import contextvars
import logging
import math
import time
from collections.abc import Callable, Coroutine, Hashable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from live.events import GONE, Event
from live.executors import LowPriorityExecutor, let_requests_pass
from live.sources import Gone, Pace, Source, State, Topic

logger = logging.getLogger("live")

Revisions = Callable[[list[Any]], Mapping[Any, Hashable]]

POLL_SECONDS = 0.25
RETRY_SECONDS = 1.0
TRIES = 3
REST = {Pace.PAGE: 2.0, Pace.DATA: 2.0, Pace.PROMPT: 0.0}
# Viewers are told in batches, so that a request need not wait behind a thousand writes.
BATCH = 10

_hubs: set["Hub"] = set()


def wake(topic: Topic) -> None:
    """Say that `topic` has changed. Safe from any thread; does nothing where no server runs."""
    for hub in tuple(_hubs):
        hub.call(partial(hub.wake, topic))


def close() -> None:
    """End every stream, so that the server can stop. Safe from any thread and from a signal handler."""
    for hub in tuple(_hubs):
        hub.call(hub.close)


class Viewer:
    """Holds only the newest state, never a queue: one who falls behind skips what came between."""

    def __init__(self, version: str) -> None:
        self.version = version
        self.offered: State | None = None
        self.news = asyncio.Event()
        self.ended: asyncio.Future[Event | None] = asyncio.get_running_loop().create_future()

    def offer(self, state: State) -> None:
        if self.offered is None or self.offered.version != state.version:
            self.offered = state
            self.news.set()

    def end(self, farewell: Event | None = None) -> None:
        if not self.ended.done():
            self.ended.set_result(farewell)


class Feed:
    """Holds the viewers who share a render."""

    def __init__(self, hub: "Hub", source: Source) -> None:
        self.hub = hub
        self.source = source
        self.viewers: set[Viewer] = set()
        self.state: State | None = None
        self.rendered_revision: Hashable = None
        self.polled_revision: Hashable = None
        self.rendered_at = -math.inf
        self.woken = False
        self.failures = 0
        self.stirred = asyncio.Event()

    def join(self, viewer: Viewer, source: Source) -> None:
        self.viewers.add(viewer)
        # The newest viewer's request is the one most lately checked.
        self.source = source
        if self.state and self.state.version == viewer.version:
            viewer.offer(self.state)
        else:
            # The viewer's page may be newer than our last render, and must not go back in time.
            self.wake()

    def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self.stirred.set()

    def wake(self) -> None:
        self.woken = True
        self.stirred.set()

    def polled(self, revision: Hashable) -> None:
        self.polled_revision = revision
        if self._is_stale():
            self.stirred.set()

    def end(self, farewell: Event | None = None) -> None:
        for viewer in self.viewers:
            viewer.end(farewell)
        self.viewers.clear()

    async def run(self) -> None:
        try:
            while self.viewers:
                self.stirred.clear()
                if self._is_stale():
                    await asyncio.sleep(self.rendered_at + self.source.every - time.monotonic())
                    await self._update()
                else:
                    await self.stirred.wait()
        finally:
            del self.hub.feeds[self.source.audience]
            self.end()

    def _is_stale(self) -> bool:
        # Each poll asks this, so no timer is needed for `refresh`.
        expired = time.monotonic() - self.rendered_at >= (self.source.refresh or math.inf)
        return self.woken or expired or self.polled_revision != self.rendered_revision

    async def _update(self) -> None:
        try:
            async with self.hub.executors[self.source.pace] as executor:
                if not self.viewers:
                    return
                present = set(self.viewers)
                self.woken, self.rendered_at = False, time.monotonic()
                revision, state = await executor.run(self._render)
        except Gone:
            self.end(GONE)
        except Exception:
            logger.exception("A live render of topic %r failed.", self.source.topic)
            await self._failed()
        else:
            self.state, self.failures = state, 0
            self.rendered_revision = self.polled_revision = revision
            await self._tell(state, [viewer for viewer in self.viewers if viewer.offered or viewer in present])

    def _render(self) -> tuple[Hashable, State]:
        # The revision is read first, so a change made during the render shows at the next poll.
        source = self.source
        return self.hub.revision_of(source.topic), source.state()

    async def _failed(self) -> None:
        self.failures += 1
        if self.failures >= TRIES:
            # Better that pages say they are offline than pass for current.
            self.end()
        else:
            self.woken = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _tell(self, state: State, viewers: list[Viewer]) -> None:
        for count, viewer in enumerate(viewers, 1):
            viewer.offer(state)
            if count % BATCH == 0:
                await let_requests_pass()


class Hub:
    """Holds all the feeds of one event loop."""

    def __init__(self, revisions: Revisions) -> None:
        self.revisions = revisions
        self.loop = asyncio.get_running_loop()
        self.feeds: dict[Hashable, Feed] = {}
        self.executors = {pace: LowPriorityExecutor(pace.name.lower(), rest) for pace, rest in REST.items()}
        self.poll_executor = LowPriorityExecutor("poll", rest=0)
        self.tasks: set[asyncio.Task[None]] = set()
        self.read: dict[Topic, Hashable] = {}
        self.polling = False
        self.closed = False
        _hubs.add(self)

    def call(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(action)
        if self.loop.is_closed():
            _hubs.discard(self)

    def join(self, viewer: Viewer, source: Source) -> Feed:
        feed = self.feeds.get(source.audience)
        if self.closed:
            viewer.end()
            return feed or Feed(self, source)
        if feed is None:
            feed = self.feeds[source.audience] = Feed(self, source)
            self._start(feed.run())
        if not self.polling:
            self.polling = True
            self._start(self._poll())
        feed.join(viewer, source)
        return feed

    def revision_of(self, topic: Topic) -> Hashable:
        """Returns a topic's revision, read once for all its feeds. A stale one costs a render and loses nothing."""
        revision = self.read.get(topic)
        if revision is None:
            revision = self.read[topic] = self.revisions([topic]).get(topic)
        return revision

    def wake(self, topic: Topic) -> None:
        self.read.pop(topic, None)
        for feed in self.feeds.values():
            if feed.source.topic == topic:
                feed.wake()

    def close(self) -> None:
        self.closed = True
        _hubs.discard(self)
        for feed in self.feeds.values():
            feed.end()
        for task in self.tasks:
            task.cancel()
        for executor in (*self.executors.values(), self.poll_executor):
            executor.close()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        # An empty context: the task outlives the request that happened to start it.
        task = self.loop.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _poll(self) -> None:
        failing = False
        while feeds := list(self.feeds.values()):
            topics = list({feed.source.topic for feed in feeds})
            before = [feed.state for feed in feeds]
            try:
                revisions = await self.poll_executor.run(partial(self.revisions, topics))
            except Exception:
                if not failing:
                    logger.exception("The revisions of live topics could not be read.")
                failing = True
            else:
                failing = False
                self.read = {}
                for feed, state in zip(feeds, before, strict=True):
                    # A feed that has rendered meanwhile may know a later revision than this one.
                    if feed.state is state:
                        feed.polled(revisions.get(feed.source.topic))
            await asyncio.sleep(POLL_SECONDS)
        self.polling = False
