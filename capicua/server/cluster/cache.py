"""Django's cache in Redis, and in this process's memory while Redis is away."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from capicua.server.cluster.connection import impatient

WAIT_SECONDS = 0.25
TRY_AGAIN_SECONDS = 2.0

logger = logging.getLogger(__name__)
# Django makes a cache object for each thread, and they all learn from the first that fails.
_outage = threading.Lock()


def _wherever_it_works(method: str) -> Callable[..., Any]:
    def call(self: "SoftCache", *arguments: Any, **options: Any) -> Any:
        if not _outage.locked():
            try:
                return getattr(self.shared, method)(*arguments, **options)
            except RedisError as error:
                if _outage.acquire(blocking=False):
                    logger.warning("Redis fails, so this process keeps its own cache for now: %s", error)
                    threading.Thread(target=_wait_for, args=[self.shared], daemon=True).start()
        return getattr(self.own, method)(*arguments, **options)

    return call


def _wait_for(shared: RedisCache) -> None:
    """Waits for Redis on a thread of its own, so that no request pays for finding out."""
    while True:
        time.sleep(TRY_AGAIN_SECONDS)
        with suppress(RedisError):
            # A write: a Redis that is full still answers reads.
            shared.set("back", 1, 1)
            break
    logger.info("The cache is in Redis again.")
    _outage.release()


class SoftCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.shared = RedisCache(url, params | {"OPTIONS": impatient(WAIT_SECONDS)})
        self.own = LocMemCache("without-redis", params | {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    add = _wherever_it_works("add")
    get = _wherever_it_works("get")
    get_many = _wherever_it_works("get_many")
    set = _wherever_it_works("set")
    touch = _wherever_it_works("touch")
    delete = _wherever_it_works("delete")
    clear = _wherever_it_works("clear")
    _incr = _wherever_it_works("incr")

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        """A missing counter starts again: Redis may have gone, or come back, since the caller added it."""
        try:
            return int(self._incr(key, delta, version))
        except ValueError:
            self.set(key, delta, version=version)
            return delta
