"""Ends what still runs from the installed program, since Windows replaces no file that is in use."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

GRACE_SECONDS = 5


def end_leftovers(program: Path, grace_seconds: float = GRACE_SECONDS) -> None:
    """Is called once the server has stopped. A process that hangs on its way out would block an upgrade for good."""
    leftovers = [each for each in psutil.process_iter() if each.pid != os.getpid() and _runs_from(each, program)]
    _ended, hanging = psutil.wait_procs(leftovers, timeout=grace_seconds)
    for process in hanging:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _runs_from(process: psutil.Process, program: Path) -> bool:
    with suppress(psutil.Error, OSError, IndexError):
        return Path(process.cmdline()[0]).parent == program
    return False
