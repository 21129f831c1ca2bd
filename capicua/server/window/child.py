"""The server as a child process of the window."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from capicua.server.window.failures import error_log, why_it_ended


class ChildServer:
    def __init__(self, home: Path, port: int) -> None:
        self._home, self._log = home, error_log(home)
        self.forget_what_it_said()
        # A file, since a pipe would block the server once it was full, and break if the window were killed.
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [_python(), "-m", "capicua", "serve", "--port", str(port), "--no-browser"],
                env=os.environ | {"CAPICUA_HOME": str(home)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def forget_what_it_said(self) -> None:
        """Keeps a warning from a good start from being shown as the cause of a later failure."""
        with suppress(OSError):
            self._read_from = self._log.stat().st_size

    def failure(self) -> str:
        """Returns nothing unless the server has ended badly."""
        if not (status := self._process.poll()):
            return ""
        last_words = self._log.read_bytes()[self._read_from :].decode(errors="replace")
        return why_it_ended(status, last_words, self._home)

    def kill(self) -> None:
        """Kills its children too: on Windows a server that has restarted itself is one of them."""
        with suppress(psutil.NoSuchProcess):
            for descendant in psutil.Process(self._process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    descendant.kill()
        self._process.kill()
        self._process.wait()


def _python() -> str:
    """Unlike pythonw.exe, python.exe gets a hidden console, and its own children share that and open no other."""
    return str(Path(sys.executable).with_name("python.exe")) if sys.platform == "win32" else sys.executable
