"""Starts, watches and stops the server of a data folder, whoever started it. Any call may wait for a migration."""

import time
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from capicua.server.instances import Instance, running_servers
from capicua.server.window.child import ChildServer
from capicua.server.window.ports import PORTS, choose_port, remember_port
from capicua.server.window.words import gettext as _
from common.refusals import Refusal

STOP_SECONDS = 30


class Phase(Enum):
    STARTING = auto()
    RUNNING = auto()
    STOPPING = auto()
    STOPPED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Status:
    phase: Phase
    port: int | None = None
    hall_address: str | None = None
    failure: str = ""


class ServerControl:
    def __init__(self, home: Path, ports: range = PORTS) -> None:
        self.home, self._ports = home, ports
        self._child: ChildServer | None = None
        self._answering: Instance | None = None

    def start(self) -> None:
        """Leaves a server that is already running as it is."""
        if not self._is_up():
            self._child = ChildServer(self.home, choose_port(self.home, self._ports))

    def status(self) -> Status:
        instances = running_servers(self.home)
        self._answering = self._answering if self._answering in instances else None
        for instance in instances:
            if instance.is_asked_to_stop:
                return Status(Phase.STOPPING)
            if (port := instance.port) and (instance == self._answering or _answers(port)):
                self._answering = instance
                if self._child:
                    self._child.forget_what_it_said()
                    remember_port(self.home, port)
                return Status(Phase.RUNNING, port, instance.hall_address)
        # A child with no instance is starting, or restarting itself after a restore.
        if instances or self._has_child():
            return Status(Phase.STARTING)
        failure = self._child.failure() if self._child else ""
        return Status(Phase.FAILED, failure=failure) if failure else Status(Phase.STOPPED)

    def stop(self, seconds: float = STOP_SECONDS) -> None:
        """Asks again and again, since a server that is still starting cannot be asked yet."""
        deadline = time.monotonic() + seconds
        while self._is_up() and time.monotonic() < deadline:
            for instance in running_servers(self.home):
                instance.ask_to_stop()
            time.sleep(0.2)
        if self._child and self._child.is_alive:
            self._child.kill()
        self._child = None
        if self._is_up():
            raise Refusal(_("Capicúa does not stop. Restart the computer."), code="still_running")

    def _is_up(self) -> bool:
        return bool(running_servers(self.home)) or self._has_child()

    def _has_child(self) -> bool:
        return bool(self._child and self._child.is_alive)


def _answers(port: int) -> bool:
    """A server says its port before it has loaded the site, and before it has made its own set-up link."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=1)) as connection:
        try:
            connection.request("GET", "/healthz")
            connection.getresponse().read()
        except (OSError, HTTPException):
            return False
    return True
