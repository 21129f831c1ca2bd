import io
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

import segno
from django.core.management import CommandParser
from django.urls import reverse
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from capicua.server import listen, serve
from tournaments import hall
from tournaments.accounts import needs_setup, new_setup_key


class Command(CapicuaCommand):
    help = _("Serves the site. This is the default command.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N")
        parser.add_argument("--lan", action="store_true", help=_("open it to the hall's network"))

    def handle(self, port: int, lan: bool, **options: Any) -> None:
        listener = listen("0.0.0.0" if lan else "127.0.0.1", port)
        port = listener.getsockname()[1]
        address = f"http://127.0.0.1:{port}"
        self.stdout.write(_("Capicúa is at %(address)s (Ctrl-C stops it).") % {"address": f"{address}/"})
        if lan:
            hall.open_to_lan(port)
            self._show_hall_address()
        if needs_setup():
            link = address + reverse("setup", args=[new_setup_key()])
            self.stdout.write(_("Create the director's account with this one-time link: %(link)s") % {"link": link})
            _open_in_browser(link)
        self.stdout.flush()
        serve(listener)

    def _show_hall_address(self) -> None:
        addresses = [address + reverse("pad_code") for address in hall.lan_addresses()]
        if not addresses:
            self.stdout.write(
                _("This computer is on no network. Join the hall's Wi-Fi, and the desk shows the address.")
            )
            return
        self.stdout.write(_("Phones in the hall open %(address)s") % {"address": addresses[0]})
        drawing = io.StringIO()
        segno.make(addresses[0], micro=False).terminal(drawing, compact=True, border=2)
        # Output that cannot hold block characters still has the address.
        with suppress(UnicodeEncodeError):
            self.stdout.write(drawing.getvalue())
        if addresses[1:]:
            others = ", ".join(addresses[1:])
            self.stdout.write(_("On this computer's other networks: %(addresses)s") % {"addresses": others})
        if former := hall.former_address():
            message = _("The address has changed: it was %(address)s. Hands that wait on a phone are sent only there.")
            self.stdout.write(message % {"address": former})


def _open_in_browser(link: str) -> None:
    # With no screen, Python would start a text browser over the server's own terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
