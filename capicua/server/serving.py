"""Runs the site on uvicorn, in this process."""

import errno
import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from types import FrameType

import uvicorn
from django.conf import settings
from django.utils.translation import gettext as _

import live
from capicua.server.dispatcher import Dispatcher
from capicua.server.instances import in_use_by_a_server
from common.refusals import Refusal

HIGHEST_PORT = 65535
BACKLOG = 2048
OPEN_FILES = 10_000


def listen(host: str, port: int) -> socket.socket:
    """Done before uvicorn starts, so that a port in use gets a sentence, and port 0 a known number."""
    if not 0 <= port <= HIGHEST_PORT:
        raise Refusal(_("There is no port %(port)s.") % {"port": port})
    try:
        return open_listener(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port %(port)s is in use; Capicúa may be running already, or choose another with --port.")
        else:
            message = _("Port %(port)s cannot be opened (%(cause)s); choose another with --port.")
        raise Refusal(message % {"port": port, "cause": os.strerror(error.errno or 0)}) from error


def open_listener(host: str, port: int, *, shared: bool = False) -> socket.socket:
    listener = socket.create_server((host, port), backlog=BACKLOG, reuse_port=shared)
    # asyncio sets this only on sockets of its own making. Without it every answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # No access log: a table's code and a team's link are in their addresses.
        config = uvicorn.Config(
            "capicua.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            backlog=BACKLOG,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn waits for every answer to end, and an event stream never would.
        live.close()
        super().handle_exit(sig, frame)


def _allow_many_viewers() -> None:
    """Each viewer takes an open file, and many systems start a process with room for 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def serve(listener: socket.socket) -> None:
    """The laptop's way: one process that also does the background work."""
    with suppress(KeyboardInterrupt), in_use_by_a_server(settings.HOME), Dispatcher():
        answer_on(listener)


def answer_on(listener: socket.socket) -> None:
    _allow_many_viewers()
    # A save gives up the interpreter at each query, and would wait 5 ms to get it back from a page being drawn.
    sys.setswitchinterval(0.001)
    # A full collection stops every thread for a third of a second. By default a full hall has one every few seconds.
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)
    # uvicorn passes the signal on once it has stopped, and by default that would end the process with no cleaning up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Server().run(sockets=[listener])
