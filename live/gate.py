"""The ASGI wrapper that lets no body into Django that is too large, or that stops halfway."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO

from django.core.handlers.asgi import ASGIRequest
from django.template.defaultfilters import filesizeformat
from django.utils import translation
from django.utils.translation import gettext as _

from live.events import as_json
from live.protocol import Application, Message, Receive, Scope, Send, body, header

CHUNK = 256 * 1024
STALLED_SECONDS = 60.0
LINGER_SECONDS = 10.0


class TooLarge(Exception):
    pass


class Gate:
    """Passes a request on once its whole body has come. `body_limit(path)` gives the largest body in bytes."""

    def __init__(self, application: Application, body_limit: Callable[[str], int]) -> None:
        self.application = application
        self.body_limit = body_limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (header(scope, b"content-length") or header(scope, b"transfer-encoding")):
            await self.application(scope, receive, send)
            return
        limit = self.body_limit(scope["path"].removeprefix(scope.get("root_path", "")))
        with SpooledTemporaryFile(CHUNK, buffering=0) as content:
            try:
                complete = await _read_body(scope, receive, content, limit)
            except TimeoutError:
                await _refuse(scope, send, HTTPStatus.REQUEST_TIMEOUT, limit)
                await send(body(b"", more=False))
            except (TooLarge, OSError) as error:
                # A large body is kept in a file, on a disk that may be full.
                full = isinstance(error, OSError)
                status = HTTPStatus.SERVICE_UNAVAILABLE if full else HTTPStatus.REQUEST_ENTITY_TOO_LARGE
                await _refuse(scope, send, status, limit)
                await _discard_body(receive)
                await send(body(b"", more=False))
            else:
                if complete:
                    await self.application(scope, _replay(content, receive), send)


async def _read_body(scope: Scope, receive: Receive, content: IO[bytes], limit: int) -> bool:
    """Reads the body into `content`. Returns False if the client left before its end."""
    declared = header(scope, b"content-length").strip()
    if declared.isdecimal() and float(declared) > limit:
        raise TooLarge
    while True:
        async with asyncio.timeout(STALLED_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            return False
        chunk = message.get("body", b"")
        if content.tell() + len(chunk) > limit:
            raise TooLarge
        if content.write(chunk) < len(chunk):
            raise OSError("The body was not written whole.")
        if not message.get("more_body"):
            return True


def _replay(content: IO[bytes], receive: Receive) -> Receive:
    size = content.tell()
    content.seek(0)
    more = True

    async def replayed() -> Message:
        nonlocal more
        if not more:
            return await receive()
        chunk = content.read(CHUNK)
        more = content.tell() < size
        return {"type": "http.request", "body": chunk, "more_body": more}

    return replayed


async def _discard_body(receive: Receive) -> None:
    """Reads the rest of a refused body. Closing early would reset the connection, and hide the refusal."""
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass


async def _refuse(scope: Scope, send: Send, status: HTTPStatus, limit: int) -> None:
    request = ASGIRequest({**scope, "query_string": b""}, io.BytesIO())
    with translation.override(translation.get_language_from_request(request)):
        if status is HTTPStatus.REQUEST_TIMEOUT:
            code, detail = "timed_out", _("The upload stopped before its end. Try again.")
        elif status is HTTPStatus.SERVICE_UNAVAILABLE:
            code = "disk_failed"
            detail = _("Capicúa cannot write to its disk, which may be full. Check it, and try again.")
        else:
            code = "too_large"
            detail = _("This is too large to send. The limit is %(size)s.") % {"size": filesizeformat(limit)}
    if "text/html" in header(scope, b"accept"):
        kind, content = b"text/plain; charset=utf-8", detail.encode()
    else:
        kind, content = b"application/json", as_json({"code": code, "detail": detail}).encode()
    headers = [(b"content-type", kind), (b"content-length", b"%d" % len(content)), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send(body(content, more=True))
