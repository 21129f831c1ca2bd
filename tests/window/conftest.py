import os

import pytest

from capicua.server.window.control import ServerControl
from tests.free_ports import STEP, free_port


@pytest.fixture
def ports():
    """A few ports, of which the first is free."""
    first = free_port()
    return range(first, first + STEP)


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
