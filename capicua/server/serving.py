"""Runs the site on uvicorn, in this process."""

import asyncio
import gc
import signal
import socket
import sys
from contextlib import suppress
from types import FrameType

import uvicorn
from django.conf import settings

import live
from capicua.server.listening import BACKLOG

OPEN_FILES = 10_000


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # No access log: a table's code and a team's link are in their addresses.
        config = uvicorn.Config(
            "capicua.asgi:application",
            loop="capicua.server.event_loop:new_loop",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            forwarded_allow_ips=settings.PROXIES,
            backlog=BACKLOG,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        # Any thread may replace this, to have the server listen on more addresses or fewer.
        self.more_listeners: frozenset[socket.socket] = frozenset()
        self._accepting: dict[socket.socket, tuple[tuple[str, int], asyncio.Server]] = {}

    def stop(self) -> None:
        # uvicorn waits for every answer to end, and an event stream never would.
        live.close()
        self.should_exit = True

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        live.close()
        super().handle_exit(sig, frame)

    async def on_tick(self, counter: int) -> bool:
        wanted = self.more_listeners
        for listener in self._accepting.keys() - wanted:
            self._hang_up(*self._accepting.pop(listener))
        for listener in wanted - self._accepting.keys():
            server = await asyncio.get_running_loop().create_server(self._protocol, sock=listener, backlog=BACKLOG)
            self.servers.append(server)
            self._accepting[listener] = listener.getsockname(), server
        return await super().on_tick(counter)

    def _protocol(self) -> asyncio.Protocol:
        shared = {"config": self.config, "server_state": self.server_state, "app_state": self.lifespan.state}
        return self.config.http_protocol_class(**shared)

    def _hang_up(self, address: tuple[str, int], server: asyncio.Server) -> None:
        server.close()
        self.servers.remove(server)
        for connection in list(self.server_state.connections):
            if connection.transport.get_extra_info("sockname") == address:
                connection.transport.abort()


def _allow_many_viewers() -> None:
    """Each viewer takes an open file, and many systems start a process with room for 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def answer_on(listener: socket.socket, server: Server | None = None) -> None:
    _allow_many_viewers()
    # A save gives up the interpreter at each query, and would wait 5 ms to get it back from a page being drawn.
    sys.setswitchinterval(0.001)
    # A full collection stops every thread for a third of a second. By default a full hall has one every few seconds.
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)
    # uvicorn passes the signal on once it has stopped, and by default that would end the process with no cleaning up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        (server or Server()).run(sockets=[listener])
