"""A job that is queued or running has a claim in Redis, so that beat does not queue it again.

A claim runs out unless its worker renews it. Losing one can only make a job run twice, which does no harm.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import RedisError

from capicua.server.cluster.connection import shared_redis
from common.background import PAUSE_AFTER_FAILURE_SECONDS

LASTS_SECONDS = 5
RENEW_EVERY_SECONDS = 1.0
BUSY, RESTING = "busy", "resting"


def take(task: str, due_id: int) -> bool:
    return bool(shared_redis().set(_key(task, due_id), BUSY, ex=LASTS_SECONDS, nx=True))


def still_busy(task: str, due_ids: list[int]) -> list[int]:
    states = shared_redis().mget([_key(task, due_id) for due_id in due_ids]) if due_ids else []
    return [due_id for due_id, state in zip(due_ids, states, strict=True) if state == BUSY]


@contextmanager
def held(task: str, due_id: int) -> Iterator[None]:
    """After a failure the claim stays for a while, without taking a place from other jobs."""
    key, ended = _key(task, due_id), threading.Event()
    # It may have run out in the queue.
    with suppress(RedisError):
        shared_redis().set(key, BUSY, ex=LASTS_SECONDS)
    threading.Thread(target=_renew, args=[key, ended], daemon=True).start()
    try:
        yield
    except BaseException:
        with suppress(RedisError):
            shared_redis().set(key, RESTING, ex=PAUSE_AFTER_FAILURE_SECONDS)
        raise
    else:
        with suppress(RedisError):
            shared_redis().delete(key)
    finally:
        ended.set()


def _renew(key: str, ended: threading.Event) -> None:
    while not ended.wait(RENEW_EVERY_SECONDS):
        with suppress(RedisError):
            shared_redis().expire(key, LASTS_SECONDS)


def _key(task: str, due_id: int) -> str:
    return f"capicua:claim:{task}:{due_id}"
