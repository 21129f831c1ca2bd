"""The sender's calls to the other installation. Whatever goes wrong with one is a `Failure`."""

import io
import json
import ssl
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from typing import Any

import certifi
import urllib3
from rest_framework import serializers

from common.refusals import Conflict
from publishing.mirror.pieces import CONTENT_TYPE, KEY_SCHEME
from publishing.mirror.serializers import HeldSerializer, MirrorKeySerializer, StampSerializer
from publishing.models import Fault
from tournaments import limits

MIRRORS, MIRROR = "/api/v1/mirrors/", "/api/v1/mirrors/mine/"
# Of silence. A push that is given up may still arrive, which does no harm.
TIMEOUT_SECONDS = 15


class Failure(Conflict):
    """`their_code` and `detail` are the other end's, if it gave a reason."""

    def __init__(self, fault: Fault, their_code: str = "", detail: str = "") -> None:
        self.fault, self.their_code = fault, their_code
        self.detail = "".join(filter(str.isprintable, detail[: limits.REASON_LENGTH]))
        super().__init__(f"{fault.label} {self.detail}".strip(), code=fault.value)


def exchange_token(url: str, token: str, language: str, tournament: dict[str, str]) -> str:
    """Has the mirror made, and returns its key."""
    headers = {"Authorization": f"Token {token}", "Accept-Language": language, "Content-Type": "application/json"}
    answer = _call("POST", url + MIRRORS, headers, json.dumps(tournament).encode())
    return str(_read(MirrorKeySerializer, answer)["key"])


@dataclass(frozen=True)
class Line:
    url: str
    key: str
    language: str

    def __repr__(self) -> str:
        return self.url

    def ask_what_is_held(self, stamp: str) -> dict[str, Any]:
        return _read(HeldSerializer, self._call("GET", f"?since={stamp}"))

    def push(self, body: bytes) -> str:
        """Returns the mirror's new stamp."""
        return str(_read(StampSerializer, self._call("POST", body=body))["stamp"])

    def remove(self) -> None:
        _read(StampSerializer, self._call("DELETE"))

    def _call(self, method: str, query: str = "", body: bytes = b"") -> Any:
        headers = {"Authorization": f"{KEY_SCHEME} {self.key}", "Accept-Language": self.language}
        return _call(method, self.url + MIRROR + query, headers | {"Content-Type": CONTENT_TYPE}, body)


@cache
def _connections() -> urllib3.PoolManager:
    """They are kept open, since a TLS handshake is larger than a hand."""
    trust = ssl.create_default_context()
    # Windows fetches a root certificate only when a browser has needed it.
    trust.load_verify_locations(certifi.where())
    return urllib3.PoolManager(ssl_context=trust, timeout=TIMEOUT_SECONDS, retries=False, maxsize=2)


def exchange(method: str, url: str, headers: dict[str, str], body: bytes) -> tuple[int, bytes]:
    """Returns the answer's status and body."""
    headers = headers | {"Content-Length": str(len(body)), "Accept-Encoding": "gzip"}
    try:
        # As a file it goes in blocks, and the time limit is for each of them.
        answer = _connections().request(
            method, url, body=io.BytesIO(body), headers=headers, redirect=False, preload_content=False
        )
        content = answer.read(limits.UNZIPPED_PUSH_BYTES)
        if not answer.closed:
            answer.close()
        answer.release_conn()
    except urllib3.exceptions.SSLError as error:
        is_cut = isinstance(error.args[0], ssl.SSLEOFError)
        raise Failure(Fault.UNREACHABLE if is_cut else Fault.CERTIFICATE) from error
    except urllib3.exceptions.HTTPError as error:
        raise Failure(Fault.UNREACHABLE) from error
    return answer.status, content


def _call(method: str, url: str, headers: dict[str, str], body: bytes) -> Any:
    code, content = exchange(method, url, headers, body)
    if 300 <= code < 400:
        raise Failure(Fault.REDIRECTED)
    if code >= 500 or code == HTTPStatus.TOO_MANY_REQUESTS:
        raise Failure(Fault.BUSY)
    if code == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        raise Failure(Fault.TOO_LARGE)
    try:
        answer = json.loads(content)
    except (ValueError, RecursionError):
        raise Failure(Fault.NOT_CAPICUA) from None
    if code < 300:
        return answer
    match answer:
        case {"code": "authentication_failed" | "permission_denied" as their_code}:
            raise Failure(Fault.NOT_LET_IN, their_code)
        case {"code": str(their_code), "detail": str(detail)} if code != HTTPStatus.NOT_FOUND:
            raise Failure(Fault.REFUSED, their_code, detail)
    raise Failure(Fault.NOT_CAPICUA)


def _read(shape: type[serializers.Serializer], answer: Any) -> dict[str, Any]:
    serializer = shape(data=answer)
    if not serializer.is_valid():
        raise Failure(Fault.NOT_CAPICUA)
    return dict(serializer.validated_data)
