"""What a Celery worker does besides the tasks themselves."""

import logging
import time
from contextlib import suppress
from typing import Any

from celery import Task, bootsteps
from django.db import close_old_connections
from redis import RedisError

from capicua.server.cluster import claims, news, presence
from common.background import NUDGE

logger = logging.getLogger("capicua.tasks")


class ClaimedTask(Task):
    def __call__(self, due_id: int) -> None:
        if self.request.is_eager or self.request.called_directly:
            self.run(due_id)
            return
        started = time.monotonic()
        # As around a request: a connection that has broken is replaced.
        close_old_connections()
        try:
            with claims.held(self.name, due_id):
                self.run(due_id)
        finally:
            # A place has come free.
            news.tell(NUDGE)
        milliseconds = round(1000 * (time.monotonic() - started))
        logger.info("task", extra={"task": self.name.rpartition(".")[2], "id": due_id, "ms": milliseconds})


class Presence(bootsteps.StartStopStep):
    """Runs on the loop that takes messages, and only while that is connected."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def start(self, consumer: Any) -> None:
        self.timer = consumer.timer.call_repeatedly(presence.EVERY_SECONDS, self._report)
        self._report()

    def stop(self, consumer: Any) -> None:
        if self.timer:
            self.timer.cancel()

    shutdown = stop

    def _report(self) -> None:
        with suppress(RedisError):
            presence.report("worker")
