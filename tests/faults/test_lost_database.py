"""The database's file goes missing, is emptied, or is damaged."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.core.cache import cache
from django.core.management import CommandError
from django.db import connection

from capicua import cli
from capicua.laptop.preferences import remember
from capicua.lost_database import LostDatabase, backups_on_offer, refuse_if_lost
from capicua.server.window import errands
from common.database_file import Loss, loss_of
from common.outages import REFUSING
from desk import backups
from tests import builders
from tests.faults.laptop import query
from tests.files.events import run
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db(transaction=True)
__test__ = connection.vendor == "sqlite"

PAGE = 4096
HAND = {"key": "1", "number": 1, "end": "domino", "winner": "home", "points": 30}


@pytest.fixture
def database(settings, tmp_path):
    """Moves the tests' connection to a copy that may be ruined. It has a game in play, and a backup beside it."""
    settings.HOME = tmp_path
    builders.first_game()
    backups.write_backup(path := tmp_path / "capicua.sqlite3")
    connection.close()
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], str(path)
    yield path
    connection.close()
    connection.settings_dict["NAME"] = usual


def ruin_table(database, table):
    [(page,)] = query(database, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def with_no_tables(database):
    database.unlink()
    query(database, "PRAGMA journal_mode=WAL")


def test_each_loss_stops_each_command_which_offers_the_backup_and_writes_nothing(database, tmp_path, capsys):
    whole, [backup] = database.read_bytes(), backups.dated_backups()
    (copy := tmp_path / "copy").write_text("yesterday's")
    for ruin, loss in (
        (database.unlink, Loss.MISSING),
        (lambda: os.truncate(database, 0), Loss.EMPTY),
        (lambda: with_no_tables(database), Loss.EMPTY),
        *((lambda size=size: os.truncate(database, size), Loss.DAMAGED) for size in (50, PAGE, len(whole) - 100)),
        (lambda: database.write_bytes(bytes(len(whole))), Loss.DAMAGED),
    ):
        database.write_bytes(whole)
        ruin()
        left = database.exists() and database.read_bytes()
        assert loss_of(database) is loss
        for command in ("token", "Ana"), ("serve", "--port", "0", "--no-browser"), ("backup", copy):
            with pytest.raises(CommandError) as refused:
                run(*command)
            assert all(words in str(refused.value) for words in (loss.message, str(backup), "start_afresh"))
        assert (database.exists() and database.read_bytes(), copy.read_text()) == (left, "yesterday's")
    assert cli.main(["migrate"]) == 1
    assert str(backup) in capsys.readouterr().err


def test_damage_deep_in_the_file_stops_a_start_only_if_there_is_a_backup_to_offer(database):
    ruin_table(database, "gameplay_hand")
    refuse_if_lost()
    with pytest.raises(LostDatabase):
        refuse_if_lost(thorough=True)
    with pytest.raises(CommandError, match="The database is damaged"):
        run("backup", database.with_name("copy"))

    shutil.rmtree(backups.backups_folder())
    refuse_if_lost(thorough=True)


def test_a_second_copy_is_offered_first_and_remembered_when_its_stick_is_out(database, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    remember(second_copy={"folder": str(stick), "on_another_disk": True})
    [own] = backups.dated_backups()
    os.utime(own, (0, 0))
    backups.write_backup(second := stick / "capicua-copy-abc123.sqlite3")
    assert backups_on_offer() == [second, own]

    database.unlink()
    for folder in stick, own.parent:
        shutil.rmtree(folder)
    with pytest.raises(CommandError, match="second copy was kept in"):
        run("token", "Ana")


def test_the_window_offers_the_latest_whole_backup_and_a_restore_keeps_the_log(database):
    assert errands.rescue() is None
    backups.write_backup(good := backups.dated_path("cup-before-round-2"))
    backups.dated_path("cup-before-round-3").write_bytes(good.read_bytes()[:100_000])
    database.write_bytes(b"")
    database.with_name("capicua.sqlite3-wal").write_text("the latest hands")

    rescue = errands.rescue()
    assert (rescue.backup, rescue.tournaments) == (good, (("Cup", 1, 0),))
    errands.put_back(rescue.backup)

    assert (errands.rescue(), Tournament.objects.get().slug) == (None, "cup")
    [log] = backups.backups_folder().glob("*-replaced.sqlite3-wal")
    assert log.read_text() == "the latest hands"


def test_starting_afresh_takes_only_a_lost_database_and_no_later_backup_pushes_out_the_earlier(database, monkeypatch):
    with pytest.raises(CommandError, match="in good order"):
        run("start_afresh")
    connection.close()
    [earlier] = [path.read_bytes() for path in backups.dated_backups()]
    database.write_bytes(b"ruined" * 1000)

    run("start_afresh")

    assert not Tournament.objects.exists()
    monkeypatch.setattr(backups, "KEPT_OF_ROUNDS", 1)
    builders.first_game()
    assert [path.read_bytes() for path in backups.dated_backups()[:-1]] == [earlier, b"ruined" * 1000]


def test_health_is_down_from_the_first_refused_hand_until_the_file_is_sound(database, api, client):
    whole = database.read_bytes()
    [(game,)] = query(database, "SELECT min(id) FROM gameplay_game")
    connection.close()
    ruin_table(database, "gameplay_hand")

    assert api.post(f"/api/v1/games/{game}/hands/", HAND).json()["code"] == "database_damaged"
    for _then_and_once_the_pads_have_given_up in range(2):
        answer = client.get("/healthz")
        assert (answer.status_code, answer.json()) == (503, {"database": "down", "cause": "database_damaged"})
        cache.delete(REFUSING)

    connection.close()
    database.write_bytes(whole)
    assert client.get("/healthz").json() == {"database": "up"}


@pytest.mark.usefixtures("linux")
@pytest.mark.parametrize("ruin", [os.unlink, lambda path: os.truncate(path, 0)], ids=["deleted", "emptied"])
def test_no_hand_is_acknowledged_into_a_file_that_has_gone(database, api, client, ruin):
    [(game,)] = query(database, "SELECT min(id) FROM gameplay_game")
    assert client.get("/healthz").status_code == 200
    ruin(database)

    api.raise_request_exception = False
    assert client.get("/healthz").status_code == 503
    assert api.post(f"/api/v1/games/{game}/hands/", HAND).json()["code"] == "database_damaged"


def test_a_backup_reads_a_database_whose_disk_has_no_room_for_its_shared_memory(database, tmp_path, monkeypatch):
    """A really full disk answers so. A limit on the size of files cannot show it, since it would stop the copy too."""

    class OnAFullDisk(sqlite3.Connection):
        is_alone = False

        def execute(self, sql, *values):
            self.is_alone |= "EXCLUSIVE" in sql
            if not self.is_alone and "locking_mode" not in sql:
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
                raise error
            return super().execute(sql, *values)

    query(database, "PRAGMA journal_mode=WAL")
    connect = sqlite3.connect

    def connecting(path, **options):
        return connect(path, **options, factory=OnAFullDisk if path == database else sqlite3.Connection)

    monkeypatch.setattr(sqlite3, "connect", connecting)
    run("backup", tmp_path / "copy")
    with closing(connect(":memory:")) as downloaded:
        downloaded.deserialize(backups.backup_download().content)
        assert downloaded.execute("SELECT slug FROM tournaments_tournament, capicua_backup").fetchall() == [("cup",)]
    assert query(tmp_path / "copy", "SELECT slug FROM tournaments_tournament") == [("cup",)]
