import pytest

from tests.installation import Installation
from tests.publishing.mirror.far_end import CutLine, FarEnd


@pytest.fixture(scope="session")
def far_end(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("far-end") / "home") as installation:
        yield FarEnd(installation)


@pytest.fixture
def line(db, monkeypatch):
    monkeypatch.setattr("publishing.mirror.wire.exchange", cut := CutLine())
    return cut
