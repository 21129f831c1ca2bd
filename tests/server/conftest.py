import pytest

from tests.server.client import Client
from tests.server.services import ServerSetUp, what_is_missing


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The whole server set-up. It takes seconds to start, so the tests share one, and each leaves it whole."""
    if missing := what_is_missing():
        pytest.skip(missing)
    with ServerSetUp(tmp_path_factory.mktemp("site"), workers=2) as running:
        running.token = running.run("token", "Ana").stdout.strip()
        yield running


@pytest.fixture(scope="package")
def director(site):
    return Client(site.port, site.token)
