"""The three kinds of process, as `serve` starts them."""

import gc
import os
import socket
from functools import partial

from django.conf import settings
from django.urls import get_resolver

from capicua.celery import app
from capicua.server import logs
from capicua.server.cluster.supervisor import Part, Supervisor
from capicua.server.instances import in_use_by_a_server
from capicua.server.listening import open_listener
from capicua.server.serving import answer_on

# Bots must not slow a save on the same machine.
WORKER_NICENESS = 5


def web_parts(host: str, port: int, count: int) -> list[Part]:
    """Each gets a socket of its own on the same port, among which Linux shares the callers evenly.

    On one socket for all, whichever process woke first would take a whole hall.
    """
    listeners = [open_listener(host, port, shared=True) for _process in range(count)]
    return [Part("web", partial(answer_on, own), own) for own in listeners]


def background_parts(only: str | None) -> list[Part]:
    return [part for part in (Part("worker", _work), Part("beat", _beat)) if only in (None, part.kind)]


def supervise(parts: list[Part]) -> None:
    logs.name_this_process("supervisor")
    # What is loaded before the fork is loaded once.
    get_resolver().reverse_dict  # noqa: B018
    app.loader.import_default_modules()
    gc.freeze()
    with in_use_by_a_server(settings.HOME):
        Supervisor(parts).run()


def _work() -> None:
    os.nice(WORKER_NICENESS)
    alone = {"without_mingle": True, "without_gossip": True, "without_heartbeat": True}
    app.Worker(hostname=f"{os.getpid()}@{socket.gethostname()}", quiet=True, **alone).start()


def _beat() -> None:
    app.Beat(quiet=True).run()
