"""What goes wrong on Windows, played on any system. The installer's check meets the real thing under Wine."""

import asyncio
import logging
import re
import socket
from pathlib import Path

import pytest

from capicua.server import logs
from capicua.server.event_loop import accept_until_one_stays
from common import disk
from tests.paths import ROOT


def failing(times, error, then):
    errors = [error] * times

    def step(*arguments):
        if errors:
            raise errors.pop()
        return then(*arguments)

    return step


def test_callers_that_hang_up_do_not_end_the_accepting_but_a_closed_port_does():
    async def stays(listener):
        return "the 41st"

    with socket.socket() as listener:
        assert asyncio.run(accept_until_one_stays(failing(40, ConnectionResetError(), stays), listener)) == "the 41st"
    with pytest.raises(ConnectionResetError):
        asyncio.run(accept_until_one_stays(failing(1, ConnectionResetError(), stays), listener))


def test_a_file_that_a_scanner_holds_is_waited_for_briefly(monkeypatch, tmp_path):
    pauses, replace = [], Path.replace
    monkeypatch.setattr(disk.time, "sleep", pauses.append)
    monkeypatch.setattr(Path, "replace", failing(3, PermissionError(), replace))
    disk.write_whole(tmp_path / "file", "new")
    assert ((tmp_path / "file").read_text(), len(pauses)) == ("new", 3)

    monkeypatch.setattr(Path, "replace", failing(100, PermissionError(), replace))
    with pytest.raises(PermissionError):
        disk.write_whole(tmp_path / "file", "newer")
    assert ((tmp_path / "file").read_text(), sum(pauses) < 5) == ("new", True)


def test_the_log_rotates_and_hides_secrets(monkeypatch, tmp_path):
    for name in "", "multiprocessing":
        monkeypatch.setattr(logging.getLogger(name), "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    monkeypatch.setattr(logs, "FILE_BYTES", 500)
    monkeypatch.setattr(logs, "Console", logging.NullHandler)
    logs.log_to_file(tmp_path)
    for number in range(100):
        logging.getLogger("capicua").error("Fault %s at /team/sesame/", number)
    logging.getLogger().handlers[0].close()

    files = sorted((tmp_path / "logs").iterdir())
    assert [file.stat().st_size <= 500 for file in files] == [True] * 4
    assert files[0].read_text().endswith("Fault 99 at /team/[hidden]/\n")


def test_no_page_asks_for_a_command():
    asking = re.compile(r"terminal|Ctrl-C|run\.py|the command|pg_dump|\s--[a-z]{3}")
    pages = [*(ROOT / "templates").rglob("*.html"), *ROOT.glob("gameplay/*/texts.py")]
    assert len(pages) > 100
    assert [page.name for page in pages if asking.search(page.read_text("utf-8"))] == []
