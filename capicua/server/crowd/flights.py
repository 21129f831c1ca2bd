"""Lets those who ask for the same thing share one job in a lane."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, Generic, TypeVar

from capicua.server.crowd.lanes import Lane

T = TypeVar("T")


class Flights(Generic[T]):
    """Runs one job for all who ask before it starts. Whoever asks later waits for the next, and so gets fresh news."""

    def __init__(self, lane: Lane, on_landing: Callable[[Any, T], None] = lambda key, result: None) -> None:
        self.lane, self.on_landing = lane, on_landing
        self.boarding: dict[Hashable, asyncio.Task[T]] = {}
        self.in_the_air: dict[Hashable, asyncio.Task[T]] = {}

    def next(self, key: Hashable, job: Callable[[], T], party: Hashable) -> Awaitable[T]:
        flight = self.boarding.get(key)
        if flight is None:
            flight = self.boarding[key] = asyncio.create_task(self._fly(key, job, party))
        # One who gives up must not end the flight for the others.
        return asyncio.shield(flight)

    async def _fly(self, key: Hashable, job: Callable[[], T], party: Hashable) -> T:
        try:
            async with self.lane.turn(party):
                self.in_the_air[key] = self.boarding.pop(key)
                result = await self.lane.work(job)
            self.on_landing(key, result)
            return result
        finally:
            for flights in self.boarding, self.in_the_air:
                if flights.get(key) is asyncio.current_task():
                    del flights[key]
