"""Brings the database up to date before a command uses it."""

import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from filelock import FileLock


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate_if_needed() -> None:
    # A script may start the server and a command together, on an empty folder.
    with FileLock(settings.HOME / "migration.lock"):
        if not is_up_to_date():
            print(_("Preparing the database…"), file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
