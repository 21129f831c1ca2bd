"""Tells a process that hangs from one that is busy. The process leaves signs of life, and the supervisor reads them."""

import ctypes
import mmap
import threading
import time
from contextlib import suppress
from itertools import count
from typing import Any

import psutil

LOOK_EVERY_SECONDS = 1.0
# The limits are counted in looks, so that the time for which the whole machine stood still is held against nobody.
SILENT_AND_IDLE = 15
SILENT = 120
# Only long work takes longer, and the time in which a side process works is not counted.
ONE_REQUEST = 300
# A process that used less of a core than this since the last look was doing nothing.
IDLE_SHARE = 0.02


class Signs(ctypes.Structure):
    _fields_ = (("beats", ctypes.c_uint64), ("oldest_request", ctypes.c_uint64))


class Pulse:
    """Is made before the fork, in memory that both processes share."""

    def __init__(self) -> None:
        self.signs = Signs.from_buffer(mmap.mmap(-1, ctypes.sizeof(Signs)))
        self._numbers = count(1)
        self._requests: dict[int, int] = {}

    def beat(self) -> None:
        self.signs.beats += 1
        self.signs.oldest_request = min(self._requests.copy().values(), default=0)

    def request_started(self, **signal: Any) -> None:
        self._requests[threading.get_ident()] = next(self._numbers)

    def request_finished(self, **signal: Any) -> None:
        self._requests.pop(threading.get_ident(), None)


class Watch:
    def __init__(self, pulse: Pulse, pid: int) -> None:
        self.signs, self.process = pulse.signs, psutil.Process(pid)
        self.looked_at = time.monotonic()
        self.beats = self.oldest_request = 0
        self.silent = self.silent_and_idle = self.on_one_request = 0
        self.own_seconds = self.side_seconds = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self.looked_at >= LOOK_EVERY_SECONDS

    def look(self) -> str | None:
        """Returns how the process hangs, if it does."""
        self.looked_at = time.monotonic()
        beats, oldest = self.signs.beats, self.signs.oldest_request
        is_silent, is_held = beats == self.beats, 0 < oldest == self.oldest_request
        self.beats, self.oldest_request = beats, oldest
        self.silent = self.silent + 1 if is_silent else 0
        # Before its first beat it may be waiting for another process to collect the static files.
        self.silent_and_idle = self.silent_and_idle + 1 if is_silent and beats and not self._works() else 0
        self.on_one_request = self.on_one_request + (not self._side_processes_work()) if is_held else 0
        if self.silent >= SILENT or self.silent_and_idle >= SILENT_AND_IDLE:
            return "silent"
        return "request" if self.on_one_request >= ONE_REQUEST else None

    def _works(self) -> bool:
        before, self.own_seconds = self.own_seconds, _cpu_seconds(self.process)
        return self.own_seconds - before > IDLE_SHARE * LOOK_EVERY_SECONDS

    def _side_processes_work(self) -> bool:
        before = self.side_seconds
        with suppress(psutil.Error):
            self.side_seconds = sum(map(_cpu_seconds, self.process.children()))
        return self.side_seconds > before


def _cpu_seconds(process: psutil.Process) -> float:
    try:
        times = process.cpu_times()
    except psutil.Error:
        return 0.0
    return float(times.user + times.system)
