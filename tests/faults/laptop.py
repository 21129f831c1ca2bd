"""The laptop set-up, as a site that can be killed and looked into."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.installation import Installation


class Laptop(Installation):
    port = 0

    def __enter__(self):
        self.token = self.run("token", "Directora").stdout.strip()
        self.start()
        return self

    def start(self):
        if self.server is None or self.server.poll() is not None:
            self.serve(port=self.port)

    def kill(self):
        self.server.kill()
        self.server.wait()

    def query(self, sql):
        if self.server.poll() is None:
            return query(self.home / "capicua.sqlite3", sql)
        # A copy, so that recovering from the kill is left to the server.
        with tempfile.TemporaryDirectory() as folder:
            for part in self.home.glob("capicua.sqlite3*"):
                shutil.copy(part, folder)
            return query(Path(folder) / "capicua.sqlite3", sql)


def query(database, sql):
    with closing(sqlite3.connect(database, timeout=30, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()
