"""Opens the sockets that the site listens on, before uvicorn starts: a port in use then gets a sentence."""

import errno
import os
import socket
import sys
from contextlib import suppress

from django.utils.translation import gettext as _

from common.refusals import Refusal

USUAL_PORT = 8000
HIGHEST_PORT = 65535
BACKLOG = 2048
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= HIGHEST_PORT:
        raise Refusal(_("There is no port %(port)s.") % {"port": port})
    try:
        if host == EVERYWHERE and port:
            # Windows would let this listen beside a program that has the port on loopback, where the desk is.
            open_listener(LOOPBACK, port).close()
        return open_listener(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port %(port)s is in use by another program; close that, or choose another port with --port.")
        else:
            message = _("Port %(port)s cannot be opened (%(cause)s); choose another with --port.")
        raise Refusal(message % {"port": port, "cause": os.strerror(error.errno or 0)}) from error


def open_listener(host: str, port: int, *, shared: bool = False) -> socket.socket:
    listener = _exclusive_on_windows(host, port) or socket.create_server(
        (host, port), backlog=BACKLOG, reuse_port=shared
    )
    # asyncio sets this only on sockets of its own making. Without it every answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _exclusive_on_windows(host: str, port: int) -> socket.socket | None:
    """Keeps other programs from taking callers away by binding the same port.

    Windows refuses this while a connection of the last start lingers, and a plain socket must not wait for that.
    """
    if sys.platform == "win32":
        listener = socket.socket()
        with suppress(OSError):
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
            listener.bind((host, port))
            listener.listen(BACKLOG)
            return listener
        listener.close()
    return None
