"""A season moves between installations whole."""

import io
import json
from zipfile import ZipFile

import pytest

from seasons.archive.packing import pack_season
from seasons.models import Season
from seasons.register.decisions import join_people, undo_decision
from seasons.register.gathering import register_of
from tests import builders
from tests.files import events
from tests.paths import CASES
from tests.seasons.rosters import event, key, season_of, who_is_who
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def send(api, data):
    return api.post("/api/v1/season-archives/", data, content_type="application/zip")


def files_in(data):
    with ZipFile(io.BytesIO(data)) as zipped:
        return {name: json.loads(zipped.read(name)) for name in zipped.namelist()}


def zipped(files):
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))
    return packed.getvalue()


@pytest.fixture
def year(db):
    earlier = season_of(event("old", "Mar: Luz#5, Ana"), name="Old")
    year = season_of(event("cup", "Este: José Pérez, Ana"), event("cup-2", "Sur: José Peres, Eva"), earlier=earlier)
    join_people(year.pk, key(year, "José Pérez"), key(year, "José Peres"), builders.director())
    return year


def test_a_copy_has_the_same_register_and_its_decisions_can_still_be_undone(api, year):
    data = api.get("/api/v1/seasons/year/archive/").content
    Tournament.objects.filter(slug="cup-2").update(slug="renamed")
    made = send(builders.api_as("Rival"), data).json()
    copy = Season.objects.get(slug=made["slug"])
    assert [made["slug"], *(each["slug"] for each in made["tournaments"])] == ["year-2", "cup-2", "cup-2-2"]
    assert who_is_who(copy) == [("Ana", "Este"), ("Eva", "Sur"), ("José Pérez", "Este", "Sur"), ("Luz",)]
    again, first = (files_in(each)["season.json"] for each in (pack_season(copy), data))
    assert again | {"log": again["log"][:-1], "season": again["season"] | {"slug": "year"}} == first
    undo_decision(copy.pk, copy.decisions.get().pk, builders.director("Rival"))
    assert [len(who_is_who(each)) for each in (copy, year)] == [5, 4]


def test_a_faulty_archive_is_refused_with_its_place_and_stores_nothing(api, year):
    files = files_in(data := pack_season(year))
    document, tie = files["season.json"], files["season.json"]["ties"][0]
    changes = {
        "$.ties[0].player": {"ties": [tie | {"player": [2, 9, 1]}]},
        "$.decisions[1].other": {"decisions": document["decisions"] * 2},
        "$.members[0].typed.name": {"members": [{"number": 1, "typed": {"name": []}}]},
        "$.season.best": {"season": document["season"] | {"best": 0}},
        "Upgrade first": {"version": 99},
        "not an archive": {"events": document["events"] * 2},
    }
    for place, change in changes.items():
        assert place in send(api, zipped(files | {"season.json": document | change})).json()["detail"]
    assert "events/2.json" in send(api, zipped(files | {"events/2.json": {}})).json()["detail"]
    assert {send(api, each).json()["code"] for each in (data[:-40], b"{}")} == {"not_an_archive"}
    assert (Season.objects.count(), Tournament.objects.count()) == (2, 3)


@pytest.mark.parametrize("file", sorted(CASES.glob("formats/*/season.zip")), ids=lambda file: file.parent.name)
def test_the_season_of_every_version_opens(api, file):
    assert [each["weight"] for each in send(api, file.read_bytes()).json()["tournaments"]] == [1.5]
    assert events.standings(Tournament.objects.get()) == json.loads(file.with_name("standings.json").read_bytes())
    [joined] = [person for person in register_of(Season.objects.get()).people if len(person.appearances) == 2]
    assert (joined.name, joined.tags) == ("Inés Ñúñez", ("u21",))
