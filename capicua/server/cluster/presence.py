"""Which workers and beats are alive. Each says so again and again, and is forgotten soon after it stops."""

import os
import socket
from typing import Literal

from capicua.server.cluster.connection import shared_redis

Kind = Literal["worker", "beat"]

EVERY_SECONDS = 1.0
FORGOTTEN_AFTER_SECONDS = 5


def report(kind: Kind) -> None:
    now = _now()
    with shared_redis().pipeline() as steps:
        steps.zadd(_key(kind), {f"{socket.gethostname()}:{os.getpid()}": now})
        steps.zremrangebyscore(_key(kind), "-inf", now - FORGOTTEN_AFTER_SECONDS)
        steps.execute()


def count(kind: Kind) -> int:
    return int(shared_redis().zcount(_key(kind), _now() - FORGOTTEN_AFTER_SECONDS, "+inf"))


def _now() -> float:
    """Redis's clock, which is the same for every machine."""
    seconds, microseconds = shared_redis().time()
    return float(seconds + microseconds / 1e6)


def _key(kind: Kind) -> str:
    return f"capicua:alive:{kind}"
