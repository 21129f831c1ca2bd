import pytest

from gameplay.online import bots


@pytest.fixture(autouse=True)
def thinkers(db, monkeypatch):
    """Thinks in place, and lists the processes that were asked. The browser tests and the benchmark use real ones."""
    asked = []

    def in_place(name):
        def run(function, *arguments):
            asked.append(name)
            return function(*arguments)

        return run

    for name in "for_tournaments", "for_pastimes":
        monkeypatch.setattr(getattr(bots, name), "run", in_place(name))
    return asked
