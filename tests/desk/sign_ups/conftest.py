import pytest

from tests import builders


@pytest.fixture
def cup(db):
    """A pairs event with two places and no team yet."""
    return builders.tournament(0, pairs_per_team=1, sign_up=True, most_teams=2)
