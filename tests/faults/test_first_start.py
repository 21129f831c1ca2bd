"""A first start that is cut short must leave nothing that spoils the next."""

import signal
import sqlite3
from contextlib import closing
from urllib.request import urlopen

from tests.faults.doomed import run_doomed
from tests.faults.laptop import query
from tests.paths import ROOT


def last_words(done):
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr.splitlines()[-1]


def test_a_start_fails_at_each_step_in_turn_and_the_next_one_serves(linux, installation):
    home = installation.home

    assert "cannot write to its data folder" in last_words(run_doomed(installation, "full", 20, "--port", 0))
    assert not (home / "secret-key").exists()

    assert "may be full" in last_words(run_doomed(installation, "full", 60_000, "--port", 0))
    assert len((home / "secret-key").read_text()) >= 50

    assert run_doomed(installation, "migrating", "gameplay", "--port", 0).returncode == -signal.SIGKILL
    migrated = {app for (app,) in query(home / "capicua.sqlite3", "SELECT app FROM django_migrations")}
    assert "contenttypes" in migrated
    assert "gameplay" not in migrated

    assert installation.run("token", "Ana").returncode == 0
    with closing(sqlite3.connect(home / "capicua.sqlite3")) as reader:
        # A reader keeps SQLite's shared memory in being, so that the first file to outgrow the room is a static one.
        reader.execute("SELECT * FROM django_migrations").fetchall()
        assert "is full" in last_words(run_doomed(installation, "full", 30_000, "--port", 0))
    assert (home / "static" / "unfinished").exists()

    installation.serve()
    (collected,) = (home / "static").iterdir()
    with urlopen(f"{installation.address}/static/{collected.name}/scoring/preview.png") as answer:
        assert answer.read() == (ROOT / "scoring/static/scoring/preview.png").read_bytes()
