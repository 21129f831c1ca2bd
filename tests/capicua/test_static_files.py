from capicua.server.static_files import with_static_files


def test_a_new_release_clears_away_the_old_ones_files_and_nobody_elses(tmp_path):
    for name in ("0123456789/capicua/site.css", "photos/final.jpg", "notes.txt"):
        (path := tmp_path / "static" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    with_static_files(None, tmp_path, "/static/abcdef0123/")

    assert sorted(path.name for path in (tmp_path / "static").iterdir()) == ["abcdef0123", "notes.txt", "photos"]
