"""Starts the tiny site under uvicorn, and talks to it as a client and as another process."""

import json
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from tests.live.site import SCHEMA, STORE

ROOT = Path(__file__).parents[2]
PATIENCE = 15


def eventually(check):
    deadline = time.monotonic() + PATIENCE
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def next_event(response):
    """The fields of the next event with data, or None at the stream's end."""
    fields = {}
    while line := response.readline().decode():
        name, _, value = line.removesuffix("\n").partition(": ")
        if name:
            fields[name] = value
        elif "data" in fields:
            return {**fields, "data": json.loads(fields["data"])}
    return None


class Site:
    def __init__(self, database, process, log, stack):
        self.database, self.process, self.log, self.stack = database, process, log, stack
        self.port = int(process.stdout.readline())

    def write(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as database, database:
            database.execute(sql.replace("%s", "?"), values)

    def store(self, name, **content):
        self.write(STORE, name, json.dumps(content))

    def delete(self, name):
        self.write("DELETE FROM board WHERE name = %s", name)

    def ask(self, path, body=None, **headers):
        connection = self.stack.enter_context(closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)))
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, {"Connection": "close", **headers})
        return self.stack.enter_context(connection.getresponse())

    def watch(self, path, **headers):
        return self.ask(path, Accept="text/event-stream", **headers)

    def dial(self, request):
        """Sends raw text and reads nothing."""
        client = self.stack.enter_context(socket.socket())
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(PATIENCE)
        client.connect(("127.0.0.1", self.port))
        client.sendall(request.encode())
        return client

    def figures(self):
        return json.load(self.ask("/figures/"))

    def hang_up(self):
        self.stack.close()


@contextmanager
def running(folder, *overrides):
    database, log = folder / "boards.sqlite3", folder / "server.log"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(SCHEMA)
    command = [sys.executable, "-m", "tests.live.site", str(database), *overrides]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors) as process,
        ExitStack() as stack,
    ):
        try:
            yield Site(database, process, log, stack)
        finally:
            process.kill()
