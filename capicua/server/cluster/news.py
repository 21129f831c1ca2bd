"""Tells the other processes at once what they would find at their next look at the database.

So a message may be lost, and it is sent from a thread for which no request waits.
"""

import os
import queue
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis import RedisError

from capicua.server.cluster.connection import shared_redis

CHANNEL = "capicua:news"
MOST_WAITING = 1000
TRY_AGAIN_SECONDS = 1.0
QUIET_SECONDS = 5.0


class Outbox:
    def __init__(self) -> None:
        self.start_afresh()

    def start_afresh(self) -> None:
        self.sender = secrets.token_hex(8)
        self.waiting: queue.Queue[str] = queue.Queue(MOST_WAITING)
        self.started = threading.Lock()

    def put(self, subject: str) -> None:
        if self.started.acquire(blocking=False):
            threading.Thread(target=self._keep_sending, name="news-out", daemon=True).start()
        with suppress(queue.Full):
            self.waiting.put_nowait(subject)

    def _keep_sending(self) -> None:
        while True:
            subjects = {self.waiting.get()}
            while not self.waiting.empty():
                subjects.add(self.waiting.get())
            try:
                shared_redis().publish(CHANNEL, " ".join([self.sender, *subjects]))
            except RedisError:
                time.sleep(TRY_AGAIN_SECONDS)


_outbox = Outbox()
# A fork copies no thread. Windows has no fork, but can run commands against a server's database.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_outbox.start_afresh)


def tell(subject: str, **signal: Any) -> None:
    _outbox.put(subject)


def listen(hear: Callable[[str], None]) -> None:
    """From now on `hear` is called, on another thread, with each subject that another process tells."""
    threading.Thread(target=_keep_listening, args=[hear], name="news-in", daemon=True).start()


def _keep_listening(hear: Callable[[str], None]) -> None:
    while True:
        with suppress(RedisError), shared_redis().pubsub() as subscription:
            subscription.subscribe(CHANNEL)
            # A connection that died in silence is noticed only by a question that gets no answer.
            while message := subscription.get_message(timeout=QUIET_SECONDS) or _answer_to_ping(subscription):
                sender, *subjects = message["data"].split(" ") if message["type"] == "message" else [""]
                for subject in subjects if sender != _outbox.sender else ():
                    hear(subject)
        time.sleep(TRY_AGAIN_SECONDS)


def _answer_to_ping(subscription: Any) -> Any:
    subscription.ping()
    return subscription.get_message(timeout=QUIET_SECONDS)
