"""The few threads that do a stream's blocking work."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

T = TypeVar("T")

LONGEST_REST_SECONDS = 5.0


class Lane:
    """One thread that takes jobs in turn, and after each rests for `rest` times as long as it took.

    A busy Python thread slows every other one, so without the rest many viewers would make saving slow. The time is
    the clock's, not the processor's: on an overloaded machine jobs take longer, and so give way more.
    """

    def __init__(self, name: str, rest: float) -> None:
        self.thread = ThreadPoolExecutor(1, thread_name_prefix=f"live-{name}")
        self.rest = rest
        self.rested_at = 0.0
        self.turn = asyncio.Lock()

    async def __aenter__(self) -> "Lane":
        await self.turn.acquire()
        try:
            await asyncio.sleep(self.rested_at - time.monotonic())
        except BaseException:
            self.turn.release()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.turn.release()

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thread, self._work, job)

    def _work(self, job: Callable[[], T]) -> T:
        started = time.monotonic()
        # Django does this around a request: a broken or expired connection is replaced.
        close_old_connections()
        try:
            return job()
        finally:
            close_old_connections()
            now = time.monotonic()
            self.rested_at = now + min(self.rest * (now - started), LONGEST_REST_SECONDS)

    def close(self) -> None:
        self.thread.shutdown(wait=False, cancel_futures=True)
