"""Clears what has been erased out of SQLite's write-ahead log."""

from django.db import connection

from desk.backups import can_back_up, database_file, opened

# Every save waits while the log is emptied, and that waits for whoever is still reading it.
LONGEST_WAIT_MILLISECONDS = 2000


def clear_write_ahead_log() -> bool:
    """The log keeps each page as it was before the erasure. Returns False if a long reader was in the way."""
    if can_back_up() and not connection.in_atomic_block:
        with opened(database_file()) as database:
            database.execute(f"PRAGMA busy_timeout = {LONGEST_WAIT_MILLISECONDS}")
            return not database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return True
