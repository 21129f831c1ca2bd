"""Offers the backups in the place of a database that is lost, and a new beginning to whoever wants one."""

import tkinter as tk
from collections.abc import Callable

from capicua.server.window import errands
from capicua.server.window.controller import Controller
from capicua.server.window.screens import look
from capicua.server.window.screens.restore_screen import choose_a_backup, restore, show_tournaments
from capicua.server.window.screens.stage import Stage
from capicua.server.window.words import gettext as _


def draw_rescue(
    screen: tk.Frame, rescue: errands.Rescue, stage: Stage, controller: Controller, start: Callable[[], None]
) -> None:
    def choose() -> None:
        choose_a_backup(stage, controller)

    look.text(screen, rescue.sentence)
    if backup := rescue.backup:
        look.text(screen, rescue.title, look.STRONG)
        show_tournaments(screen, rescue.tournaments)
        look.button(screen, _("Restore this backup"), lambda: restore(stage, controller, backup), main=True).focus_set()
        look.button(screen, _("Choose another backup"), choose)
    else:
        look.button(screen, _("Restore a backup"), choose, main=True).focus_set()
    look.button_row(screen, (_("Try again"), start), (_("Start afresh"), lambda: _confirm(stage, controller, start)))


def _confirm(stage: Stage, controller: Controller, start: Callable[[], None]) -> None:
    def begin() -> None:
        look.text(stage.screen(_("Capicúa is starting…"), look.WARNING), _("One moment…"))
        stage.when_done(controller.do(errands.begin_anew), lambda nothing: start())

    screen = stage.screen(_("Start afresh?"), look.WARNING)
    look.text(screen, _("Capicúa begins with no tournaments and no accounts. The backups are kept."))
    look.button(screen, _("Cancel"), stage.go_home, main=True).focus_set()
    look.button(screen, _("Start afresh"), begin)
