"""What a client is told for each way in which a database fails. The errors are the drivers' own."""

import errno
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django import db
from django.test import Client
from django.utils import timezone

from common.outages import outage_of
from common.side_process import SideProcess
from desk.models import Upload
from files.uploads import run_import
from gameplay.models import Hand
from tests import builders


def of_sqlite(tmp_path, *statements, held=None):
    path = tmp_path / "failing.sqlite3"
    with closing(sqlite3.connect(path)) as other, closing(sqlite3.connect(path, timeout=0)) as database:
        if held:
            other.execute(held)
        with pytest.raises(sqlite3.Error) as raised:
            database.executescript(";".join(statements))
    return raised.value


def test_sqlites_failures_are_told_from_a_faulty_query(tmp_path):
    table = "CREATE TABLE hands (entry)"
    assert outage_of(of_sqlite(tmp_path, table, held="BEGIN IMMEDIATE")) == "busy"
    assert outage_of(of_sqlite(tmp_path, "PRAGMA max_page_count=1", table)) == "disk_full"
    assert outage_of(of_sqlite(tmp_path, "PRAGMA query_only=ON", table)) == "disk_failed"
    assert outage_of(of_sqlite(tmp_path, "SELECT * FROM locked")) is None
    (tmp_path / "failing.sqlite3").write_text("This was written over the database. " * 10)
    assert outage_of(of_sqlite(tmp_path, table)) == "database_damaged"


def fill_the_disk():
    raise db.OperationalError from psycopg.errors.DiskFull()


def test_an_outage_in_a_side_process_is_still_known_for_one():
    side = SideProcess()
    with pytest.raises(db.OperationalError) as raised:
        side.run(fill_the_disk)
    side.end()

    assert outage_of(raised.value) == "disk_full"


def fail_queries(error, only=""):
    def failing(execute, sql, *arguments):
        if only not in sql:
            return execute(sql, *arguments)
        if isinstance(error, OSError):
            raise error
        # As Django wraps a driver's error, whichever driver these tests run on.
        raise getattr(db, type(error).__name__, db.OperationalError)(*error.args) from error

    return db.connection.execute_wrapper(failing)


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (psycopg.OperationalError("connection refused"), "database_down"),
        (psycopg.InterfaceError("the connection is closed"), "database_down"),
        (psycopg.errors.AdminShutdown(), "database_down"),
        (psycopg.errors.TooManyConnections(), "database_down"),
        (psycopg.errors.DiskFull(), "disk_full"),
        (psycopg.errors.DeadlockDetected(), "busy"),
        (OSError(errno.ENOSPC, "No space left on device"), "disk_full"),
    ],
    ids=repr,
)
def test_a_call_is_told_the_cause_and_to_come_again(api, error, code):
    with fail_queries(error):
        answer = api.post("/api/v1/tournaments/", {"name": "Cup"})

    assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (503, code, "5")
    # Of these, only a full disk leaves a database that answers and takes nothing.
    is_refusing = isinstance(error, psycopg.errors.DiskFull)
    health = {"database": "down", "cause": "disk_full"} if is_refusing else {"database": "up"}
    assert api.get("/healthz").json() == health


def test_a_small_import_that_was_refused_is_not_stored_later_unasked(api):
    builders.tournament(2, pairs_per_team=1)
    sheet = "round,rotation,home_team,home_pair,away_team,away_pair,hand,end,winner,home_pips,away_pips\n"
    sheet += "1,1,T1,1,T2,1,1,domino,home,5,15"
    with fail_queries(psycopg.errors.DiskFull(), only='INSERT INTO "gameplay_hand"'):
        assert api.post("/api/v1/tournaments/cup/sheets/", sheet, content_type="text/csv").status_code == 503

    Upload.objects.update(due_at=timezone.now())
    run_import(Upload.objects.get().pk)
    assert not Hand.objects.exists()


def test_a_page_says_what_is_wrong_in_its_language_and_needs_no_database(desk):
    builders.tournament(2)
    desk.raise_request_exception = False
    with fail_queries(psycopg.errors.DiskFull()):
        shown = desk.get("/desk/cup/", headers={"Accept-Language": "es"})
        sent = desk.post("/demo/")

    assert (shown.status_code, shown["Retry-After"], sent.status_code) == (503, "5", 503)
    assert "está lleno" in shown.text
    assert "reloading it sends again" in sent.text


@pytest.mark.django_db
def test_a_fault_in_the_program_is_not_passed_off_as_an_outage():
    with fail_queries(psycopg.errors.UndefinedColumn()):
        assert Client(raise_request_exception=False).get("/").status_code == 500
