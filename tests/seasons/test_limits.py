"""What is too much for a season is refused, and nothing of it is stored."""

import io
from zipfile import ZipFile

from seasons.archive.packing import pack_season
from seasons.models import Season
from tests.seasons.rosters import event, season_of


def test_a_full_season_takes_no_more_events_but_still_weighs_its_own(api, monkeypatch):
    monkeypatch.setattr("seasons.desk.event_list.MOST_EVENTS", 1)
    season_of(event("one"))
    event("two")
    assert api.put("/api/v1/seasons/year/tournaments/two/").json()["code"] == "limit"
    assert api.put("/api/v1/seasons/year/tournaments/one/", {"weight": 2}).json()["weight"] == 2


def test_an_archives_limit_of_size_holds_for_all_its_files_together(api, monkeypatch):
    with ZipFile(io.BytesIO(data := pack_season(season_of(event("one"))))) as archive:
        monkeypatch.setattr("tournaments.limits.UNZIPPED_ARCHIVE_BYTES", max(f.file_size for f in archive.infolist()))
    refused = api.post("/api/v1/season-archives/", data, content_type="application/zip")
    assert (refused.json()["code"], Season.objects.count()) == ("limit", 1)
