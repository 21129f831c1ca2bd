"""Server-sent events as bytes, plain or compressed once for all their viewers."""

import hashlib
import json
import struct
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

CONTENT_TYPE = "text/event-stream"


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


def as_json(data: Any) -> str:
    """Returns one line of JSON. Line ends are escaped, so no text can end its event early."""
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Event:
    text: str

    @cached_property
    def plain(self) -> bytes:
        return self.text.encode(errors="replace")

    @cached_property
    def deflated(self) -> bytes:
        """Compresses the event into blocks that refer to nothing earlier and end on a byte, so they fit any stream."""
        compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
        return compressor.compress(self.plain) + compressor.flush(zlib.Z_SYNC_FLUSH)


def message(version: str, line: str) -> Event:
    return Event(f"id: {version}\ndata: {line}\n\n")


def named(name: str, data: Any) -> Event:
    return Event(f"event: {name}\ndata: {as_json(data)}\n\n")


HEARTBEAT = Event(":\n\n")
GONE = named("gone", None)


class Plain:
    def encode(self, event: Event) -> bytes:
        return event.plain

    def end(self) -> bytes:
        return b""


class Gzip:
    """Writes one viewer's gzip stream (RFC 1952). It keeps only a checksum, where a compressor would keep 256 kB."""

    HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
    LAST_BLOCK = b"\x03\x00"

    def __init__(self) -> None:
        self.checksum = 0
        self.length = 0
        self.unsent = self.HEADER

    def encode(self, event: Event) -> bytes:
        self.checksum = zlib.crc32(event.plain, self.checksum)
        self.length += len(event.plain)
        start, self.unsent = self.unsent, b""
        return start + event.deflated

    def end(self) -> bytes:
        return self.unsent + self.LAST_BLOCK + struct.pack("<II", self.checksum, self.length % 2**32)
