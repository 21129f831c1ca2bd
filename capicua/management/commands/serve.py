import io
import os
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser
from django.urls import reverse
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from capicua.server import logs
from capicua.server.serving import listen, serve
from common import network
from common.lan_command import USUAL_PORT
from common.refusals import Refusal
from tournaments.accounts.credentials import needs_setup, new_setup_key

PARTS = ("web", "worker", "beat")
# Four web processes and the rest fit within the 100 connections that PostgreSQL allows at first.
MOST_WORKERS_BY_DEFAULT = 4
MOST_WORKERS = 64
SETUP_LINK_FILE = "setup-link"


class Command(CapicuaCommand):
    help = _("Serves the site. This is the default command.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=USUAL_PORT, metavar="N")
        parser.add_argument("--lan", action="store_true", help=_("open it to the hall's network"))
        parser.add_argument("--no-browser", action="store_true", help=_("do not open the browser"))
        parser.add_argument("--workers", type=int, metavar="N", help=_("on a server: the number of web processes"))
        parser.add_argument("--only", choices=PARTS, help=_("on a server: run this part alone"))

    def handle(self, port: int, lan: bool, workers: int | None, only: str | None, **options: Any) -> None:
        logs.catch_strays()
        if settings.REDIS_URL:
            self._supervise(port, lan, workers, only)
            return
        if workers is not None or only:
            raise Refusal(_("--workers and --only are for a server, which needs both DATABASE_URL and REDIS_URL."))
        if os.environ.get("REDIS_URL"):
            self.stderr.write(_("REDIS_URL is not used, because DATABASE_URL names no PostgreSQL database."))
        listener = listen(_host(lan), port)
        self._announce(listener.getsockname()[1], lan)
        serve(listener)

    def _supervise(self, port: int, lan: bool, workers: int | None, only: str | None) -> None:
        if sys.platform == "win32":
            raise Refusal(_("The server set-up does not run on Windows. Unset REDIS_URL to serve from one process."))
        from capicua.server.cluster.processes import background_parts, supervise, web_parts

        count = min(os.cpu_count() or 1, MOST_WORKERS_BY_DEFAULT) if workers is None else workers
        if not 1 <= count <= MOST_WORKERS:
            raise Refusal(_("--workers takes a number from 1 to %(most)s.") % {"most": MOST_WORKERS})
        parts = background_parts(only)
        if only in (None, "web"):
            # This socket shares its port with nobody, so it shows that no other server is there.
            with listen(_host(lan), port) as trial:
                port = trial.getsockname()[1]
            parts += web_parts(_host(lan), port, count)
            self._announce(port, lan)
        supervise(parts)

    def _announce(self, port: int, lan: bool) -> None:
        address = f"http://127.0.0.1:{port}"
        self.stdout.write(_("Capicúa is at %(address)s (Ctrl-C stops it).") % {"address": f"{address}/"})
        if settings.PUBLIC_URL:
            self.stdout.write(_("Its public address is %(address)s") % {"address": f"{settings.PUBLIC_URL}/"})
        elif lan:
            network.open_to_lan(port)
            self._show_hall_address()
        (settings.HOME / SETUP_LINK_FILE).unlink(missing_ok=True)
        first_page, first_start = f"{address}/", needs_setup()
        if first_start:
            first_page = (settings.PUBLIC_URL or address) + reverse("setup", args=[new_setup_key()])
            self._give_setup_link(first_page)
        self.stdout.flush()
        # A later start with no terminal is a script's, and nobody is there to look.
        if (first_start or self.stdout.isatty()) and not _on_a_server():
            _open_in_browser(first_page)

    def _give_setup_link(self, link: str) -> None:
        if _on_a_server() and not self.stdout.isatty():
            # A service's output goes into a log, which more people read.
            path = settings.HOME / SETUP_LINK_FILE
            path.touch(mode=0o600)
            path.write_text(f"{link}\n", encoding="utf-8")
            self.stdout.write(
                _("The one-time link that creates the director's account is in %(path)s") % {"path": path}
            )
            return
        self.stdout.write(_("Create the director's account with this one-time link: %(link)s") % {"link": link})

    def _show_hall_address(self) -> None:
        addresses = [address + reverse("pad_code") for address in network.lan_addresses()]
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
        if former := network.former_address():
            message = _("The address has changed: it was %(address)s. Hands that wait on a phone are sent only there.")
            self.stdout.write(message % {"address": former})


def _on_a_server() -> bool:
    return bool(settings.REDIS_URL or settings.PUBLIC_URL)


def _host(lan: bool) -> str:
    return "0.0.0.0" if lan else "127.0.0.1"


def _open_in_browser(link: str) -> None:
    # With no screen, Python would start a text browser over the server's own terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
