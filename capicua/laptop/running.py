"""Runs Capicúa in one process, which serves the site, does the background work and watches over the laptop."""

import logging
import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from itertools import count

from django.db import connections
from django.utils.translation import get_language

from capicua.laptop.chosen_backups import restore_chosen
from capicua.laptop.phones import PhoneAccess
from capicua.laptop.second_copy import SecondCopy
from capicua.server.dispatcher import Dispatcher
from capicua.server.instances import Instance
from capicua.server.listening import EVERYWHERE
from capicua.server.serving import Server, answer_on
from common.network import serve_lan_at
from common.side_process import end_side_processes

GLANCE_SECONDS = 0.5
GLANCES_BETWEEN_NETWORKS = 4

logger = logging.getLogger(__name__)


class Laptop:
    # Pages find it here. It is None in the server set-up, and in every command but `serve`.
    running: "Laptop | None" = None

    def __init__(self, listener: socket.socket, instance: Instance, second_copy: SecondCopy) -> None:
        self.listener = listener
        self.instance = instance
        self.second_copy = second_copy
        self.server = Server()
        host, self.port = listener.getsockname()
        self.phones = PhoneAccess(self.port, self._listen_on, everywhere=host == EVERYWHERE)
        self.is_kept_awake = False
        # A chosen backup that is restored once the server has stopped, and the language of whoever chose it.
        self.to_restore: tuple[str, str] | None = None
        self._stopped = threading.Event()
        serve_lan_at(self.phones.addresses)
        self.phones.refresh()
        instance.say(self.port, self.hall_address)

    @property
    def hall_address(self) -> str | None:
        return next((f"{address}/p/" for address in self.phones.addresses()), None)

    def run(self) -> None:
        Laptop.running = self
        watcher = threading.Thread(target=self._keep_watch, name="laptop", daemon=True)
        watcher.start()
        try:
            with suppress(KeyboardInterrupt), self.second_copy.kept_current(), Dispatcher():
                answer_on(self.listener, self.server)
        finally:
            Laptop.running = None
            self._stopped.set()
            watcher.join(timeout=5)

    def stop_to_restore(self, name: str) -> None:
        self.to_restore = self.to_restore or (name, get_language() or "en")
        self.server.stop()

    def _listen_on(self, listeners: frozenset[socket.socket]) -> None:
        self.server.more_listeners = listeners

    def _keep_watch(self) -> None:
        said, was_open = self.hall_address, False
        # Windows ties staying awake to the thread that asked for it.
        with ExitStack() as awake:
            for glance in count():
                try:
                    if self.instance.is_asked_to_stop:
                        self.server.stop()
                    if self.phones.is_wanted and glance % GLANCES_BETWEEN_NETWORKS == 0:
                        self.phones.refresh()
                    if was_open != (is_open := bool(self.phones.open)):
                        was_open = is_open
                        awake.close()
                        self.is_kept_awake = is_open and _keep_awake(awake)
                    if said != (address := self.hall_address):
                        said = address
                        self.instance.say(self.port, address)
                except OSError as error:
                    # An adapter can vanish while it is being read.
                    logger.warning("A look at the laptop's networks has failed: %s", error)
                if self._stopped.wait(GLANCE_SECONDS):
                    return


def _keep_awake(until: ExitStack) -> bool:
    from wakepy import keep

    return bool(until.enter_context(keep.running(on_fail="pass")).active)


def restore_and_start_again(name: str, language: str, port: int) -> None:
    """Ends in a new process, since this one's memory is full of what the last database held."""
    from capicua.asgi import handler

    # Nothing that began on the old database may write into the new one.
    handler.close()
    end_side_processes()
    restore_chosen(name, language)
    connections.close_all()
    command = [sys.executable, *sys.orig_argv[1:], "--port", str(port), "--no-browser"]
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    # Windows has no way to replace a process, and whoever started this one is waiting for it.
    sys.exit(subprocess.call(command))
