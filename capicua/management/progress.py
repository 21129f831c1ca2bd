"""A progress bar on standard error."""

import time
from typing import TextIO

from files.sheets.importing import Stage

WIDTH = 30
# Work that is over sooner needs no bar.
QUIET_SECONDS = 1.0


class ProgressBar:
    """Redrawn in place on a terminal. Into a file or a pipe it writes a line for each fifth of the way."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.began = time.monotonic()
        self.shown: tuple[Stage, int] | None = None
        self.in_place = stream.isatty()

    def __call__(self, stage: Stage, done: int, total: int) -> None:
        percent = 100 * done // max(total, 1)
        step = stage, percent if self.in_place else percent // 20
        if step == self.shown or time.monotonic() - self.began < QUIET_SECONDS:
            return
        self.shown = step
        line = f"[{'#' * (WIDTH * percent // 100):<{WIDTH}}] {percent:3}% {stage.label!s:<30}"
        self.stream.write(f"\r{line}" if self.in_place else f"{line.rstrip()}\n")
        self.stream.flush()

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *error: object) -> None:
        if self.in_place and self.shown:
            self.stream.write("\n")
