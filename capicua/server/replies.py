"""An answer as plain bytes, which can be sent any number of times without Django."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from django.http import HttpResponse

from live.protocol import Send, body

# The server makes a send wait while the last is unread, so a slow reader holds a copy of no more than this.
CHUNK = 64 * 1024


@dataclass(frozen=True)
class Reply:
    status: int
    headers: tuple[tuple[bytes, bytes], ...]
    content: bytes

    @classmethod
    def of(cls, response: HttpResponse) -> Self:
        headers = [(name, value) for name, value in response.items() if name.lower() != "content-length"]
        headers += [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        encoded = tuple((name.encode("ascii"), value.encode("latin-1")) for name, value in headers)
        return cls(response.status_code, encoded, response.content)

    async def send(self, send: Send) -> None:
        is_empty = self.status in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)
        length = () if is_empty else ((b"Content-Length", b"%d" % len(self.content)),)
        await send({"type": "http.response.start", "status": self.status, "headers": [*self.headers, *length]})
        for start in range(0, len(self.content) or 1, CHUNK):
            await send(body(self.content[start : start + CHUNK], more=start + CHUNK < len(self.content)))
