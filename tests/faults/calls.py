"""A client that sends a call until it is answered, as a pad does, and counts what went wrong on the way."""

import json
import threading
import time
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection, HTTPException

PATIENCE_SECONDS = 120


class Caller:
    def __init__(self, port, token=""):
        self.port, self.token = port, token
        # "cut": sent and never answered. "no server": not even sent. Or a 503's code, or another 5xx.
        self.troubles = Counter()
        self.giving_up = threading.Event()

    def once(self, method, path, body=None, headers=None):
        """The status, the headers and the text."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, headers or {})
            answer = connection.getresponse()
            return answer.status, answer.headers, answer.read().decode()

    def __call__(self, method, path, body=None):
        """The status and the JSON of the first answer that is not the server's failure. Bytes are sent as a file."""
        is_file = isinstance(body, bytes)
        headers = {"Content-Type": "application/octet-stream" if is_file else "application/json"}
        headers |= {"Authorization": f"Token {self.token}"} if self.token else {}
        data = body if is_file or body is None else json.dumps(body)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                status, answered, text = self.once(method, f"/api/v1/{path}", data, headers)
            except ConnectionRefusedError:
                self.troubles["no server"] += 1
            except (OSError, HTTPException):
                self.troubles["cut"] += 1
            else:
                if status < 500:
                    assert status < 400, f"{method} {path}: {status} {text}"
                    return status, json.loads(text or "null")
                says_why = status == 503 and answered["Retry-After"] and json.loads(text)["detail"]
                self.troubles[json.loads(text)["code"] if says_why else status] += 1
            assert time.monotonic() < deadline, f"{method} {path} was never answered: {self.troubles}"
            assert not self.giving_up.wait(0.1), "the test has ended"
