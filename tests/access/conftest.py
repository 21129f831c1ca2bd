import pytest
from django.db import transaction

from tests.access.world import World


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker):
    """Built once for a module, in a transaction that its tests nest in."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db):
    return built_world
