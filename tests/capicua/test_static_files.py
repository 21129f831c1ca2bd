import gzip

from capicua.server.static_files import fingerprint, with_static_files
from tests.paths import ROOT


def test_a_new_release_clears_away_the_old_ones_files_and_nobody_elses(tmp_path):
    for name in ("0123456789/capicua/site.css", "photos/final.jpg", "notes.txt"):
        (path := tmp_path / "static" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    with_static_files(None, tmp_path, "/static/abcdef0123/")

    assert sorted(path.name for path in (tmp_path / "static").iterdir()) == ["abcdef0123", "notes.txt", "photos"]


def test_every_apps_files_are_collected_and_compressed_and_no_librarys(tmp_path):
    with_static_files(None, tmp_path, "/static/abcdef0123/")

    collected = tmp_path / "static" / "abcdef0123"
    sources = [path for pattern in ("*/static/*", "*/*/static/*") for path in ROOT.glob(pattern)]
    assert {path.name for path in collected.iterdir()} == {path.name for path in sources}
    assert (
        gzip.decompress((collected / "live/live.js.gz").read_bytes())
        == (ROOT / "live/static/live/live.js").read_bytes()
    )


def test_the_address_changes_with_a_files_content(tmp_path):
    (tmp_path / "site.css").write_text("a {}")
    before = fingerprint([tmp_path])
    (tmp_path / "site.css").write_text("b {}")
    assert fingerprint([tmp_path]) != before
