"""An answer that is the same for every visitor, with the headers that let browsers and proxies keep it."""

import gzip
import hashlib
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.http import parse_etags

from capicua.server.replies import Reply
from live.streams import ACCEPTS_GZIP

# A browser always asks again, with the ETag. A proxy may repeat the answer for a second.
FOR_EVERYONE = b"public, max-age=0, s-maxage=1, must-revalidate"
VARY = b"Accept, Accept-Encoding, Accept-Language, Authorization, Cookie"
SET_HERE = ("cache-control", "content-length", "etag", "vary")


class PublicReply:
    """Holds an answer plain and compressed. Its ETag is a digest, so it holds across processes and restores."""

    def __init__(self, response: HttpResponse) -> None:
        made = Reply.of(response)
        self.digest = f'"{hashlib.blake2b(made.content, digest_size=12).hexdigest()}"'
        caching = (b"ETag", f"W/{self.digest}".encode()), (b"Cache-Control", FOR_EVERYONE), (b"Vary", VARY)
        headers = *(each for each in made.headers if each[0].decode().lower() not in SET_HERE), *caching
        self.plain = Reply(made.status, headers, made.content)
        packed = gzip.compress(made.content, compresslevel=6, mtime=0)
        self.packed = Reply(made.status, (*headers, (b"Content-Encoding", b"gzip")), packed)
        self.unchanged = Reply(HTTPStatus.NOT_MODIFIED, caching, b"")
        self.size = len(made.content) + len(packed)

    def to(self, request: HttpRequest) -> Reply:
        held = {tag.removeprefix("W/") for tag in parse_etags(request.META.get("HTTP_IF_NONE_MATCH", ""))}
        if self.plain.status == HTTPStatus.OK and held & {self.digest, "*"}:
            return self.unchanged
        gains = len(self.packed.content) < len(self.plain.content)
        return (
            self.packed if gains and ACCEPTS_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")) else self.plain
        )


def is_for_everyone(response: HttpResponse) -> bool:
    """Says whether an answer to nobody in particular may be repeated. One with a form sets a cookie, and so may not."""
    return (
        response.status_code in (HTTPStatus.OK, HTTPStatus.FOUND)
        and not response.cookies
        and "Cache-Control" not in response
        and "'nonce-" not in response.get("Content-Security-Policy", "")
    )
