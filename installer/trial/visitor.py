"""Calls the installed Capicúa as a browser, a program and a phone with a bad signal would."""

import json
import re
import socket
import struct
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

BOUNDARY = "a-line-that-no-backup-holds"


class Visitor:
    def __init__(self, page: str) -> None:
        self.port = urlsplit(page).port
        self.site = f"http://127.0.0.1:{self.port}"
        self.address, self.token = page, ""
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def call(self, method: str, route: str, body: dict[str, Any] | bytes | None = None) -> Any:
        """Calls the API. The answer is bytes unless it is JSON."""
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        headers = {"Authorization": f"Token {self.token}", "Content-Type": kind}
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        with self._opener.open(Request(f"{self.site}/api/v1/{route}", data, headers, method=method), timeout=90) as got:
            return json.load(got) if got.headers.get_content_type() == "application/json" else got.read()

    def visit(self, address: str, data: bytes | None = None, headers: dict[str, str] | None = None) -> str:
        with self._opener.open(Request(address, data, {"Accept-Language": "es", **(headers or {})}), timeout=90) as got:
            self.address = got.url
            return str(got.read().decode())

    def download(self, address: str) -> bytes:
        with self._opener.open(address, timeout=90) as got:
            return bytes(got.read())

    def submit(self, address: str, **fields: str) -> str:
        return self.visit(address, urlencode(self._hidden_fields(address) | fields).encode())

    def upload(self, address: str, name: str, content: bytes) -> str:
        part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
        head = "".join(f'{part}"{field}"\r\n\r\n{value}\r\n' for field, value in self._hidden_fields(address).items())
        head += f'{part}"file"; filename="{name}"\r\n\r\n'
        headers = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
        return self.visit(address, head.encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode(), headers)

    def hang_up(self) -> None:
        """Resets a connection the moment that it is made, which is before the server has accepted it."""
        with socket.socket() as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            phone.connect(("127.0.0.1", self.port))

    def _hidden_fields(self, address: str) -> dict[str, str]:
        return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', self.visit(address)))
