"""Many phones on one event loop, each with a page's stream open. They note what came and when, and do nothing else."""

import asyncio
import time
import zlib
from dataclasses import dataclass, field
from multiprocessing.connection import Connection

JOINING_AT_ONCE = 20


@dataclass
class Phone:
    path: str
    language: str
    # When each event came, its size on the wire, and its place among the texts that all phones share.
    events: list[tuple[float, int, int]] = field(default_factory=list)
    dropped: bool = False


def watch(port: int, phones: list[Phone], pipe: Connection) -> None:
    """Says when all are watching, and when told to stop sends back the phones and the events' texts."""
    texts: dict[bytes, int] = {}

    async def hall() -> None:
        door = asyncio.Semaphore(JOINING_AT_ONCE)
        streams = [asyncio.create_task(_stream(port, phone, door, texts)) for phone in phones]
        while not all(phone.events or phone.dropped for phone in phones):
            await asyncio.sleep(0.2)
        pipe.send("watching")
        await asyncio.to_thread(pipe.recv)
        for stream in streams:
            stream.cancel()

    asyncio.run(hall())
    pipe.send((phones, [text.decode() for text in texts]))


async def _stream(port: int, phone: Phone, door: asyncio.Semaphore, texts: dict[bytes, int]) -> None:
    try:
        async with door:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            headers = f"Accept: text/event-stream\r\nAccept-Encoding: gzip\r\nAccept-Language: {phone.language}"
            writer.write(f"GET {phone.path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n\r\n".encode())
            await reader.readuntil(b"\r\n\r\n")
        unpack, unread, size = zlib.decompressobj(wbits=31), b"", 0
        while length := int(line := await reader.readline(), 16):
            unread += unpack.decompress((await reader.readexactly(length + 2))[:-2])
            size += len(line) + length + 2
            *events, unread = unread.split(b"\n\n")
            for event in events:
                if event.startswith(b"id: "):
                    phone.events.append((time.monotonic(), size, texts.setdefault(event, len(texts))))
                    size = 0
    except (OSError, ValueError, asyncio.IncompleteReadError, zlib.error):
        pass
    phone.dropped = True
