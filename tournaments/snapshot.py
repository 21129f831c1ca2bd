"""Reads a tournament at one moment while the hall goes on writing."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import connection, transaction

from tournaments.models import Tournament

Value = TypeVar("Value")

_remembered: ContextVar[dict[Hashable, Any] | None] = ContextVar("remembered", default=None)


@contextmanager
def snapshot_of(tournament_id: int) -> Iterator[Tournament]:
    """Yields the tournament for reading only, and takes no lock."""
    with _snapshot():
        yield Tournament.objects.get(pk=tournament_id)


@contextmanager
def remembering_snapshot() -> Iterator[None]:
    """Lets many pages or tables share what `once` works out, since nothing changes within a snapshot."""
    before = _remembered.set({})
    try:
        with _snapshot():
            yield
    finally:
        _remembered.reset(before)


def once(key: Hashable, work_out: Callable[[], Value]) -> Value:
    """Outside a `remembering_snapshot`, the value is worked out each time."""
    remembered = _remembered.get()
    if remembered is None:
        return work_out()
    if key not in remembered:
        remembered[key] = work_out()
    value: Value = remembered[key]
    return value


@contextmanager
def _snapshot() -> Iterator[None]:
    outermost = not connection.in_atomic_block
    database: Any = connection
    database.ensure_connection()
    usual = getattr(database, "transaction_mode", None)
    # On SQLite every other transaction begins by taking the write lock.
    database.transaction_mode = None
    try:
        with transaction.atomic():
            if outermost and connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    finally:
        database.transaction_mode = usual
