"""Restores a backup, after showing what is in it."""

import tkinter as tk
from collections.abc import Sequence
from pathlib import Path
from tkinter import filedialog, ttk

from capicua.server.window import errands
from capicua.server.window.controller import Controller
from capicua.server.window.screens import look
from capicua.server.window.screens.stage import Stage
from capicua.server.window.words import gettext as _

MOST_ROWS = 4


def choose_a_backup(stage: Stage, controller: Controller) -> None:
    screen = stage.screen(_("Restore a backup"))
    look.text(screen, _("One moment…"))
    backups = controller.home / "backups"
    chosen = filedialog.askopenfilename(
        parent=screen.winfo_toplevel(),
        title=_("Restore a backup"),
        initialdir=backups if backups.is_dir() else Path.home(),
        filetypes=[(_("Backups"), "*.sqlite3"), (_("All files"), "*")],
    )
    if chosen:
        backup = Path(chosen)
        job = controller.do(lambda: errands.describe(backup))
        stage.when_done(job, lambda summary: _confirm(stage, controller, backup, *summary))
    else:
        stage.go_home()


def _confirm(
    stage: Stage, controller: Controller, backup: Path, title: str, tournaments: list[tuple[str, int, int]]
) -> None:
    screen = stage.screen(title)
    show_tournaments(screen, tournaments)
    look.text(
        screen, _("It replaces every tournament and account.") + " " + _("What it replaces is kept as another backup.")
    )
    look.button(screen, _("Restore this backup"), lambda: restore(stage, controller, backup), main=True)
    look.button(screen, _("Cancel"), stage.go_home).focus_set()


def restore(stage: Stage, controller: Controller, backup: Path) -> None:
    look.text(stage.screen(_("Restoring…")), _("One moment…"))
    stage.when_done(controller.restore(backup), lambda nothing: stage.go_home(notice=_("The backup is restored")))


def show_tournaments(screen: tk.Frame, rows: Sequence[tuple[str, int, int]]) -> None:
    if not rows:
        look.text(screen, _("It holds no tournament."))
        return
    frame = look.panel(screen)
    frame.pack(pady=(0, look.GAP))
    headings = [_("Tournament"), _("Rounds"), _("Hands")]
    table = ttk.Treeview(frame, columns=headings, show="headings", height=min(len(rows), MOST_ROWS), selectmode="none")
    for place, heading in enumerate(headings):
        table.heading(place, text=heading, anchor="e" if place else "w")
        table.column(place, width=screen.winfo_pixels("80p"), stretch=not place, anchor="e" if place else "w")
    for row in rows:
        table.insert("", "end", values=row)
    if len(rows) > MOST_ROWS:
        bar = ttk.Scrollbar(frame, command=table.yview)
        table.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
    table.pack(fill="x")
