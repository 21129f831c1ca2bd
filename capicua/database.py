"""Brings the database up to date before a command uses it."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.utils.translation import gettext as _

from capicua.dumps import dump_before_migration
from capicua.lost_database import refuse_if_lost
from capicua.server.instances import upkeep_lock
from desk.backups import back_up_before_migration, can_back_up

MIGRATION_LOCK = int.from_bytes(b"capicua")


class WholeMigrations(MigrationExecutor):
    """Django commits most migrations before it records them. A kill between the two would stop every later start."""

    def apply_migration(self, state: ProjectState, migration: Migration, *flags: Any, **options: Any) -> ProjectState:
        # SQLite changes a table only with its foreign keys off, and cannot switch them off inside a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic() if migration.atomic else nullcontext():
            return super().apply_migration(state, migration, *flags, **options)


@contextmanager
def _alone_among_machines() -> Iterator[None]:
    """Machines that share a PostgreSQL do not share a data folder. The lock ends with its session, at the latest."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        # Asked again and again, because a migration may take longer than any wait for a lock is allowed to.
        while not cursor.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK]).fetchone()[0]:
            time.sleep(0.2)
    try:
        yield
    finally:
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def migrate_if_needed(*, afresh: bool = False) -> None:
    """Refuses a database that is lost, unless it is to begin `afresh`."""
    # A script may start the server and a command together, on an empty folder.
    with upkeep_lock(settings.HOME), _alone_among_machines():
        if not afresh:
            refuse_if_lost()
        executor = WholeMigrations(connection)
        latest = executor.loader.graph.leaf_nodes()
        if executor.migration_plan(latest):
            print(_("Preparing the database…"), file=sys.stderr)
            if executor.loader.applied_migrations and can_back_up():
                back_up_before_migration()
            elif executor.loader.applied_migrations:
                dump_before_migration()
            executor.migrate(latest)
            emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
            if can_back_up():
                # Until then a new database is all in its log, and its file cannot be told from one that was emptied.
                with suppress(DatabaseError), connection.cursor() as cursor:
                    cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
