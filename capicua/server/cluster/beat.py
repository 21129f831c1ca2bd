"""Celery beat's scheduler. It has no timetable: it asks the database what is due, and queues that."""

import logging
import time
from collections import defaultdict
from contextlib import ExitStack
from typing import Any

from celery.beat import Scheduler
from django.db import Error as DatabaseFailure
from django.db import connection
from kombu.exceptions import OperationalError as BrokerFailure
from redis import RedisError

from capicua.celery import QUEUE
from capicua.server.cluster import claims, news, presence
from capicua.server.cluster.connection import shared_redis
from capicua.server.cluster.pulse import Pulse
from capicua.server.dispatcher import LOOK_EVERY_SECONDS, Dispatcher
from common.background import DUE_WORK, NUDGE, DueWork, something_is_due

TRY_AGAIN_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Queuer:
    """Keeps at most `at_once` jobs of a kind queued or running for each worker: with no worker, none."""

    def __init__(self) -> None:
        self.busy: dict[str, list[int]] = defaultdict(list)

    def look(self, workers: int) -> None:
        # Claims run out while their jobs wait for a worker that is stuck, and the same jobs would pile up.
        if shared_redis().llen(QUEUE) >= workers * sum(work.at_once for work in DUE_WORK):
            return
        for work in DUE_WORK:
            self._queue(work, work.at_once * workers)

    def _queue(self, work: DueWork, places: int) -> None:
        name = work.task.name
        busy = self.busy[name] = claims.still_busy(name, self.busy[name])
        for due_id in work.find() if len(busy) < places else ():
            if len(busy) < places and claims.take(name, due_id):
                busy.append(due_id)
                work.task.apply_async([due_id])


class DueScheduler(Scheduler):
    # Celery makes the scheduler itself, so `serve` leaves this on the class.
    pulse: Pulse | None = None

    def __init__(self, *arguments: Any, lazy: bool = False, **options: Any) -> None:
        super().__init__(*arguments, lazy=lazy, **options)
        self.queuer = Queuer()
        self.stand_in: ExitStack | None = None
        self.database_failed = False
        # Celery also makes a lazy one, only to describe it.
        if not lazy:
            news.listen(_hear)

    def tick(self, *arguments: Any, **options: Any) -> float:
        """Does its own waiting, which a nudge can cut short."""
        if self.pulse:
            self.pulse.beat()
        something_is_due.clear()
        try:
            presence.report("beat")
            workers = presence.count("worker")
            self.queuer.look(workers)
        except (RedisError, BrokerFailure) as error:
            self._stand_in_for_workers(error)
            time.sleep(TRY_AGAIN_SECONDS)
        except DatabaseFailure as error:
            if not self.database_failed:
                logger.warning("The database could not be asked what is due: %s", error)
            self.database_failed = True
            connection.close()
            time.sleep(TRY_AGAIN_SECONDS)
        else:
            self.database_failed = False
            # After a long outage a worker waits up to half a minute between its tries.
            if workers:
                self._leave_it_to_workers()
            something_is_due.wait(LOOK_EVERY_SECONDS)
        return 0

    def _stand_in_for_workers(self, error: Exception) -> None:
        if self.stand_in is None:
            logger.warning("Redis fails, so beat runs the tasks itself for now: %s", error)
            self.stand_in = ExitStack()
            self.stand_in.enter_context(Dispatcher())

    def _leave_it_to_workers(self) -> None:
        if self.stand_in is not None:
            self.stand_in.close()
            self.stand_in = None
            logger.info("Tasks go to the workers again.")


def _hear(subject: str) -> None:
    if subject == NUDGE:
        something_is_due.set()
