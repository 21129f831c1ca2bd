"""Runs the tasks that are due inside `serve`, so that a laptop needs no broker and no worker."""

import logging
import threading
import time
from typing import Self

from django.db import Error as DatabaseFailure
from django.db import connection
from django.utils.module_loading import autodiscover_modules

import capicua.celery  # noqa: F401
from common.background import DUE_WORK, PAUSE_AFTER_FAILURE_SECONDS, DueWork, something_is_due

LOOK_EVERY_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.thread = threading.Thread(target=self._keep_looking, name="dispatcher", daemon=True)
        self.running: dict[tuple[str, int], threading.Thread] = {}
        self.failed_at: dict[tuple[str, int], float] = {}

    def __enter__(self) -> Self:
        autodiscover_modules("tasks")
        self.thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stopping.set()
        something_is_due.set()
        self.thread.join()
        for thread in list(self.running.values()):
            thread.join(timeout=1)

    def _keep_looking(self) -> None:
        while not self.stopping.is_set():
            something_is_due.clear()
            try:
                for work in DUE_WORK:
                    self._start(work)
            except DatabaseFailure:
                logger.exception("The database could not be asked what is due.")
                connection.close()
                self.stopping.wait(PAUSE_AFTER_FAILURE_SECONDS)
            something_is_due.wait(LOOK_EVERY_SECONDS)
        connection.close()

    def _start(self, work: DueWork) -> None:
        name, now = work.task.name, time.monotonic()
        free = work.at_once - sum(running == name for running, _id in list(self.running))
        for due_id in work.find() if free > 0 else ():
            job = name, due_id
            resting = job in self.failed_at and now - self.failed_at[job] < PAUSE_AFTER_FAILURE_SECONDS
            if free > 0 and job not in self.running and not resting:
                free -= 1
                self.running[job] = thread = threading.Thread(target=self._run, args=[work, due_id], daemon=True)
                thread.start()

    def _run(self, work: DueWork, due_id: int) -> None:
        job = work.task.name, due_id
        try:
            # Celery logs a failure itself.
            if work.task.apply([due_id]).failed():
                self.failed_at[job] = time.monotonic()
            else:
                self.failed_at.pop(job, None)
        finally:
            connection.close()
            del self.running[job]
            something_is_due.set()
