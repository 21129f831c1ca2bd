"""Writes files so that a power cut leaves the old one or the new one, and never an empty one under the name."""

import os
from contextlib import suppress
from pathlib import Path


def sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def put_in_place(finished: Path, target: Path) -> None:
    sync(finished)
    finished.replace(target)
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
