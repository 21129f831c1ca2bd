import pytest

from tests.live.running import running

QUICK = [
    "streams.HEARTBEAT_SECONDS=0.2",
    "streams.STALLED_SECONDS=0.7",
    "feeds.RETRY_SECONDS=0.05",
    "feeds.POLL_SECONDS=0.03",
]


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("live"), *QUICK) as site:
        yield site


@pytest.fixture
def site(server):
    yield server
    server.hang_up()


@pytest.fixture
def name(request):
    """A board that no other test uses."""
    return "".join(letter for letter in request.node.name if letter.isalnum())
