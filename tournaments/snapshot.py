"""Reads a tournament at one moment while the hall goes on writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

from tournaments.models import Tournament


@contextmanager
def snapshot_of(tournament_id: int) -> Iterator[Tournament]:
    """Yields the tournament for reading only, and takes no lock."""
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
            yield Tournament.objects.get(pk=tournament_id)
    finally:
        database.transaction_mode = usual
