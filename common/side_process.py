"""Runs long calculations in a process of their own."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar
from weakref import WeakSet

import django
from django.utils import translation

from common import outages

Answer = TypeVar("Answer")
_side_processes: "WeakSet[SideProcess]" = WeakSet()
_is_child = threading.Event()


class SideProcess:
    """Runs long calculations where they cannot slow a save: a busy thread holds up every other in its process."""

    def __init__(self, processes: int = 1) -> None:
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        _side_processes.add(self)

    def run(self, function: Callable[..., Answer], *arguments: Any, **options: Any) -> Answer:
        """Waits for the answer, so call it outside any transaction. All that goes in and out must pickle."""
        if _is_child.is_set() or multiprocessing.current_process().daemon:
            # Neither a side process nor a Celery worker serves anybody who could be kept waiting.
            return function(*arguments, **options)
        with self._lock:
            spawn = multiprocessing.get_context("spawn")
            self._pool = pool = self._pool or ProcessPoolExecutor(self._processes, spawn, _start_child)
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
    """Ends them all, for a process that exits without Python's own cleaning up."""
    for process in list(_side_processes):
        process.end()


def _start_child() -> None:
    _is_child.set()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    # Long work makes many objects that last, and the collector would go through them again and again.
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _in_language(language: str | None, function: Callable[..., Any], arguments: Any, options: Any) -> Any:
    with translation.override(language), outages.remembered():
        return function(*arguments, **options)
