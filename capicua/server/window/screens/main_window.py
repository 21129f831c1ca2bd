"""The window itself: the server's state, and what can be done in that state."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from types import TracebackType

from capicua.server.window import errands
from capicua.server.window.control import Phase, Status
from capicua.server.window.controller import Controller
from capicua.server.window.failures import sentence_for
from capicua.server.window.one_window import OneWindow, Request
from capicua.server.window.screens import look
from capicua.server.window.screens.password_screen import ask_for_a_password
from capicua.server.window.screens.rescue_screen import draw_rescue
from capicua.server.window.screens.restore_screen import choose_a_backup
from capicua.server.window.screens.stage import POLL_MILLISECONDS, Stage
from capicua.server.window.words import gettext as _


class MainWindow:
    def __init__(self, controller: Controller, one_window: OneWindow) -> None:
        self._controller, self._one_window = controller, one_window
        self._root, body = look.new_window()
        self._root.protocol("WM_DELETE_WINDOW", lambda: self._ask_if_phones_are_in(self._close))
        self._root.report_callback_exception = self._report
        self._stage = Stage(body, self._go_home)
        self._shown: Status | None = None
        self._home_screen: tk.Frame | None = None
        self._notice = self._refusal = ""
        self._wants_desk = self._is_closing = False

    def run(self) -> None:
        self._start()
        self._controller.do(errands.load_the_site)
        self._go_home()
        self._watch()
        self._root.mainloop()

    def _watch(self) -> None:
        if self._is_closing:
            return
        self._root.after(POLL_MILLISECONDS, self._watch)
        status = self._controller.status
        if self._one_window.is_asked(Request.QUIT):
            self._close()
        elif self._one_window.take(Request.SHOW):
            self._root.deiconify()
            self._root.focus_force()
            self._start()
        elif self._wants_desk and status.port:
            self._wants_desk = False
            self._follow(self._controller.open_desk(status.port))
        elif status != self._shown and self._home_screen and self._home_screen.winfo_exists():
            # After a restore the notice stays through the start that follows.
            self._notice = self._notice if status.phase in (Phase.STARTING, Phase.RUNNING) else ""
            self._draw(status)

    def _go_home(self, notice: str = "", refusal: str = "") -> None:
        if not self._is_closing:
            self._notice, self._refusal = notice, refusal
            self._draw(self._controller.status)

    def _draw(self, status: Status) -> None:
        heading, colour = {
            Phase.STARTING: (_("Capicúa is starting…"), look.WARNING),
            Phase.RUNNING: (_("Capicúa is running"), look.ACCENT),
            Phase.STOPPING: (_("Capicúa is stopping…"), look.WARNING),
            Phase.STOPPED: (_("Capicúa is stopped"), look.INK),
            Phase.FAILED: (_("Capicúa is not running"), look.DANGER),
        }[status.phase]
        self._shown, self._home_screen = status, (screen := self._stage.screen(heading, colour))
        if self._notice:
            look.text(screen, self._notice, look.STRONG, look.ACCENT)
        if self._refusal:
            look.text(screen, self._refusal, look.STRONG, look.DANGER)
        if status.phase is Phase.FAILED:
            self._draw_failed(screen, status)
        else:
            self._draw_usual(screen, status)

    def _draw_failed(self, screen: tk.Frame, status: Status) -> None:
        """Asks first whether the database is lost, since the server's own words for that are for a terminal."""
        waiting = look.text(screen, _("One moment…"))

        def draw(rescue: errands.Rescue | None) -> None:
            if screen.winfo_exists():
                waiting.destroy()
                if rescue:
                    draw_rescue(screen, rescue, self._stage, self._controller, self._start_again)
                else:
                    self._draw_usual(screen, status)

        self._stage.when_done(self._controller.do(errands.rescue), draw, lambda refusal: draw(None))

    def _draw_usual(self, screen: tk.Frame, status: Status) -> None:
        if status.port:
            self._draw_running(screen, status.port, status.hall_address)
        elif status.phase is Phase.STARTING:
            look.text(screen, _("The first start can take a minute."))
        elif status.phase is Phase.STOPPING:
            look.text(screen, _("One moment…"))
        else:
            look.text(screen, status.failure or _("The desk and the phones cannot reach it until you start it."))
            look.button(screen, _("Start Capicúa"), self._start_again, main=True).focus_set()
        look.text(screen, _("If you cannot get in:"), colour=look.MUTED).pack(pady=(look.MARGIN, 0))
        look.button_row(
            screen,
            (_("New password"), lambda: ask_for_a_password(self._stage, self._controller)),
            (_("Restore a backup"), lambda: choose_a_backup(self._stage, self._controller)),
        )

    def _draw_running(self, screen: tk.Frame, port: int, hall_address: str | None) -> None:
        if hall_address:
            look.text(screen, _("Phones in the hall open:")).pack(pady=0)
            look.text(screen, hall_address, look.HEADING)
        look.text(screen, _("Leave this window open: closing it stops Capicúa."))
        open_desk = look.button(
            screen, _("Open the desk"), lambda: self._follow(self._controller.open_desk(port)), main=True
        )
        open_desk.focus_set()
        look.button_row(
            screen,
            (
                _("Show the QR code") if hall_address else _("Let phones in"),
                lambda: self._follow(self._controller.open_phones_page(port)),
            ),
            (_("Stop"), lambda: self._ask_if_phones_are_in(self._stop)),
        )

    def _follow(self, job: Future) -> None:
        """Shows the job's refusal, if there is one."""
        self._stage.when_done(job, lambda nothing: None)

    def _start(self) -> None:
        self._stage.when_done(self._controller.start(), lambda nothing: setattr(self, "_wants_desk", True))

    def _start_again(self) -> None:
        self._start()
        self._go_home()

    def _stop(self) -> None:
        self._follow(self._controller.stop())
        self._go_home()

    def _ask_if_phones_are_in(self, action: Callable[[], None]) -> None:
        if self._is_closing or not self._controller.status.hall_address:
            action()
            return
        self._root.deiconify()
        screen = self._stage.screen(_("Stop Capicúa?"), look.WARNING)
        look.text(screen, _("Phones are let in. No hand will reach the desk until you start Capicúa again."))
        look.button(screen, _("Keep it running"), self._go_home, main=True).focus_set()
        look.button(screen, _("Stop"), action)

    def _close(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            look.text(self._stage.screen(_("Capicúa is stopping…"), look.WARNING), _("One moment…"))
            self._stage.when_done(self._controller.close(), self._vanish, self._vanish)

    def _vanish(self, outcome: object) -> None:
        self._root.destroy()

    def _report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        self._go_home(refusal=sentence_for(error, self._controller.home))
