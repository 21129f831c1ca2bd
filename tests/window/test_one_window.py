"""However often the shortcut is double-clicked, there is one window, and never none."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from capicua.server.window import launch
from capicua.server.window.leftovers import end_leftovers
from capicua.server.window.one_window import OneWindow, Request


@pytest.mark.parametrize("first_is_closing", [False, True])
def test_a_second_start_opens_a_window_only_if_the_first_is_closing(tmp_path, first_is_closing):
    first, second = OneWindow(tmp_path), OneWindow(tmp_path)
    assert first.claim_or_ask(Request.SHOW)
    with ThreadPoolExecutor() as pool:
        opens = pool.submit(second.claim_or_ask, Request.SHOW)
        while not first.is_asked(Request.SHOW):
            time.sleep(0.01)
        first.release() if first_is_closing else first.take(Request.SHOW)
        assert opens.result(30) is first_is_closing


def test_a_request_left_for_an_earlier_window_does_not_close_the_next(tmp_path):
    (tmp_path / "window.quit").touch()
    window = OneWindow(tmp_path)
    assert (window.claim(), window.is_asked(Request.QUIT)) == (True, False)


def test_a_data_folder_that_cannot_be_made_is_a_sentence_in_a_window(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("CAPICUA_HOME", str(tmp_path / "a file" / "home"))
    monkeypatch.setenv("LANGUAGE", "pl")
    shown = []
    monkeypatch.setattr(launch, "_show_failure", shown.append)

    assert launch.main([]) == 1
    assert shown[0].startswith(f"Capicúa nie może zapisywać w swoim folderze danych, {tmp_path / 'a file' / 'home'}")


@pytest.mark.skipif(sys.platform == "win32", reason="the installer's trial covers Windows")
def test_quitting_ends_what_hangs_in_the_programs_folder_and_nothing_else(tmp_path):
    def hang_in(folder):
        return subprocess.Popen([tmp_path / folder / "python", "60"], executable="sleep")

    with hang_in("program") as ours, hang_in("program 2") as another:
        end_leftovers(tmp_path / "program", grace_seconds=0.1)
        ours.wait(timeout=30)
        assert another.poll() is None
        another.kill()
