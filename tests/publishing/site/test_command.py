"""The command writes only where it can destroy nothing."""

import io

import pytest
from django.core.management import CommandError, call_command

from desk.teams.entering import remove_team
from seasons.desk.lifecycle import create_season
from tests import builders
from tests.publishing.site.reading import assert_stands_alone, in_folder


@pytest.fixture
def cup(db):
    return builders.tournament(2, pairs_per_team=1)


def write(*arguments):
    call_command("site", *map(str, arguments), stdout=io.StringIO())


def refusal_of(*arguments):
    with pytest.raises(CommandError) as refused:
        write(*arguments)
    return refused.value.__cause__.code


def test_it_brings_its_own_folder_up_to_date_and_touches_no_other(cup, tmp_path):
    folder, team = tmp_path / "new" / "site", cup.teams.get(name="T2")
    write("cup", folder)
    assert (folder / f"teams/{team.pk}/index.html").exists()
    remove_team(cup.pk, team.pk, builders.director())
    write("cup", folder)
    assert not (folder / f"teams/{team.pk}").exists()
    assert_stands_alone(written := in_folder(folder))

    builders.tournament(0, slug="other")
    assert refusal_of("other", folder) == "other_files"
    assert in_folder(folder) == written
    for name in "teams/notes.txt", "index.html":
        (folder / name).write_text("Mine")
        assert refusal_of("cup", folder) == "other_files"
        assert in_folder(folder) == written | {name: b"Mine"}
        (folder / name).unlink()


def test_what_is_refused_leaves_all_as_it_was(cup, tmp_path):
    (tmp_path / "index.html").write_text("The club's own")
    assert refusal_of("cup", tmp_path) == "other_files"
    assert refusal_of("cup", tmp_path / "index.html") == "not_a_folder"
    assert refusal_of("cup", tmp_path / "site", "--season") == "invalid"
    type(cup).objects.update(public=False)
    assert refusal_of("cup", tmp_path / "site") == "private"
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "The club's own")]


def test_it_writes_a_season_in_the_language_named(db, tmp_path):
    create_season({"name": "Year", "slug": "year"}, builders.director())
    write("year", tmp_path, "--season", "--language", "pl")
    assert_stands_alone(files := in_folder(tmp_path))
    assert b'<html lang="pl">' in files["ranking/index.html"]
