"""The window for a failure that leaves nothing else to offer."""

from capicua.server.window.screens import look
from capicua.server.window.words import gettext as _


def show_failure(sentence: str) -> None:
    root, body = look.new_window()
    look.text(body, _("Capicúa is not running"), look.HEADING, look.DANGER)
    look.text(body, sentence)
    look.button(body, _("Close"), root.destroy, main=True).focus_set()
    root.mainloop()
