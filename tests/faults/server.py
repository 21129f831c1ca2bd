"""The server set-up, as a site that can be looked into, and stopped at a chosen statement."""

import signal
import subprocess
from contextlib import contextmanager

import psycopg

from tests.server.services import ServerSetUp, children_of, wait_for

TRAP = """
    CREATE OR REPLACE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NEW; END';
    CREATE OR REPLACE TRIGGER trap BEFORE {change} ON {table} FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION trap();
    SELECT pg_advisory_lock(1)"""
TRAPPED = "SELECT pid, client_port FROM pg_stat_activity WHERE wait_event = 'advisory'"


class Server(ServerSetUp):
    def __enter__(self):
        super().__enter__()
        self.token = self.run("token", "Directora").stdout.strip()
        return self

    def query(self, sql):
        with psycopg.connect(self.postgresql.url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    @contextmanager
    def trap(self, change, table, when="true"):
        """Holds whoever makes such a change, in mid-transaction. Yields a function that waits for one."""
        with psycopg.connect(self.postgresql.url, autocommit=True) as connection:
            connection.execute(TRAP.format(change=change, table=table, when=when))
            yield lambda: wait_for(lambda: self.query(TRAPPED), f"an {change} on {table}")
            if self.postgresql.running:
                # A statement outlives its client, and would be stored once it was let go.
                self.query(f"SELECT pg_terminate_backend(pid, 10000) FROM ({TRAPPED}) AS trapped")

    def stop_postgresql_at_once(self):
        """Its "immediate" stop: no checkpoint, so the next start recovers as from a crash."""
        self.postgresql.process.send_signal(signal.SIGQUIT)
        self.postgresql.process.wait(timeout=60)

    def fill_postgresqls_disk(self):
        """Until it is started again. Only their own user may set a limit on other processes."""
        postmaster = self.postgresql.process.pid
        for pid in postmaster, *children_of(postmaster):
            # Some have gone before their turn comes, since the first to fail takes the others with it.
            limit = ["prlimit", f"--pid={pid}", "--fsize=100000", "--core=0"]
            subprocess.run(limit, user=self.postgresql.user, capture_output=True, check=pid == postmaster)
