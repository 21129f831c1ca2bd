"""Work that is done later, or elsewhere.

The database says what is due, never a countdown, so a task that is lost is found again and one that runs twice must
do no harm.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from weakref import WeakSet

import django
from celery import Task, shared_task
from django.db import transaction
from django.dispatch import Signal
from django.utils import translation

import live
from tournaments import outages

Answer = TypeVar("Answer")

# A task that fails is still due, and would otherwise be tried again at once, without end.
PAUSE_AFTER_FAILURE_SECONDS = 5


@dataclass(frozen=True)
class DueWork:
    task: Task
    find: Callable[[], Iterable[int]]
    at_once: int


DUE_WORK: list[DueWork] = []
something_is_due = threading.Event()
# The server set-up passes its `subject`, a topic or NUDGE, on to the other processes.
told = Signal()
NUDGE = "due"
_side_processes: "WeakSet[SideProcess]" = WeakSet()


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


class SideProcess:
    """Runs long calculations where they cannot slow a save: a busy thread holds up every other in its process."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        _side_processes.add(self)

    def run(self, function: Callable[..., Answer], *arguments: Any, **options: Any) -> Answer:
        """Waits for the answer, so call it outside any transaction. All that goes in and out must pickle."""
        if multiprocessing.current_process().daemon:
            # A Celery worker may have no children, and serves nobody who could be kept waiting.
            return function(*arguments, **options)
        with self._lock:
            self._pool = pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_child)
        try:
            answer: Answer = pool.submit(
                _in_language, translation.get_language(), function, arguments, options
            ).result()
        except BrokenProcessPool:
            self._pool = None
            raise
        return answer

    def end(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)


def end_side_processes() -> None:
    """For a process that ends without Python's own cleaning up."""
    for process in list(_side_processes):
        process.end()


def _start_child() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _in_language(language: str | None, function: Callable[..., Any], arguments: Any, options: Any) -> Any:
    with translation.override(language), outages.remembered():
        return function(*arguments, **options)
