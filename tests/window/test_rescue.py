"""A new password and a restore, done as the window does them: in a process of its own, which outlives the server."""

import subprocess
import sys
import textwrap

from tests.paths import ROOT

BEGINNING = """
import atexit, time, psutil
from capicua.home import open_home
from capicua.server.window import errands
from capicua.server.window.control import ServerControl
from capicua.server.window.controller import Controller

home, opened = open_home(), []
window = Controller(ServerControl(home, {ports}), lambda page: not opened.append(page))
atexit.register(lambda: window.close().result(60))

def answer(job, *arguments):
    future = window.do(lambda: job(*arguments))
    return future.exception(120).code if future.exception(120) else future.result()

def settled():
    while (status := answer(lambda: window.status)).phase.name in ("STARTING", "STOPPING"):
        time.sleep(0.1)
    return status

def holds_the_database():
    return any("sqlite3" in file.path for file in psutil.Process().open_files())
"""


def as_the_window(installation, ports, script):
    command = [sys.executable, "-c", BEGINNING.format(ports=ports) + textwrap.dedent(script)]
    done = subprocess.run(command, env=installation.environment, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


def test_a_new_password_ends_the_need_for_the_set_up_link(installation, ports):
    as_the_window(
        installation,
        ports,
        """
        window.start()
        port = settled().port
        assert answer(errands.account_names) == "no_account"
        window.open_phones_page(port).result()
        assert "/setup/" in opened.pop()

        from tournaments.accounts.credentials import director_named, user_named
        answer(director_named, "Begoña")
        assert answer(errands.account_names) == ["Begoña"]
        assert answer(errands.set_new_password, "Begoña", "la mula de seis", "la mula") == "passwords_differ"
        assert answer(errands.set_new_password, "Begoña", "mula", "mula") == "invalid"
        assert answer(errands.set_new_password, "Nadie", "la mula de seis", "la mula de seis") == "no_account"
        assert answer(errands.set_new_password, "Begoña", "la mula de seis", "la mula de seis") is None

        window.open_desk(port)
        window.open_phones_page(port).result()
        assert opened == [f"http://127.0.0.1:{port}/", f"http://127.0.0.1:{port}/laptop/"]
        assert not holds_the_database()
        assert user_named("Begoña").check_password("la mula de seis")
        """,
    )


def test_a_damaged_database_refuses_a_password_and_takes_a_restore(installation, ports):
    installation.run("token", "Begoña", check=True)
    installation.run("demo", "--teams", 2, check=True)
    installation.run("backup", installation.home / "copy", check=True)
    (installation.home / "capicua.sqlite3").write_bytes(b"This is no database. " * 500)
    as_the_window(
        installation,
        ports,
        """
        window.start()
        assert settled().phase.name == "FAILED"
        assert answer(errands.account_names) == "database_damaged"
        assert not holds_the_database()
        assert answer(errands.describe, home / "secret-key") == "not_a_backup"

        title, [(name, rounds, hands)] = answer(errands.describe, home / "copy")
        assert title.startswith("Backup of ") and rounds >= 1 and hands >= 9
        window.restore(home / "copy").result()
        assert settled().phase.name == "RUNNING"
        assert "Begoña" in answer(errands.account_names)

        # A restore that is refused does not leave the hall without its server.
        assert window.restore(home / "secret-key").exception().code == "not_a_backup"
        assert settled().phase.name == "RUNNING"
        assert not holds_the_database()
        """,
    )
