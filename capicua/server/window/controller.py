"""All that the window does, apart from drawing it. One thread does the jobs in turn, so the window never waits."""

import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from capicua.server.window import errands
from capicua.server.window.control import Phase, ServerControl, Status
from capicua.server.window.failures import sentence_for
from capicua.server.window.words import gettext as _
from common.refusals import Refusal

LOOK_EVERY_SECONDS = 0.5

Answer = TypeVar("Answer")


class Controller:
    """Each job gives a future, which fails only with a `Refusal`. `status` may be read from any thread."""

    def __init__(self, server: ServerControl, browse: Callable[[str], bool] = webbrowser.open) -> None:
        self.home = server.home
        self.status = Status(Phase.STARTING)
        self._server, self._browse = server, browse
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future]] = SimpleQueue()
        self._failure_to_start = ""
        self._is_closed = False
        threading.Thread(target=self._work, daemon=True).start()

    def do(self, job: Callable[[], Answer]) -> Future[Answer]:
        future: Future[Answer] = Future()
        self._jobs.put((job, future))
        return future

    def start(self) -> Future[None]:
        return self.do(self._start)

    def stop(self) -> Future[None]:
        return self.do(self._stop)

    def close(self) -> Future[None]:
        def stop_for_good() -> None:
            self._is_closed = True
            self._stop()

        return self.do(stop_for_good)

    def restore(self, backup: Path) -> Future[None]:
        def between_a_stop_and_a_start() -> None:
            self._stop()
            try:
                errands.put_back(backup)
            finally:
                self._start()

        return self.do(between_a_stop_and_a_start)

    def open_desk(self, port: int) -> Future[None]:
        return self.do(lambda: self._open(errands.desk_address(port)))

    def open_phones_page(self, port: int) -> Future[None]:
        def after_setting_up() -> None:
            # Until there is an account, nobody could sign in to that page.
            home_page, first_page = f"http://127.0.0.1:{port}/", errands.desk_address(port)
            self._open(f"{home_page}laptop/" if first_page == home_page else first_page)

        return self.do(after_setting_up)

    def _open(self, address: str) -> None:
        if not self._browse(address):
            message = _("No browser opened. Open one, and type this address: %(address)s")
            raise Refusal(message % {"address": address}, code="no_browser")

    def _start(self) -> None:
        self.status, self._failure_to_start = Status(Phase.STARTING), ""
        try:
            self._server.start()
        except Exception as error:
            self._failure_to_start = sentence_for(error, self.home)

    def _stop(self) -> None:
        self.status, self._failure_to_start = Status(Phase.STOPPING), ""
        self._server.stop()

    def _work(self) -> None:
        while not self._is_closed:
            with suppress(Empty):
                self._finish(*self._jobs.get(timeout=LOOK_EVERY_SECONDS))
            self._look()

    def _finish(self, job: Callable[[], Any], future: Future) -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error if isinstance(error, Refusal) else Refusal(sentence_for(error, self.home)))

    def _look(self) -> None:
        try:
            status = self._server.status()
        except Exception as error:
            # A fault that lasts is logged once, and not twice a second.
            if self.status.phase is not Phase.FAILED:
                self.status = Status(Phase.FAILED, failure=sentence_for(error, self.home))
            return
        never_started = status.phase is Phase.STOPPED and self._failure_to_start
        self.status = Status(Phase.FAILED, failure=self._failure_to_start) if never_started else status
