from datetime import datetime

import pytest


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    """Sets the time of day, in UTC. It starts before the season."""

    settings.SESSION_COOKIE_AGE = 365 * 24 * 3600

    def set_to(moment):
        monkeypatch.setattr("django.utils.timezone.now", lambda: datetime.fromisoformat(moment + "Z"))

    set_to("2027-01-01T12:00")
    return set_to
