"""Drives Debian's Firefox and WebKit, which Playwright cannot, with the few WebDriver commands that the tests need.

Firefox speaks them itself, over its Marionette socket. WebKit has a driver that speaks them over HTTP.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest
import requests

from tests.browser.conftest import HALL, PATIENCE_MS
from tests.free_ports import free_port

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
TIMEOUT = 3 * PATIENCE_MS / 1000
FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    # Only the hall's name resolves, and nothing is asked for in the background.
    "network.dns.localDomains": HALL,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "intl.accept_languages": "en",
}


class DriverError(Exception):
    pass


def eventually(look):
    """Returns the first true answer. The pad redraws itself, so an element may be missing or stale for a moment."""
    deadline = time.monotonic() + TIMEOUT
    while time.monotonic() < deadline:
        with suppress(DriverError, OSError):
            if found := look():
                return found
        time.sleep(0.05)
    return look()


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def running(command, home, stdout=subprocess.DEVNULL, **variables):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with subprocess.Popen(command, env=environment, stdout=stdout, start_new_session=True) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Firefox:
    host = HALL

    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.send("NewSession")

    @classmethod
    @contextmanager
    def started(cls, folder):
        command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", folder]
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items()]
        (folder / "user.js").write_text("".join(lines))
        # Without the first variable, a released Firefox ignores the preference for its settings server.
        with running(command, folder, MOZ_REMOTE_SETTINGS_DEVTOOLS="1", MOZ_CRASHREPORTER_DISABLE="1"):
            port = int(eventually((folder / "MarionetteActivePort").read_text))
            with socket.create_connection(("127.0.0.1", port), TIMEOUT) as line, line.makefile("rwb") as stream:
                yield cls(stream)

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _kind, _id, error, result = self.receive()
        if error:
            raise DriverError(error)
        return result and result.get("value")

    def open(self, address):
        self.send("Navigate", url=address)

    def run(self, script):
        return self.send("ExecuteScript", script=script, args=[])

    def click(self, selector):
        self.send("ElementClick", id=self.send("FindElement", using="css selector", value=selector)[ELEMENT])


class WebKit:
    # It cannot be told a name of its own, and it asks for nothing in the background.
    host = "127.0.0.1"

    def __init__(self, http, address):
        self.http, self.address = http, address
        assert eventually(lambda: http.get(f"{address}/status", timeout=TIMEOUT).ok)
        self.address += "/session/" + self.send("session", capabilities={})["sessionId"]

    @classmethod
    @contextmanager
    def started(cls, folder):
        driver, screen = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        with running(screen, folder, stdout=subprocess.PIPE) as xvfb, requests.Session() as http:
            http.trust_env = False
            display = f":{int(xvfb.stdout.readline())}"
            port = free_port()
            command = [driver, "--host=127.0.0.1", f"--port={port}"]
            with running(command, folder, DISPLAY=display, NO_AT_BRIDGE="1", WEBKIT_DISABLE_COMPOSITING_MODE="1"):
                yield cls(http, f"http://127.0.0.1:{port}")

    def send(self, path, **parameters):
        response = self.http.post(f"{self.address}/{path}", json=parameters, timeout=TIMEOUT)
        if not response.ok:
            raise DriverError(response.text)
        return response.json()["value"]

    def open(self, address):
        self.send("url", url=address)

    def run(self, script):
        return self.send("execute/sync", script=script, args=[])

    def click(self, selector):
        self.send(f"element/{self.send('element', using='css selector', value=selector)[ELEMENT]}/click")
