"""Keeps processes running: starts them, replaces one that ends or hangs, and takes them all along when it ends."""

import faulthandler
import logging
import math
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import NoReturn

from django.db import connections

from capicua.server import logs
from capicua.server.cluster.pulse import Pulse, Watch
from common.side_process import end_side_processes

GLANCE_SECONDS = 0.05
# A part that fails as it starts must not keep the machine busy.
SECONDS_BETWEEN_STARTS = 2.0
GRACE_SECONDS = 10.0
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
SHOW_THREADS = signal.SIGUSR2

logger = logging.getLogger(__name__)


@dataclass
class Part:
    kind: str
    run: Callable[[], None]
    # It stays open here, so that callers wait for a part that is starting again and are not refused.
    listener: socket.socket | None = None
    # A part that has one is replaced when it hangs.
    pulse: Pulse | None = None
    watch: Watch | None = None
    pid: int | None = None
    started_at: float = -math.inf


class Supervisor:
    """Parts are forked: they start at once, share memory, and run this code even if an upgrade has replaced it."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts
        self.stopping = False
        # Nothing is ever written. The parts' end reads as closed once this process is gone, however it went.
        self.lifeline, self.own_end = os.pipe()

    def run(self) -> None:
        connections.close_all()
        for number in STOP_SIGNALS:
            signal.signal(number, self._ask_to_stop)
        try:
            while not self.stopping:
                for part in self.parts:
                    if part.pid is None and time.monotonic() - part.started_at > SECONDS_BETWEEN_STARTS:
                        self._start(part)
                time.sleep(GLANCE_SECONDS)
                self._note_ends()
                self._end_those_that_hang()
        finally:
            self._stop_all()

    def _ask_to_stop(self, number: int, frame: FrameType | None) -> None:
        self.stopping = True

    def _start(self, part: Part) -> None:
        part.started_at = time.monotonic()
        if part.pulse:
            part.pulse.signs.beats = part.pulse.signs.oldest_request = 0
        # Until the part has dropped this process's handlers, a signal to it would be lost.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            if (pid := os.fork()) == 0:
                self._become(part)
        except OSError as error:
            logger.error("A part could not be started: %s", error, extra={"kind": part.kind})
        else:
            part.pid = pid
            part.watch = Watch(part.pulse, pid) if part.pulse else None
            logger.info("started", extra={"kind": part.kind, "child": pid})
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def _become(self, part: Part) -> NoReturn:
        status = 1
        try:
            logs.name_this_process(part.kind)
            for number in STOP_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            faulthandler.register(SHOW_THREADS)
            os.close(self.own_end)
            for other in self.parts:
                if other.listener and other is not part:
                    other.listener.close()
            threading.Thread(target=self._end_with_supervisor, name="lifeline", daemon=True).start()
            part.run()
            status = 0
        except (SystemExit, KeyboardInterrupt):
            status = 0
        except BaseException:
            logger.exception("A part has failed.")
        finally:
            try:
                end_side_processes()
            finally:
                # Returning would run the rest of the supervisor's own code.
                os._exit(status)

    def _end_with_supervisor(self) -> None:
        os.read(self.lifeline, 1)
        os._exit(1)

    def _note_ends(self) -> None:
        for part in self.parts:
            ended, status = os.waitpid(part.pid, os.WNOHANG) if part.pid else (0, 0)
            if ended:
                part.pid = None
                facts = {"kind": part.kind, "child": ended, "status": os.waitstatus_to_exitcode(status)}
                logger.log(logging.INFO if self.stopping else logging.ERROR, "ended", extra=facts)

    def _end_those_that_hang(self) -> None:
        for part in self.parts:
            if part.pid and part.watch and part.watch.is_due and (how := part.watch.look()):
                part.watch = None
                logger.error("hangs", extra={"kind": part.kind, "child": part.pid, "how": how})
                # It first prints where each of its threads is, which is all that will show why.
                os.kill(part.pid, SHOW_THREADS)
                time.sleep(GLANCE_SECONDS)
                os.kill(part.pid, signal.SIGKILL)

    def _stop_all(self) -> None:
        self.stopping = True
        for part in self.parts:
            if part.listener:
                part.listener.close()
        for number in (signal.SIGTERM, signal.SIGKILL):
            for part in self.parts:
                if part.pid:
                    os.kill(part.pid, number)
            deadline = time.monotonic() + GRACE_SECONDS
            while any(part.pid for part in self.parts) and time.monotonic() < deadline:
                time.sleep(GLANCE_SECONDS)
                self._note_ends()
