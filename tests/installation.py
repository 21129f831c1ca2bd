"""Runs Capicúa as its users do: in processes of its own, on a data folder that starts empty."""

import os
import re
import subprocess
import sys
import time
from urllib.request import urlopen

from tests.paths import ROOT

NOT_INHERITED = ("CAPICUA_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "DISPLAY", "WAYLAND_DISPLAY")


class Installation:
    def __init__(self, home):
        self.home = home
        self.server = None
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        # A program that does nothing stands in for the browser that a first start opens.
        self.environment |= {"CAPICUA_HOME": str(home), "BROWSER": "true", "LANGUAGE": "en"}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def run(self, *arguments, **options):
        return subprocess.run(
            self.command(*arguments),
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            **options,
        )

    def serve(self, *arguments, port=0):
        """Waits until the server answers, and returns what it has printed."""
        output = self.home.parent / "serve.txt"
        with output.open("wb") as file:
            self.server = subprocess.Popen(
                self.command("serve", "--port", port, *arguments), env=self.environment, stdout=file
            )
        for _ in range(1200):
            if found := re.search(r"http://127\.0\.0\.1:(\d+)", output.read_text("utf-8")):
                self.address, self.port = found[0], int(found[1])
                urlopen(f"{self.address}/healthz", timeout=60).close()
                return output.read_text("utf-8")
            assert self.server.poll() is None, "the server ended"
            time.sleep(0.1)
        raise AssertionError("the server did not start")

    def stop(self):
        if self.server and self.server.poll() is None:
            self.server.terminate()
            self.server.wait(timeout=30)
