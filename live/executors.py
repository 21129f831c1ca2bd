"""The few threads that do the blocking work of streams and visitors, and give way to requests that matter more."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from django.db import close_old_connections, connection

T = TypeVar("T")

LONGEST_REST_SECONDS = 5.0
# Rest that was not needed is saved up to this much, so that short jobs too can wait out a whole save.
SAVED_REST_SECONDS = 0.05
GLANCE_SECONDS = 0.002

_requests: set[object] = set()
_no_requests = threading.Event()
_no_requests.set()
_this_thread = threading.local()


@contextmanager
def request_at_work() -> Iterator[None]:
    """Marks a request as being answered, so that the executors rest meanwhile."""
    _requests.add(request := object())
    _no_requests.clear()
    try:
        yield
    finally:
        _requests.discard(request)
        if not _requests:
            _no_requests.set()


def yield_to_requests() -> None:
    """Call this often in a long render, with no lock held: on an executor, it pauses while a request is at work."""
    # A transaction may hold the very lock that the request is waiting for.
    if _requests and (executor := getattr(_this_thread, "executor", None)) and not connection.in_atomic_block:
        executor.rest_if_asked()


async def let_requests_pass() -> None:
    """Await this often in long work on the event loop."""
    await asyncio.sleep(GLANCE_SECONDS if _requests else 0)


async def after_requests(longest: float) -> None:
    """Waits until no request is at work, but for no more than `longest` seconds."""
    until = time.monotonic() + longest
    while _requests and time.monotonic() < until:
        await asyncio.sleep(GLANCE_SECONDS)


class LowPriorityExecutor:
    """Runs jobs on one thread. While a request is at work it rests, up to `rest` times as long as it worked.

    A busy Python thread slows every other one, so without the rest many viewers would make saving slow. The time is
    the clock's, not the processor's: on an overloaded machine jobs take longer, and so give way more.
    """

    def __init__(self, name: str, rest: float) -> None:
        self.thread = ThreadPoolExecutor(1, thread_name_prefix=f"live-{name}")
        self.rest = rest
        self.rest_due = 0.0
        self.working_since = 0.0
        self.turn = asyncio.Lock()

    async def __aenter__(self) -> "LowPriorityExecutor":
        await self.turn.acquire()
        try:
            while _requests and self.rest_due > 0:
                started = time.monotonic()
                await asyncio.sleep(GLANCE_SECONDS)
                self.rest_due -= time.monotonic() - started
        except BaseException:
            self.turn.release()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.turn.release()

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thread, self._work, job)

    def _work(self, job: Callable[[], T]) -> T:
        _this_thread.executor, self.working_since = self, time.monotonic()
        # Django does this around a request: a broken or expired connection is replaced.
        close_old_connections()
        try:
            return job()
        finally:
            close_old_connections()
            self._earn_rest()

    def rest_if_asked(self) -> None:
        self._earn_rest()
        started = time.monotonic()
        _no_requests.wait(max(self.rest_due, 0))
        self.working_since = time.monotonic()
        self.rest_due -= self.working_since - started

    def _earn_rest(self) -> None:
        earned = min(self.rest * (time.monotonic() - self.working_since), LONGEST_REST_SECONDS)
        self.rest_due = min(self.rest_due, SAVED_REST_SECONDS) + earned

    def close(self) -> None:
        self.thread.shutdown(wait=False, cancel_futures=True)
