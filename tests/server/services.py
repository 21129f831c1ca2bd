"""Starts the server set-up for real, on loopback and in a folder of its own. It needs neither pytest nor Django.

with ServerSetUp(folder, workers=2) as site:       # PostgreSQL, Redis and `capicua serve`
    token = site.run("token", "Ana").stdout.strip()
    site.redis.kill(); site.redis.start()          # also stop, restart, freeze and thaw; the port stays
    os.kill(site.pids("worker")[0], signal.SIGKILL)
    site.kill(); site.start()
"""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from tests.free_ports import free_port
from tests.installation import Installation

ALL_UP = {"database": "up", "redis": "up", "worker": "up", "beat": "up"}


def postgresql_programs():
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = installed[-1] if installed else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


def what_is_missing():
    """A reason to skip, or None."""
    if not Path("/proc/self/stat").exists():
        return "the server set-up is tested on Linux only"
    if not postgresql_programs():
        return "PostgreSQL is not installed (initdb)"
    if not shutil.which("redis-server"):
        return "Redis is not installed (redis-server)"
    return None


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


def _state_and_parent(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return "gone", 0
    return state, int(parent)


def is_alive(pid):
    return _state_and_parent(pid)[0] not in ("gone", "Z")


def children_of(pid):
    everyone = (int(path.name) for path in Path("/proc").iterdir() if path.name.isdecimal())
    return [child for child in everyone if _state_and_parent(child)[1] == pid and is_alive(child)]


def family_of(pid):
    return [pid, *(member for child in children_of(pid) for member in family_of(child))]


def _signal_all(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class Service:
    """One program, with its own temporary folder and a port that it keeps."""

    stop_signal = signal.SIGTERM
    user = None

    def __init__(self, parent_folder=None):
        self.folder = Path(tempfile.mkdtemp(prefix=f"capicua-{type(self).__name__.lower()}-", dir=parent_folder))
        self.port = free_port()
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        """Does nothing if it runs already."""
        if self.running:
            return
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, user=self.user, stdout=log, stderr=log)

        def is_ready():
            assert self.running, (self.folder / "log").read_text()
            return self.answers()

        wait_for(is_ready, type(self).__name__)

    def stop(self):
        if self.running:
            self.thaw()
            self.process.send_signal(self.stop_signal)
            self.process.wait(timeout=60)

    def kill(self):
        """SIGKILL to each of its processes."""
        if self.running:
            self.freeze()
            family = family_of(self.process.pid)
            _signal_all(family, signal.SIGKILL)
            self.process.wait()
            wait_for(lambda: not any(map(is_alive, family)), "the killed to go")

    def restart(self):
        self.stop()
        self.start()

    def freeze(self):
        """It hangs: connections stay open, and get no answer."""
        self.process.send_signal(signal.SIGSTOP)
        _signal_all(family_of(self.process.pid), signal.SIGSTOP)

    def thaw(self):
        _signal_all(family_of(self.process.pid), signal.SIGCONT)


class PostgreSQL(Service):
    # Its "fast" shutdown, which does not wait for clients to leave.
    stop_signal = signal.SIGINT

    def __init__(self, fsync=False, parent_folder=None, **settings):
        super().__init__(parent_folder)
        self.settings = {"fsync": "on" if fsync else "off", **settings}
        self.url = f"postgres://capicua@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        if os.geteuid() == 0:
            self.user = "postgres"
            shutil.chown(self.folder, self.user)
        options = ["--username=capicua", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        initdb = [postgresql_programs() / "initdb", "-D", "data", *options]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": "", **self.settings}
        return [postgresql_programs() / "postgres", "-D", "data", *(f"--{k}={v}" for k, v in settings.items())]

    def answers(self):
        return subprocess.run([postgresql_programs() / "pg_isready", "-q", "-d", self.url]).returncode == 0


class Redis(Service):
    """It keeps nothing on disk, so it comes back empty."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), timeout=5) as connection:
            connection.sendall(b"PING\r\n")
            return bool(connection.recv(64))
        return False


class Site(Installation):
    """`capicua serve` on services that run already. `arguments` go to it, and `variables` into its environment."""

    def __init__(self, folder, postgresql, redis, *arguments, **variables):
        Path(folder).mkdir(parents=True, exist_ok=True)
        super().__init__(Path(folder) / "home")
        self.postgresql, self.redis, self.arguments = postgresql, redis, arguments
        self.environment |= {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url, **variables}
        self.output_file, self.log_file = Path(folder) / "serve.txt", Path(folder) / "log.txt"
        self.port = 0

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def start(self, until=ALL_UP):
        """Waits until /healthz says `until`. The port stays the same from one start to the next."""
        if self.server is None or self.server.poll() is not None:
            with self.output_file.open("wb") as output, self.log_file.open("ab") as log:
                command = self.command("serve", "--port", self.port, *self.arguments)
                self.server = subprocess.Popen(command, env=self.environment, stdout=output, stderr=log)
        if {"worker", "beat"} & set(self.arguments):
            return
        found = wait_for(lambda: re.search(r"http://127\.0\.0\.1:(\d+)/", self._output()), "the address")
        self.address, self.port = found[0].rstrip("/"), int(found[1])
        self.wait_until(**until)
        wait_for(lambda: self.pids("web"), "the web processes")

    def _output(self):
        assert self.server.poll() is None, self.log_file.read_text("utf-8")
        return self.output_file.read_text("utf-8")

    def kill(self, everything=False):
        """SIGKILL to the supervisor, whose parts must then end by themselves; or to every process at once."""
        family = family_of(self.server.pid)
        _signal_all(family if everything else [self.server.pid], signal.SIGKILL)
        self.server.wait()
        wait_for(lambda: not any(map(is_alive, family)), "the parts to end")

    def health(self):
        """The status and the body."""
        try:
            with urlopen(f"{self.address}/healthz", timeout=60) as answer:
                return answer.status, json.load(answer)
        except HTTPError as answer:
            return answer.code, json.load(answer)

    def wait_until(self, **states):
        def is_so():
            self._output()
            with suppress(OSError):
                return states.items() <= self.health()[1].items()

        wait_for(is_so, f"/healthz to say {states}")

    def log(self, **wanted):
        """The JSON lines so far that have these values."""
        whole_lines = self.log_file.read_text("utf-8").split("\n")[:-1]
        lines = [json.loads(line) for line in whole_lines if line.startswith("{")]
        return [line for line in lines if wanted.items() <= line.items()]

    def pids(self, kind):
        """Of the living: "supervisor", "web", "beat", "worker", or "pool" for the worker's processes that run tasks."""
        if kind == "supervisor":
            return [self.server.pid]
        if kind == "pool":
            return [child for worker in self.pids("worker") for child in children_of(worker)]
        started = self.log(message="started", kind=kind, pid=self.server.pid)
        return [line["child"] for line in started if is_alive(line["child"])]


class ServerSetUp(Site):
    """A site with a PostgreSQL and a Redis of its own."""

    def __init__(self, folder, workers=2, fsync=False, **variables):
        super().__init__(folder, PostgreSQL(fsync=fsync), Redis(), "--workers", workers, **variables)

    def __enter__(self):
        with ExitStack() as services:
            services.enter_context(self.redis)
            services.enter_context(self.postgresql)
            super().__enter__()
            self.services = services.pop_all()
        return self

    def __exit__(self, *error):
        with self.services:
            self.stop()
