"""Keeps to one window for a data folder. Another process that wants something of it leaves a file."""

import time
from enum import StrEnum
from pathlib import Path

from filelock import FileLock, Timeout

WAIT_SECONDS = 60


class Request(StrEnum):
    SHOW = "show"
    QUIT = "quit"


class OneWindow:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._lock = FileLock(home / "window.lock", timeout=0, thread_local=False)

    def claim(self) -> bool:
        try:
            self._lock.acquire()
        except Timeout:
            return False
        # These were left for a window that has gone.
        for request in Request:
            self.take(request)
        return True

    def release(self) -> None:
        self._lock.release()

    def claim_or_ask(self, request: Request, seconds: float = WAIT_SECONDS) -> bool:
        """Returns False once the other window has taken the request. One that is closing takes none, and makes way."""
        if self.claim():
            return True
        self._file(request).touch()
        deadline = time.monotonic() + seconds
        while self._file(request).exists() and time.monotonic() < deadline:
            if self.claim():
                return True
            time.sleep(0.1)
        return False

    def is_asked(self, request: Request) -> bool:
        return self._file(request).exists()

    def take(self, request: Request) -> bool:
        try:
            self._file(request).unlink()
        except OSError:
            return False
        return True

    def _file(self, request: Request) -> Path:
        return self._home / f"window.{request}"
