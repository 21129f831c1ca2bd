"""Redis, for those who would rather do without it than wait."""

from functools import cache
from typing import Any

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry


def impatient(seconds: float) -> dict[str, Any]:
    return {"socket_timeout": seconds, "socket_connect_timeout": seconds, "retry": Retry(NoBackoff(), 0)}


@cache
def shared_redis() -> Any:
    """Safe in any thread, and after a fork. A connection that has broken is replaced at its next use."""
    return Redis.from_url(settings.REDIS_URL, decode_responses=True, **impatient(1))
