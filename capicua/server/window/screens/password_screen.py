"""Gives an account a new password."""

from tkinter import ttk

from capicua.server.window import errands
from capicua.server.window.controller import Controller
from capicua.server.window.screens import look
from capicua.server.window.screens.stage import Stage
from capicua.server.window.words import gettext as _


def ask_for_a_password(stage: Stage, controller: Controller) -> None:
    look.text(stage.screen(_("New password")), _("One moment…"))
    stage.when_done(controller.do(errands.account_names), lambda names: _form(stage, controller, names))


def _form(stage: Stage, controller: Controller, names: list[str]) -> None:
    screen = stage.screen(_("New password"))
    look.text(screen, _("Account")).pack(pady=0)
    account = ttk.Combobox(screen, values=names, state="readonly", font=look.TEXT)
    account.current(0)
    account.pack(fill="x", pady=(0, look.GAP))
    password, again = look.secret_field(screen, _("New password:")), look.secret_field(screen, _("The same again:"))
    fault = look.text(screen, "", colour=look.DANGER)

    def save() -> None:
        name, typed = account.get(), (password.get(), again.get())
        notice = _("%(name)s can sign in with the new password.") % {"name": name}
        job = controller.do(lambda: errands.set_new_password(name, *typed))
        stage.when_done(job, lambda nothing: stage.go_home(notice=notice), refuse)

    def refuse(sentence: str) -> None:
        if fault.winfo_exists():
            fault.configure(text=sentence)
        else:
            stage.go_home(refusal=sentence)

    look.button(screen, _("Save"), save, main=True)
    look.button(screen, _("Cancel"), stage.go_home)
    password.bind("<Return>", lambda event: again.focus_set())
    again.bind("<Return>", lambda event: save())
    password.focus_set()
