import pytest

from tests.crowd.served import Served


@pytest.fixture
def served(transactional_db):
    with Served() as site:
        yield site
