"""A backup or a restore meets a full disk, or is killed."""

import errno
import os
import shutil
import signal
from contextlib import contextmanager

import pytest
from django.db import connection

from capicua.restoring import restore
from common.refusals import Refusal
from desk import backups
from tests import builders
from tests.faults.doomed import run_doomed
from tests.faults.laptop import query

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("linux")]
# On PostgreSQL, `backup` and `restore` only refuse.
__test__ = connection.vendor == "sqlite"

SLUGS = "SELECT slug FROM tournaments_tournament"


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()
    return settings.HOME


@pytest.fixture
def backup(tmp_path):
    """Of the tournament `cup`. It is well above the size of the database, which by now has only `later`."""
    cup = builders.tournament(0)
    backups.write_backup(path := tmp_path / "backup.sqlite3")
    query(path, "CREATE TABLE bulk AS SELECT zeroblob(4000000) AS filling")
    cup.delete()
    builders.tournament(0, slug="later")
    return path


@contextmanager
def no_file_above(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_backup_that_does_not_fit_leaves_the_last_one_and_no_litter(backup):
    before = backup.read_bytes()
    with pytest.raises(Refusal, match="cannot be written"), no_file_above(100_000):
        backups.write_backup(backup)

    assert backup.read_bytes() == before
    assert list(backup.parent.glob(".*")) == []


def test_a_backup_names_the_disk_that_is_full(backup, monkeypatch):
    def no_room(*files):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(backups, "put_in_place", no_room)
    with pytest.raises(Refusal) as refused:
        backups.write_backup(backup)

    assert f"the disk that holds {backup.parent} is full" in refused.value.message


def test_the_backup_before_a_round_does_not_take_the_last_room(home, monkeypatch, caplog):
    cup = builders.tournament(4, pairs_per_team=1)
    builders.next_round(cup)
    nearly_full = shutil.disk_usage(home)._replace(free=20_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)

    assert builders.next_round(cup).published_at
    assert [path.name.partition("Z-")[2] for path in (home / "backups").iterdir()] == ["cup-before-round-1.sqlite3"]
    assert "No backup was made before round 2: the disk is nearly full" in caplog.text


# The second is room for a copy of the backup, and not for the same pages with their headers in SQLite's log.
@pytest.mark.parametrize("room", [-1000, 1000], ids=["while it is checked", "while it is written"])
def test_a_restore_that_does_not_fit_changes_nothing_and_blames_the_disk(backup, room):
    with pytest.raises(Refusal, match=r"Nothing was restored\..* full"), no_file_above(backup.stat().st_size + room):
        restore(backup)

    assert query(backups.database_file(), SLUGS) == [("later",)]


def test_a_restore_that_is_killed_changes_nothing_and_the_next_clears_up(backup, installation, home):
    backups.write_backup(database := home / "capicua.sqlite3")
    query(database, "PRAGMA journal_mode=WAL")
    size = backup.stat().st_size

    assert run_doomed(installation, "killed", size + 1000, "restore", backup).returncode == -signal.SIGXFSZ
    assert (home / "capicua.sqlite3-wal").stat().st_size > size
    assert query(database, SLUGS) == [("later",)]
    assert query(database, "PRAGMA integrity_check") == [("ok",)]

    (litter,) = home.glob(".capicua-*")
    os.utime(litter, (0, 0))
    assert installation.run("restore", backup).returncode == 0
    assert query(database, SLUGS) == [("cup",)]
    assert list(home.glob(".capicua-*")) == []


def test_a_killed_restore_over_a_damaged_database_does_not_leave_an_empty_installation(backup, installation, home):
    ruined = b"ruined" * 1_000_000
    (database := home / "capicua.sqlite3").write_bytes(ruined)

    assert run_doomed(installation, "killed", len(ruined) - 1, "restore", backup).returncode == -signal.SIGXFSZ
    assert database.read_bytes() == ruined
