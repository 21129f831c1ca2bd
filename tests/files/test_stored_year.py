"""The archives and the database of the year that each release stored give the figures that it gave."""

import gzip
import json

import pytest

from tests.files import stored_year
from tests.server.client import Client

pytestmark = pytest.mark.parametrize("folder", stored_year.FOLDERS, ids=lambda folder: folder.parent.name)


@pytest.mark.parametrize(
    ("file", "door", "calls"),
    [("league.zip", "archives", stored_year.IN_A_LEAGUE), ("season.zip", "season-archives", stored_year.IN_A_SEASON)],
    ids=["league", "season"],
)
def test_a_stored_archive_opens_with_its_figures(api, folder, file, door, calls):
    made = api.post(f"/api/v1/{door}/", (folder / file).read_bytes(), content_type="application/zip")
    assert made.status_code == 201
    stored = json.loads((folder / "figures.json").read_bytes())
    figures = stored_year.figures(lambda path: api.get(f"/api/v1/{path}").json(), calls)
    assert figures == {path: stored[path] for path in calls}


def test_a_stored_database_has_its_figures_and_its_mirror_takes_a_push_of_that_release(folder, installation):
    keys, figures = (json.loads((folder / name).read_bytes()) for name in ("keys.json", "figures.json"))
    installation.home.mkdir()
    (installation.home / "capicua.sqlite3").write_bytes(gzip.decompress((folder / "backup.sqlite3.gz").read_bytes()))
    installation.serve()
    desk = Client(installation.port, keys["token"])
    assert stored_year.figures(desk.api, stored_year.IN_A_BACKUP) == figures

    push, key = (folder / "push.json.gz").read_bytes(), f"Mirror {keys['mirror']}"
    assert desk.ask("/api/v1/mirrors/mine/", push, Authorization=key, Content_Type="application/gzip").status == 200
    assert [row["points"] for row in desk.api("tournaments/far/standings/")] == [200, 120]
