"""A lane is a few threads that last, and the queue of those who wait for them."""

import asyncio
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, nullcontext
from itertools import islice
from typing import TypeVar

import live

T = TypeVar("T")

PATIENCE_SECONDS = 15.0
MOST_WAITING_OF_A_PARTY = 2000
# Beside a pad, a visitor's thread rests for up to this many times as long as it has worked.
REST = 2.0
SWITCH_SECONDS = 0.0001


class Crowded(Exception):
    """A request has waited too long for its turn, or too many are waiting."""


class Lane:
    """Parties take turns, and none has all the threads of a lane that has several, so one cannot shut out another.

    A `reserved` lane turns nobody away, and while it works, renders for visitors rest.
    """

    def __init__(self, name: str, threads: int = 1, *, reserved: bool = False) -> None:
        self.threads, self.reserved = threads, reserved
        self.pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.working: Counter[Hashable] = Counter()
        self.waiting: OrderedDict[Hashable, deque[asyncio.Future[None]]] = OrderedDict()

    async def run(self, job: Callable[[], T], party: Hashable = None) -> T:
        async with self.turn(party):
            with live.request_at_work() if self.reserved else nullcontext():
                return await self.work(job)

    def close(self) -> None:
        """Waits for the jobs that have begun, and takes no more."""
        self.pool.shutdown()

    async def work(self, job: Callable[[], T]) -> T:
        """Runs the job at once, so the caller must hold a turn."""
        return await asyncio.get_running_loop().run_in_executor(self.pool, job)

    @asynccontextmanager
    async def turn(self, party: Hashable) -> AsyncIterator[None]:
        if not self.reserved and len(self.waiting.get(party, ())) >= MOST_WAITING_OF_A_PARTY:
            raise Crowded
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.waiting.setdefault(party, deque()).append(turn)
        self._give_turns()
        try:
            if not turn.done():
                await asyncio.wait([turn], timeout=None if self.reserved else PATIENCE_SECONDS)
            if not turn.done():
                raise Crowded
            yield
        finally:
            if turn.done():
                self.working -= Counter([party])
            else:
                self._leave_queue(party, turn)
            self._give_turns()

    def _give_turns(self) -> None:
        share = max(1, self.threads - 1)
        while self.working.total() < self.threads:
            ready = list(islice((party for party in self.waiting if self.working[party] < share), 1))
            if not ready:
                return
            (party,) = ready
            self.waiting.move_to_end(party)
            self._leave_queue(party, turn := self.waiting[party][0])
            self.working[party] += 1
            turn.set_result(None)

    def _leave_queue(self, party: Hashable, turn: asyncio.Future[None]) -> None:
        self.waiting[party].remove(turn)
        if not self.waiting[party]:
            del self.waiting[party]


class SlowLane(Lane):
    """Has one thread, which gives way to the reserved lanes: a busy Python thread slows every other one."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.executor = live.LowPriorityExecutor(name, REST)
        self.pool = self.executor.thread

    async def work(self, job: Callable[[], T]) -> T:
        async with self.executor:
            with _switching_often():
                return await self.executor.run(job)


@contextmanager
def _switching_often() -> Iterator[None]:
    """A save gives up the interpreter at each query, and waits a whole interval to get it back from a busy thread."""
    usual = sys.getswitchinterval()
    # Windows counts that wait in whole milliseconds, and would not wait at all.
    if sys.platform != "win32":
        sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
