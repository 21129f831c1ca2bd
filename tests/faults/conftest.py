import os
import sys

import pytest

from tests.browser.conftest import browser, open_page  # noqa: F401
from tests.faults.laptop import Laptop
from tests.faults.server import Server
from tests.server.services import what_is_missing


@pytest.fixture(scope="session")
def linux():
    if sys.platform != "linux":
        pytest.skip("faults are made with Linux's signals and limits")


@pytest.fixture(scope="module")
def running_laptop(linux, tmp_path_factory):
    with Laptop(tmp_path_factory.mktemp("laptop") / "home") as site:
        yield site


@pytest.fixture
def laptop(running_laptop):
    """Shared: each test plays a tournament of its own."""
    running_laptop.start()
    return running_laptop


@pytest.fixture
def kills():
    return int(os.environ.get("KILLS", 2))


@pytest.fixture(scope="module")
def running_server(tmp_path_factory):
    if missing := what_is_missing():
        pytest.skip(missing)
    with Server(tmp_path_factory.mktemp("server")) as site:
        yield site


@pytest.fixture
def server(running_server):
    """Shared, and started again if a test that failed has left a part of it down."""
    for part in running_server.postgresql, running_server.redis, running_server:
        part.start()
    return running_server
