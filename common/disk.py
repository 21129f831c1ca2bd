"""Writes files so that a power cut leaves the old one or the new one, and never an empty one under the name."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

# On Windows a virus scanner opens each new file, and until it lets go the file can be neither renamed nor removed.
PAUSES_FOR_A_HELD_FILE = (0.05, 0.1, 0.2, 0.4, 0.8, 1.5)


def patiently(step: Callable[[], object]) -> None:
    """Tries again for three seconds while another program holds the file."""
    for pause in PAUSES_FOR_A_HELD_FILE:
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()


def sync(path: Path) -> None:
    def flush() -> None:
        with path.open("r+b") as file:
            os.fsync(file.fileno())

    patiently(flush)


def put_in_place(finished: Path, target: Path) -> None:
    sync(finished)
    patiently(lambda: finished.replace(target))
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_whole(target: Path, text: str) -> None:
    """Only its owner can read the file. Writers of one file must take turns."""
    unfinished = target.with_name(f"{target.name}.partial")
    unfinished.touch(mode=0o600)
    unfinished.write_text(text, encoding="utf-8")
    put_in_place(unfinished, target)
