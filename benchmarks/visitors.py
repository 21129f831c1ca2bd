"""Anonymous visitors in a process of their own, each asking again as soon as it is answered."""

import asyncio
import multiprocessing
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from multiprocessing.connection import Connection

from benchmarks.large_event import LARGE, ROUNDS_PLAYED

API, PAGES = f"/api/v1/tournaments/{LARGE}", f"/t/{LARGE}"
# The blank is filled with a new number each time.
HEAVY = [
    ("GET", f"{API}/rounds/{ROUNDS_PLAYED}/?junk={{}}"),
    ("GET", f"{API}/standings/players/"),
    ("GET", f"{PAGES}/crosstable/"),
    ("GET", f"{PAGES}/find/?q={{}}"),
    ("OPTIONS", f"{PAGES}/players/"),
    ("HEAD", f"{PAGES}/players/?junk={{}}"),
]
LANGUAGES = ["es", "en", "pl"]


class Visitor:
    def __init__(self, port: int, language: str = "es") -> None:
        self.port, self.language = port, language
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, method: str, path: str) -> int:
        """Reads the whole answer, and returns its status."""
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        headers = f"Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nAccept-Language: {self.language}"
        writer.write(f"{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        if method != "HEAD":
            await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", head)[0]))
        return int(head.split()[1])

    async def milliseconds(self, path: str) -> float:
        started = time.perf_counter()
        if (status := await self.ask("GET", path)) != 200:
            raise RuntimeError(f"{path}: {status}")
        return (time.perf_counter() - started) * 1000


@contextmanager
def crowd(port: int, size: int) -> Iterator[Counter[int]]:
    """Afterwards the counter holds how many answers had each status."""
    pipe, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_visit, args=[port, size, theirs], daemon=True)
    process.start()
    # So that reading fails, and does not wait for ever, if the process does.
    theirs.close()
    pipe.recv()
    statuses: Counter[int] = Counter()
    yield statuses
    pipe.send("stop")
    statuses.update(pipe.recv())
    process.join()


def _visit(port: int, size: int, pipe: Connection) -> None:
    statuses: Counter[int] = Counter()
    numbers = count()

    async def keep_asking(place: int, stop: asyncio.Task[object]) -> None:
        visitor = Visitor(port, LANGUAGES[place // len(HEAVY) % len(LANGUAGES)])
        method, path = HEAVY[place % len(HEAVY)]
        while not stop.done():
            statuses[await visitor.ask(method, path.format(next(numbers)))] += 1

    async def everyone() -> None:
        stop = asyncio.create_task(asyncio.to_thread(pipe.recv))
        pipe.send("asking")
        await asyncio.gather(*(keep_asking(place, stop) for place in range(size)))

    asyncio.run(everyone())
    pipe.send(statuses)
