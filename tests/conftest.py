import gc

import pytest
from django.core.cache import cache
from django.utils import translation

from tests import builders
from tests.installation import Installation
from tests.paths import find_chromium
from tournaments.accounts.credentials import director_named

# These start real servers and browsers, and take as long as all the other tests together.
FOLDERS_OF_TRIALS = {"browser", "faults", "laptop", "server", "window"}


def pytest_addoption(parser):
    parser.addoption("--trials", action="store_true", help="the tests with real servers and browsers, and no others")
    parser.addoption("--no-skips", action="store_true", help="fail a test that is skipped for want of a program")
    parser.addoption("--database-only", action="store_true", help="only the tests of the database, with no browser")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--database-only"):
        items[:] = [item for item in items if tries_the_database(item)]
    elif config.getoption("--trials") or config.args_source is not pytest.Config.ArgsSource.ARGS:
        items[:] = [item for item in items if is_trial(item) == config.getoption("--trials")]


def pytest_collection_finish():
    # As in the server: the collector would go through every module and every test again and again.
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)


def is_trial(item):
    return item.nodeid.split("/")[1] in FOLDERS_OF_TRIALS or bool(item.get_closest_marker("trial"))


def tries_the_database(item):
    uses_it = item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
    return uses_it and "chromium" not in item.fixturenames and not item.get_closest_marker("any_database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # The published figures cannot be installed, so only their tests may still be skipped.
    if report.skipped and item.config.getoption("--no-skips") and "published figures" not in str(report.longrepr):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which --no-skips forbids: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _no_trace_of_the_last_test():
    cache.clear()
    # A request leaves its language active on the thread that answered it.
    translation.deactivate()


@pytest.fixture(autouse=True)
def _no_mirror_is_called(monkeypatch):
    """A test that wants a mirror puts its own in this place."""
    monkeypatch.setattr("publishing.mirror.wire.exchange", lambda *call: (503, b""))


@pytest.fixture
def one_moment(monkeypatch):
    """So that a test of a limit cannot cross into the next minute or hour."""
    monkeypatch.setattr("common.rate_limits._now", lambda: 0)


@pytest.fixture
def api(db):
    """The REST API as the director of what `builders` builds."""
    return builders.api_as(builders.DIRECTOR)


@pytest.fixture
def desk(db, client):
    """The pages, signed in as that director."""
    client.force_login(director_named(builders.DIRECTOR), backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def installation(tmp_path):
    """The real command line, on a data folder of its own."""
    with Installation(tmp_path / "home") as installed:
        yield installed


@pytest.fixture(scope="session")
def chromium():
    path = find_chromium()
    if not path:
        pytest.skip("Chromium is not installed; put it on the PATH, or its path into CHROMIUM")
    return path
