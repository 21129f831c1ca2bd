"""Opens the window, or shows the one that is open. The installer closes Capicúa with `--quit PROGRAM_FOLDER`."""

import ctypes
import sys
from contextlib import suppress
from pathlib import Path

from capicua.home import BadSetting, home_path, open_home
from capicua.server.window.failures import sentence_for
from capicua.server.window.one_window import OneWindow, Request
from capicua.server.window.words import gettext as _
from common.refusals import Refusal

ANY_PROCESS = -1
ERROR_ICON = 0x10


def main(arguments: list[str]) -> int:
    quitting = arguments[:1] == ["--quit"]
    home = home_path()
    try:
        _check_writable(home)
        if quitting:
            _quit(home, program=Path(arguments[1]))
        else:
            _open(home)
    except Exception as error:
        sentence = sentence_for(error, home)
        print(sentence, file=sys.stderr)
        if not quitting:
            _show_failure(sentence)
        return 1
    return 0


def _check_writable(home: Path) -> None:
    try:
        open_home()
    except BadSetting as error:
        message = _("Capicúa cannot write to its data folder, %(path)s (%(cause)s). Its disk may be full or missing.")
        raise Refusal(message % {"path": home, "cause": getattr(error.__cause__, "strerror", "")}) from error


def _quit(home: Path, program: Path) -> None:
    from capicua.server.window.control import ServerControl
    from capicua.server.window.leftovers import end_leftovers

    try:
        OneWindow(home).claim_or_ask(Request.QUIT)
        ServerControl(home).stop()
    finally:
        end_leftovers(program)


def _open(home: Path) -> None:
    if sys.platform == "win32":
        # Only the process that was just double-clicked may let another come to the front.
        ctypes.windll.user32.AllowSetForegroundWindow(ANY_PROCESS)
    one_window = OneWindow(home)
    if one_window.claim_or_ask(Request.SHOW):
        # These load DLLs, which a virus scanner may have taken away. Here that too becomes a sentence.
        from capicua.server.window.control import ServerControl
        from capicua.server.window.controller import Controller
        from capicua.server.window.screens.main_window import MainWindow

        MainWindow(Controller(ServerControl(home)), one_window).run()


def _show_failure(sentence: str) -> None:
    with suppress(Exception):
        from capicua.server.window.screens.failure_window import show_failure

        show_failure(sentence)
        return
    # Tk itself may be what failed.
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, sentence, "Capicúa", ERROR_ICON)
