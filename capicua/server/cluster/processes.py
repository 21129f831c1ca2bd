"""The three kinds of process, as `serve` starts them."""

import gc
import os
import socket
from functools import partial

from django.conf import settings
from django.core import signals
from django.urls import get_resolver

from capicua.celery import app
from capicua.dumps import RegularDumps
from capicua.server import logs
from capicua.server.cluster.beat import DueScheduler
from capicua.server.cluster.pulse import Pulse
from capicua.server.cluster.supervisor import Part, Supervisor
from capicua.server.instances import in_use_by_a_server
from capicua.server.listening import open_listener
from capicua.server.serving import Server, answer_on

# Bots must not slow a save on the same machine.
WORKER_NICENESS = 5


class WatchedServer(Server):
    def __init__(self, pulse: Pulse) -> None:
        super().__init__()
        self.pulse = pulse
        signals.request_started.connect(pulse.request_started)
        signals.request_finished.connect(pulse.request_finished)

    async def on_tick(self, counter: int) -> bool:
        self.pulse.beat()
        return await super().on_tick(counter)


def web_parts(host: str, port: int, count: int) -> list[Part]:
    """Each gets a socket of its own on the same port, among which Linux shares the callers evenly.

    On one socket for all, whichever process woke first would take a whole hall.
    """
    each = [(open_listener(host, port, shared=True), Pulse()) for _process in range(count)]
    return [Part("web", partial(_answer, listener, pulse), listener, pulse) for listener, pulse in each]


def background_parts(only: str | None) -> list[Part]:
    pulse = Pulse()
    parts = Part("worker", _work), Part("beat", partial(_beat, pulse), pulse=pulse)
    return [part for part in parts if only in (None, part.kind)]


def supervise(parts: list[Part]) -> None:
    logs.name_this_process("supervisor")
    # What is loaded before the fork is loaded once.
    get_resolver().reverse_dict  # noqa: B018
    app.loader.import_default_modules()
    gc.freeze()
    with in_use_by_a_server(settings.HOME):
        Supervisor(parts).run()


def _answer(listener: socket.socket, pulse: Pulse) -> None:
    answer_on(listener, WatchedServer(pulse))


def _work() -> None:
    os.nice(WORKER_NICENESS)
    alone = {"without_mingle": True, "without_gossip": True, "without_heartbeat": True}
    app.Worker(hostname=f"{os.getpid()}@{socket.gethostname()}", quiet=True, **alone).start()


def _beat(pulse: Pulse) -> None:
    DueScheduler.pulse = pulse
    RegularDumps().start()
    app.Beat(quiet=True).run()
