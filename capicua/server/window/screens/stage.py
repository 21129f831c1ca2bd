"""Shows one screen at a time, and brings the answers of the controller's jobs back to Tk's thread."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from capicua.server.window.screens import look

POLL_MILLISECONDS = 100


class Stage:
    def __init__(self, body: tk.Frame, go_home: Callable[..., None]) -> None:
        """`go_home` shows the server's state again, with a `notice` or a `refusal` above it."""
        self.go_home = go_home
        self._body = body
        self._screen = look.panel(body)

    def screen(self, heading: str, colour: str = look.INK) -> tk.Frame:
        self._screen.destroy()
        self._screen = look.panel(self._body)
        look.text(self._screen, heading, look.HEADING, colour)
        return self._screen

    def when_done(
        self, job: Future, then: Callable[[Any], object], refused: Callable[[str], object] | None = None
    ) -> None:
        if not job.done():
            self._body.after(POLL_MILLISECONDS, self.when_done, job, then, refused)
        elif (refusal := job.exception()) is None:
            then(job.result())
        elif refused:
            refused(str(refusal))
        else:
            self.go_home(refusal=str(refusal))
