import gzip
import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from capicua import backup_files, database, restoring
from capicua.laptop.chosen_backups import found_backups
from common.refusals import Refusal
from desk import backups
from desk.rounds.publishing import publish_schedule
from tests import builders
from tests.files.events import run
from tests.files.test_archive import VERSIONS
from tournaments.accounts.credentials import create_first_director, new_setup_key
from tournaments.models import Tournament


def on_sqlite(test):
    """On PostgreSQL there is only a refusal to test."""
    return pytest.mark.django_db(transaction=True)(test) if connection.vendor == "sqlite" else None


@pytest.fixture
def folder(settings, tmp_path):
    settings.HOME = tmp_path
    return tmp_path / "backups"


def ask(path, query):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        return file.execute(query).fetchall()


def unpacked(version, tmp_path):
    (path := tmp_path / "old.sqlite3").write_bytes(gzip.decompress((version / "backup.sqlite3.gz").read_bytes()))
    return path


@on_sqlite
def test_a_restore_brings_back_the_table_codes_and_keeps_what_it_replaces(folder, tmp_path):
    builders.next_round(cup := builders.tournament(2))
    codes = list(cup.table_set.values_list("code"))
    run("backup", tmp_path / "copy")
    cup.delete()
    builders.tournament(0, slug="later")
    run("restore", tmp_path / "copy")
    assert list(Tournament.objects.get().table_set.values_list("code")) == codes
    [kept] = folder.glob("*-replaced.sqlite3")
    assert ask(kept, "SELECT slug FROM tournaments_tournament") == [("later",)]


@on_sqlite
def test_after_a_restore_the_desk_says_what_to_do_until_that_is_done(desk, folder, tmp_path):
    builders.first_game(time_zone="America/Santo_Domingo")
    builders.tournament(0, slug="other")
    run("backup", tmp_path / "copy")
    ask(tmp_path / "copy", "UPDATE capicua_backup SET made_at = '2999-04-03T19:30:00+00:00'")
    notice = "as it stood in the backup of 3 Apr, 15:30."
    assert notice not in desk.get("/desk/cup/floor/").text
    run("restore", tmp_path / "copy")
    assert all(notice in desk.get(f"/desk/cup/{page}/").text for page in ("floor", "teams"))
    assert notice not in desk.post("/desk/cup/floor/restored/", follow=True).text
    assert "as it stood in the backup" in desk.get("/desk/other/teams/").text


@on_sqlite
def test_after_a_restore_the_desk_is_told_whose_sendings_no_phone_keeps(desk, folder, tmp_path):
    events = {"cup": {}, "open": {"sign_up": True}, "league": {"league": True}, "at-bars": {}}
    for slug, settings in events.items():
        event = builders.tournament(2, slug=slug, pairs_per_team=1, **settings)
    builders.next_round(event).matches.update(venue="Bar Sol")
    run("backup", tmp_path / "copy")
    run("restore", tmp_path / "copy")
    pages = {slug: desk.get(f"/desk/{slug}/teams/").text for slug in events}
    assert [slug for slug, page in pages.items() if "Ask whoever signed up" in page] == ["open"]
    assert [slug for slug, page in pages.items() if "Ask the captains" in page] == ["league", "at-bars"]


@on_sqlite
def test_a_file_that_is_no_sound_backup_of_this_version_changes_nothing(folder, tmp_path):
    builders.tournament(0)
    backups.write_backup(newer := tmp_path / "newer")
    (tmp_path / "cut").write_bytes(newer.read_bytes()[:100_000])
    (tmp_path / "empty").touch()
    ask(tmp_path / "foreign", "CREATE TABLE recipes (name)")
    ask(newer, "INSERT INTO django_migrations (app, name, applied) VALUES ('gameplay', '0099_later', '2040-01-01')")
    ask(newer, "UPDATE capicua_backup SET version = '9.4'")
    causes = {"newer": r"newer Capicúa \(9.4\)", "cut": "damaged", "empty": "not a backup", "foreign": "not a backup"}
    for name, cause in (causes | {"absent": "cannot be read"}).items():
        with pytest.raises(Refusal, match=cause):
            restoring.restore(tmp_path / name)
    assert Tournament.objects.count() == 1
    assert not folder.exists()


@on_sqlite
def test_a_backup_is_refused_where_it_cannot_or_must_not_be_written(tmp_path):
    for target, cause in (backups.database_file(), "database itself"), (tmp_path / "no" / "such", "cannot be written"):
        with pytest.raises(CommandError, match=cause):
            run("backup", target)


