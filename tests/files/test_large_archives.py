"""An archive is read a piece at a time, zipped or not."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from common.refusals import Refusal
from files.archive import import_archive, skimming, waiting_rows, write_archive
from tests.files import events
from tests.paths import CASES
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

RELEASED = (CASES / "formats" / "1" / "archive.json").read_bytes()


def zipped(**members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(f"{name}.json", content)
    return packed.getvalue()


@pytest.fixture
def in_small_pieces(monkeypatch):
    monkeypatch.setattr(skimming, "READ_AT_ONCE", 97)
    monkeypatch.setattr(waiting_rows.WaitingRows.set_aside, "__defaults__", (1,))


def test_the_zip_holds_the_same_json_and_imports_from_the_page_and_the_api(api, desk):
    cup = events.with_everything()
    packed = api.get("/api/v1/tournaments/cup/files/archive.zip").content
    text = api.get("/api/v1/tournaments/cup/files/archive.json").content
    assert zipfile.ZipFile(io.BytesIO(packed)).read("archive.json") == text
    assert api.post("/api/v1/archives/?slug=b", packed, content_type="application/zip").status_code == 201
    assert desk.post("/archives/new/", {"file": SimpleUploadedFile("cup.zip", packed)}).url == "/desk/cup-2/"
    assert [events.scores(copy) for copy in Tournament.objects.exclude(pk=cup.pk)] == [events.scores(cup)] * 2


def test_neither_the_size_of_the_pieces_nor_the_order_of_the_keys_changes_what_is_read(in_small_pieces):
    text = write_archive(events.with_everything().pk)
    copy = import_archive(json.dumps(json.loads(text), sort_keys=True, indent=1).encode("utf-16"), slug="copy")
    assert write_archive(copy.pk) == text.replace('"slug":"cup"', '"slug":"copy"', 1)


@pytest.mark.parametrize("share", [0.1, 0.4, 0.7, 0.99])
def test_damage_is_found_at_the_place_that_the_json_module_names(in_small_pieces, share):
    text = json.dumps(json.loads(RELEASED), indent=1)
    at = text.index("\n", int(len(text) * share))
    damaged = f"{text[:at]} ?{text[at:]}"
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(damaged)
    with pytest.raises(Refusal, match=f"line {expected.value.lineno}, column {expected.value.colno}\\."):
        import_archive(damaged.encode())


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (zipped(archive=RELEASED)[:-30], "not_an_archive"),
        (zipped(one=RELEASED, other=RELEASED), "not_an_archive"),
        (zipped(archive=b"?" * 300_001), "limit"),
        (b'{"log":["' + b"x" * 200_000, "limit"),
        (b'{"rounds":[' + b"{}," * 50_000, "limit"),
    ],
    ids=["cut short", "two archives", "too large unzipped", "an endless item", "endless rounds"],
)
def test_what_is_damaged_or_too_large_is_refused(monkeypatch, data, code):
    for name in "LONGEST_ITEM", "LONGEST_REST", "READ_AT_ONCE":
        monkeypatch.setattr(skimming, name, 50_000)
    with pytest.raises(Refusal) as refused:
        import_archive(data, most_bytes=300_000)
    assert (refused.value.code, Tournament.objects.count()) == (code, 0)
