import os
import sys
import threading
import webbrowser
from typing import Any

from django.core.management import CommandParser
from django.urls import reverse
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from capicua.server import listen, serve
from tournaments.accounts import needs_setup, new_setup_key


class Command(CapicuaCommand):
    help = _("Serves the site. This is the default command.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N")
        parser.add_argument("--lan", action="store_true", help=_("open it to the hall's network"))

    def handle(self, port: int, lan: bool, **options: Any) -> None:
        listener = listen("0.0.0.0" if lan else "127.0.0.1", port)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.stdout.write(_("Capicúa is at %(address)s (Ctrl-C stops it).") % {"address": f"{address}/"})
        if needs_setup():
            link = address + reverse("setup", args=[new_setup_key()])
            self.stdout.write(_("Create the director's account with this one-time link: %(link)s") % {"link": link})
            _open_in_browser(link)
        self.stdout.flush()
        serve(listener)


def _open_in_browser(link: str) -> None:
    # With no screen, Python would start a text browser over the server's own terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
