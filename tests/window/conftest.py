import os
import socket

import pytest

from capicua.server.window.control import ServerControl


@pytest.fixture
def ports():
    """A few ports, of which the first is free."""
    with socket.create_server(("127.0.0.1", 0)) as trial:
        first = trial.getsockname()[1]
    return range(first, first + 20)


@pytest.fixture
def server(installation, ports, monkeypatch):
    """The window's hold on a real server, on a data folder of its own."""
    installation.home.mkdir()
    for name in os.environ.keys() - installation.environment.keys():
        monkeypatch.delenv(name)
    for name, value in installation.environment.items():
        monkeypatch.setenv(name, value)
    control = ServerControl(installation.home, ports)
    yield control
    control.stop()
