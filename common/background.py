"""Work that is done later, or elsewhere.

The database says what is due, never a countdown, so a task that is lost is found again and one that runs twice must
do no harm.
"""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from celery import Task, shared_task
from django.db import transaction
from django.dispatch import Signal

import live

# A task that fails is still due, and would otherwise be tried again at once, without end.
PAUSE_AFTER_FAILURE_SECONDS = 5


@dataclass(frozen=True)
class DueWork:
    task: Task
    find: Callable[[], Iterable[int]]
    at_once: int


DUE_WORK: list[DueWork] = []
something_is_due = threading.Event()
# Only a server has a receiver, in a package above. It passes the `subject`, a topic or NUDGE, to the other processes.
told = Signal()
NUDGE = "due"


def runs_when_due(find: Callable[[], Iterable[int]], *, at_once: int = 1) -> Callable[[Callable[[int], None]], Task]:
    """Makes a Celery task of a function in an app's `tasks`. It is called with each id that `find` gives."""

    def register(function: Callable[[int], None]) -> Task:
        task = shared_task(ignore_result=True)(function)
        DUE_WORK.append(DueWork(task, find, at_once))
        return task

    return register


def nudge() -> None:
    """Has due work looked for as soon as this transaction is stored, and not at the next regular look."""
    transaction.on_commit(something_is_due.set)
    transaction.on_commit(partial(told.send, None, subject=NUDGE))


def wake_everywhere(topic: str) -> None:
    """For viewers who should not wait for the next poll, whichever process holds them. It acts on commit."""
    transaction.on_commit(partial(live.wake, topic))
    transaction.on_commit(partial(told.send, None, subject=topic))
