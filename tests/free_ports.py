"""Ports for a test to use later. One that the system has chosen could be given to another test in the meantime."""

import os
import socket
from contextlib import suppress
from itertools import cycle

# All blocks lie below 32768, where the system's own choices begin.
FIRST, BLOCK, BLOCKS, STEP = 20_000, 500, 24, 20

_start = FIRST + BLOCK * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")) % BLOCKS)
_candidates = cycle(range(_start, _start + BLOCK, STEP))


def free_port():
    """No other test is given the `STEP` ports that begin with it."""
    for _try in range(BLOCK // STEP):
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_candidates))) as trial:
            return trial.getsockname()[1]
    raise AssertionError("Every port of this worker is taken.")