@on_sqlite
def test_the_latest_backups_are_the_last_made_though_the_clock_was_set_back(folder, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_OF_ROUNDS", 2)
    cup, noon = builders.tournament(8, pairs_per_team=1), timezone.now()
    for hours in range(4):
        now = noon - timedelta(hours=hours)
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        builders.next_round(cup)
        latest = backups.latest_automatic_backup()
        assert latest.name.endswith(f"round-{hours + 1}.sqlite3")
        os.utime(latest, (now.timestamp(), now.timestamp()))
    assert [found.path.stem[-7:] for found in found_backups(None)] == ["round-4", "round-3"]


@on_sqlite
def test_a_backup_is_made_before_each_round_and_the_latest_few_are_kept(folder, monkeypatch):
    monkeypatch.setattr(backups, "KEPT_OF_ROUNDS", 2)
    cup = builders.tournament(8, pairs_per_team=1)
    for _round in range(3):
        builders.next_round(cup)
    publish_schedule(cup.pk, builders.director())
    kept = sorted(folder.iterdir())
    assert [path.name.partition("Z-")[2] for path in kept] == [f"cup-before-round-{n}.sqlite3" for n in (3, 4)]
    assert ask(kept[-1], "SELECT count(*) FROM tournaments_round") == [(3,)]


@on_sqlite
def test_a_backup_that_fails_does_not_stop_the_round_and_the_desk_says_so_until_one_is_made(folder, caplog, desk):
    folder.write_text("in the way")
    assert builders.next_round(builders.tournament(2)).published_at
    assert "No backup was made" in caplog.text
    for page in "rounds/1/", "floor/":
        assert "The backup before the last round was not made." in desk.get(f"/desk/cup/{page}").text
    assert "was not made" in desk.post("/desk/cup/floor/backup/", follow=True).text

    folder.unlink()
    for _twice in range(2):
        page = desk.post("/desk/cup/floor/backup/", follow=True).text
        assert ("The backup is made." in page, "was not made" in page) == (True, False)
    [made] = folder.iterdir()
    assert ask(made, "SELECT count(*) FROM tournaments_round") == [(1,)]


@on_sqlite
def test_a_copied_data_folder_is_read_where_sqlite_cannot_open_it(folder, tmp_path, monkeypatch):
    """So it is on a network share, whose path makes no URI and which has no shared memory."""
    builders.hand(builders.first_game(), "home", 30)
    (share := tmp_path / "share").mkdir()
    for ending in "", "-wal":
        shutil.copyfile(f"{backups.database_file()}{ending}", share / f"capicua.sqlite3{ending}")
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: connect("/" if "share" in str(path) else path, **options)
    )

    found = backup_files.inspect_backup(share / "capicua.sqlite3")
    assert [(each.name, each.rounds, each.hands) for each in found.tournaments] == [("Cup", 1, 1)]
    assert found.made_at == Tournament.objects.get().log.first().at


@on_sqlite
def test_a_migration_is_preceded_by_a_backup_and_the_backup_command_never_migrates(folder, tmp_path):
    run("migrate", "sessions", "zero")
    run("backup", tmp_path / "copy")
    assert "django_session" not in connection.introspection.table_names()
    database.migrate_if_needed()
    [before] = folder.glob("*-before-upgrade.sqlite3")
    assert ask(before, "SELECT name FROM sqlite_master WHERE name = 'django_session'") == []
    assert "django_session" in connection.introspection.table_names()


@pytest.mark.django_db(transaction=True)
def test_only_the_director_who_set_it_up_downloads_a_backup(client, api, desk, folder):
    builders.tournament(0)
    create_first_director(new_setup_key(), "Ana", "a long password")
    assert (desk.post("/backup/").status_code, api.get("/api/v1/backup/").status_code) == (403, 403)
    assert "Download a backup" not in desk.get("/desk/cup/files/").text
    answer = builders.api_as("Ana").get("/api/v1/backup/")
    if connection.vendor == "sqlite":
        assert answer.content.startswith(b"SQLite format 3")
    else:
        assert (answer.status_code, "pg_dump --format=custom" in answer.json()["detail"]) == (409, True)


@pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
def test_the_backup_of_every_version_replaces_a_damaged_database_and_serves(version, installation, tmp_path):
    installation.home.mkdir(exist_ok=True)
    (installation.home / "capicua.sqlite3").write_bytes(b"ruined" * 1000)
    backup = unpacked(version, tmp_path)
    assert installation.run("restore", backup).returncode == 0
    [kept] = (installation.home / "backups").glob("*-replaced.sqlite3")
    assert kept.read_bytes().startswith(b"ruined")

    installation.serve()
    refused = installation.run("restore", backup)
    assert (refused.returncode, refused.stderr) == (1, "The server is running. Stop it, and then restore.\n")
    assert installation.run("backup", tmp_path / "while-serving").returncode == 0
    table = json.loads(installation.run("standings", "cup", "--format", "json").stdout)
    expected = json.loads((version / "standings.json").read_text("utf-8"))
    assert [row["points"] for row in table] == [row["points"] for row in expected.values()]


@on_sqlite
@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
def test_a_backup_does_not_take_the_place_of_a_pipe_or_a_link(folder, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(CommandError, match="is not an ordinary file"):
        run("backup", pipe)
    assert pipe.is_fifo()
    (link := tmp_path / "latest").symlink_to(tmp_path / "copy")
    run("backup", link)
    assert link.is_symlink()
    assert (tmp_path / "copy").read_bytes().startswith(b"SQLite")
