"""The window runs a real server, and knows how it is."""

import socket
import time

import psutil
import pytest

from capicua.server.instances import in_use_by_a_server, running_servers
from capicua.server.window.control import Phase, Status
from capicua.server.window.controller import Controller
from capicua.server.window.failures import why_it_ended
from capicua.server.window.ports import choose_port, remember_port
from common.refusals import Refusal


def settled(server):
    for _ in range(1200):
        if (status := server.status()).phase is not Phase.STARTING:
            return status
        time.sleep(0.1)
    raise AssertionError("it is still starting")


def test_it_starts_beside_another_program_stops_and_comes_back_on_the_same_port(server, ports):
    with socket.create_server(("127.0.0.1", ports[0])):
        server.start()
        assert server.status() == Status(Phase.STARTING)
        first = settled(server)
    assert (first.phase, first.port in ports[1:], first.hall_address) == (Phase.RUNNING, True, None)

    server.stop()
    assert (server.status(), running_servers(server.home)) == (Status(Phase.STOPPED), [])

    server.start()
    assert settled(server) == first


def test_it_attaches_to_a_server_that_is_running_and_can_stop_it(server, installation):
    installation.serve()
    server.start()
    assert server.status() == Status(Phase.RUNNING, installation.port)
    assert len(running_servers(server.home)) == 1

    server.stop()
    assert installation.server.wait(timeout=30) == 0


def test_a_damaged_database_is_a_sentence_in_the_computers_language(server, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    (server.home / "capicua.sqlite3").write_bytes(b"This is no database. " * 500)
    server.start()

    status = settled(server)
    assert status.phase is Phase.FAILED
    assert status.failure.startswith("La base de datos está dañada.")


def test_a_server_that_is_killed_has_failed(server):
    server.start()
    settled(server)
    (instance,) = running_servers(server.home)
    psutil.Process(int(instance.lock.stem.removeprefix("server-"))).kill()
    while running_servers(server.home):
        time.sleep(0.05)

    status = settled(server)
    assert (status.phase, str(server.home / "logs") in status.failure) == (Phase.FAILED, True)


def test_a_server_that_will_not_stop_is_not_said_to_have_stopped(server):
    with in_use_by_a_server(server.home), pytest.raises(Refusal) as refused:
        server.stop(seconds=0.3)
    assert refused.value.code == "still_running"


@pytest.mark.parametrize(
    ("exit_status", "last_words", "shown"),
    [
        (1, "Preparing the database…\r\nThe disk is full.\r\n", "The disk is full."),
        (1, 'Traceback (most recent call last):\n  File "x.py", line 1\nKeyError: 3\n', None),
        (1, "Preparing the database…\n", None),
        (3221225477, "A warning.\n", None),
    ],
)
def test_only_a_refusal_is_shown_in_the_servers_own_words(server, exit_status, last_words, shown):
    otherwise = f"Something unexpected went wrong. The details are in the folder {server.home / 'logs'}"
    assert why_it_ended(exit_status, last_words, server.home) == (shown or otherwise)


def test_a_remembered_port_that_is_taken_or_garbled_is_passed_over(tmp_path, ports):
    with socket.create_server(("127.0.0.1", 0)) as other:
        remember_port(tmp_path, other.getsockname()[1])
        assert choose_port(tmp_path, ports) == ports[0]
    for garbled in b"\xff", b"99999", b"":
        (tmp_path / "window-port").write_bytes(garbled)
        assert choose_port(tmp_path, ports) == ports[0]


def test_with_no_free_port_the_window_goes_on_saying_so(server, ports):
    with socket.create_server(("127.0.0.1", ports[0])):
        controller = Controller(type(server)(server.home, ports[:1]))
        controller.start()
        status = controller.do(lambda: controller.status).result(30)
    controller.close().result(30)
    assert (status.phase, "every port" in status.failure) == (Phase.FAILED, True)


def test_a_fault_in_a_job_is_logged_and_becomes_a_sentence(server):
    controller = Controller(server)
    refusal = controller.do(lambda: 1 / 0).exception(30)
    controller.close().result(30)

    assert str(server.home / "logs") in refusal.message
    assert "ZeroDivisionError" in (server.home / "logs" / "window.log").read_text("utf-8")
