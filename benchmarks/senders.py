"""Sends hands over connections that stay open, at little cost to the machine that is being measured."""

import asyncio
import json
import re
import time
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple


class Post(NamedTuple):
    path: str
    body: dict[str, object]
    # Posts with the same `line` go one after another, as a game's hands do.
    line: Hashable


class Timed(NamedTuple):
    sent: float
    answered: float

    @property
    def milliseconds(self) -> float:
        return (self.answered - self.sent) * 1000


class Senders:
    """Opens as many connections as there are posts under way. Any answer but 201 ends the benchmark."""

    def __init__(self, port: int, token: str) -> None:
        self.port, self.token = port, token
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self.lines: dict[Hashable, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def at_once(self, clients: int, posts: Iterable[Post]) -> list[Timed]:
        """Each client sends its next post when its last is answered."""
        waiting = iter(posts)

        async def client() -> list[Timed]:
            return [await self.send(post) for post in waiting]

        return [each for times in await asyncio.gather(*(client() for _ in range(clients))) for each in times]

    async def on_time(self, rate: int, posts: Iterable[Post]) -> list[Timed]:
        """Each is sent when it is due, whether or not the last was answered."""
        start, sending = time.monotonic(), []
        for number, post in enumerate(posts):
            await asyncio.sleep(start + number / rate - time.monotonic())
            sending.append(asyncio.create_task(self.send(post)))
        return await asyncio.gather(*sending)

    async def send(self, post: Post) -> Timed:
        sent, body = time.monotonic(), json.dumps(post.body)
        head = f"POST {post.path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        head += f"Authorization: Token {self.token}\r\n" if self.token else ""
        async with self.lines[post.line]:
            # The server closes a connection that has been idle for a while.
            self.idle = [(reader, writer) for reader, writer in self.idle if not reader.at_eof()]
            reader, writer = self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            content = await reader.readexactly(int(re.findall(rb"(?i)content-length: (\d+)", answer)[0]))
        if not answer.startswith(b"HTTP/1.1 201"):
            raise RuntimeError(f"{post.path}: {answer.splitlines()[0].decode()} {content[:300].decode()}")
        self.idle.append((reader, writer))
        return Timed(sent, time.monotonic())


def high(values: Iterable[float]) -> float:
    """The 95th percentile."""
    ordered = sorted(values)
    return ordered[len(ordered) * 95 // 100]
