"""Chooses the server's port. Table cards carry it, so the last one is kept for as long as it is free."""

import socket
import sys
from contextlib import suppress
from pathlib import Path

from capicua.server.window.words import gettext as _
from common.disk import write_whole
from common.refusals import Refusal

# Windows reserves ports for its virtual machines in blocks of a hundred.
PORTS = range(8000, 9000)


def choose_port(home: Path, ports: range = PORTS) -> int:
    for port in (*_last_port(home), *ports):
        if _is_free(port):
            return port
    raise Refusal(_("Other programs hold every port that Capicúa could use. Restart the computer."))


def remember_port(home: Path, port: int) -> None:
    if _last_port(home) != [port]:
        # A full disk must not make a running server look as if it had failed.
        with suppress(OSError):
            write_whole(home / "window-port", str(port))


def _last_port(home: Path) -> list[int]:
    try:
        port = int((home / "window-port").read_text(encoding="ascii"))
    except (OSError, ValueError):
        return []
    return [port] if 0 < port < 2**16 else []


def _is_free(port: int) -> bool:
    """Windows lets two programs share a port on different addresses, so both are tried. Nothing listens here."""
    for host in "127.0.0.1", "0.0.0.0":
        with socket.socket() as trial:
            if sys.platform != "win32":
                # Without this, the last run's closed connections would hold the port for a minute.
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                trial.bind((host, port))
            except OSError:
                return False
    return True
