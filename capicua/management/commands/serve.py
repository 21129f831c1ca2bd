import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser
from django.db import DatabaseError
from django.urls import reverse
from django.utils.translation import gettext as _

from capicua.dumps import RegularDumps
from capicua.laptop.running import Laptop, restore_and_start_again
from capicua.laptop.second_copy import SecondCopy
from capicua.lost_database import refuse_if_lost
from capicua.management.base import CapicuaCommand
from capicua.server import logs
from capicua.server.first_page import first_page, open_in_browser
from capicua.server.instances import in_use_by_a_server, running_servers, upkeep_lock
from capicua.server.listening import EVERYWHERE, LOOPBACK, USUAL_PORT, listen
from common import network
from common.adapters import adapters
from common.disk import write_whole
from common.refusals import Refusal
from desk.backups import can_back_up
from gameplay.online.bots import restart_turn_clocks
from tournaments.accounts.credentials import needs_setup

PARTS = ("web", "worker", "beat")
# Four web processes and the rest fit within the 100 connections that PostgreSQL allows at first.
MOST_WORKERS_BY_DEFAULT = 4
MOST_WORKERS = 64
SETUP_LINK_FILE = "setup-link"
PRINT_SECONDS = 2


class Command(CapicuaCommand):
    help = _("Serves the site. This is the default command.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, metavar="N")
        parser.add_argument("--lan", action="store_true", help=_("open it to the hall's network"))
        parser.add_argument("--copy-to", type=Path, metavar="FOLDER", help=_("keep a current backup in this folder"))
        parser.add_argument("--no-browser", action="store_true", help=_("do not open the browser"))
        parser.add_argument("--workers", type=int, metavar="N", help=_("on a server: the number of web processes"))
        parser.add_argument("--only", choices=PARTS, help=_("on a server: run this part alone"))

    def handle(self, port: int | None, lan: bool, copy_to: Path | None, **options: Any) -> None:
        logs.catch_strays()
        self.may_open_browser = not options["no_browser"] and not _on_a_server()
        if copy_to and _on_a_server():
            raise Refusal(_("--copy-to is for a laptop, and this is a server."))
        if settings.REDIS_URL:
            self._supervise(USUAL_PORT if port is None else port, lan, options["workers"], options["only"])
            return
        if options["workers"] is not None or options["only"]:
            raise Refusal(_("--workers and --only are for a server, which needs both DATABASE_URL and REDIS_URL."))
        if os.environ.get("REDIS_URL"):
            self.stderr.write(_("REDIS_URL is not used, because DATABASE_URL names no PostgreSQL database."))
        self._run_laptop(port, lan, copy_to)

    def _run_laptop(self, port: int | None, lan: bool, copy_to: Path | None) -> None:
        with ExitStack() as while_serving:
            # Of two starts at one moment, the second must find the first one's port.
            with upkeep_lock(settings.HOME):
                first = None if _on_a_server() else _port_already_served(port)
                if first is None:
                    refuse_if_lost(thorough=True)
                    second_copy = SecondCopy(copy_to)
                    listener = listen(_host(lan), USUAL_PORT if port is None else port)
                    instance = while_serving.enter_context(in_use_by_a_server(settings.HOME))
                    laptop = Laptop(listener, instance, second_copy)
            if first is not None:
                self._lead_to_the_first(first, asked_for_more=bool(lan or copy_to))
                return
            logs.log_to_file(settings.HOME)
            _restart_turn_clocks()
            self._announce(laptop.port, lan)
            if not can_back_up():
                RegularDumps().start()
            laptop.run()
        if laptop.to_restore:
            restore_and_start_again(*laptop.to_restore, laptop.port)

    def _lead_to_the_first(self, port: int, asked_for_more: bool) -> None:
        page = first_page(port)
        self.stdout.write(_("Capicúa is running already, at %(address)s") % {"address": page})
        if asked_for_more:
            message = _("It goes on as it was started. Let phones in, or choose a second copy, at %(address)s")
            self.stdout.write(message % {"address": f"http://{LOOPBACK}:{port}{reverse('laptop')}"})
        if self.may_open_browser:
            open_in_browser(page)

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
            _restart_turn_clocks()
            if lan and not settings.PUBLIC_URL:
                network.serve_lan_at(lambda: [f"http://{adapter.address}:{port}" for adapter in adapters()])
                network.remember_address()
            self._announce(port, lan)
        supervise(parts)

    def _announce(self, port: int, lan: bool) -> None:
        """It prints on a thread of its own, since a click in a Windows console stops whoever writes to it."""
        address = f"http://{LOOPBACK}:{port}/"
        lines = [_("Capicúa is at %(address)s (Ctrl-C stops it).") % {"address": address}]
        if settings.PUBLIC_URL:
            lines.append(_("Its public address is %(address)s") % {"address": f"{settings.PUBLIC_URL}/"})
        elif lan or network.lan_addresses():
            lines += _hall_address()
        (settings.HOME / SETUP_LINK_FILE).unlink(missing_ok=True)
        page, first_start = first_page(port), needs_setup()
        if first_start:
            lines.append(self._setup_link(page))
        printing = threading.Thread(target=self._print, args=[lines], daemon=True)
        printing.start()
        printing.join(timeout=PRINT_SECONDS)
        # A later start with no terminal is a script's, and nobody is there to look.
        if self.may_open_browser and (first_start or self.stdout.isatty()):
            open_in_browser(page)

    def _print(self, lines: list[str]) -> None:
        for line in lines:
            # Output that cannot hold the QR code's block characters still has the address.
            with suppress(UnicodeEncodeError):
                self.stdout.write(line)
        self.stdout.flush()

    def _setup_link(self, link: str) -> str:
        if _on_a_server() and not self.stdout.isatty():
            # A service's output goes into a log, which more people read.
            write_whole(path := settings.HOME / SETUP_LINK_FILE, f"{link}\n")
            return _("The one-time link that creates the director's account is in %(path)s") % {"path": path}
        return _("Create the director's account with this one-time link: %(link)s") % {"link": link}


def _port_already_served(wanted: int | None) -> int | None:
    ports = (each.port for each in running_servers(settings.HOME))
    return next((port for port in ports if port and wanted in (None, port)), None)


def _hall_address() -> Iterator[str]:
    addresses = [address + reverse("pad_code") for address in network.lan_addresses()]
    if not addresses:
        yield _("This computer is on no network. Join the hall's Wi-Fi, and the desk shows the address.")
        return
    yield _("Phones in the hall open %(address)s") % {"address": addresses[0]}
    drawing = io.StringIO()
    segno.make(addresses[0], micro=False).terminal(drawing, compact=True, border=2)
    yield drawing.getvalue()
    if addresses[1:]:
        yield _("On this computer's other networks: %(addresses)s") % {"addresses": ", ".join(addresses[1:])}
    if former := network.former_address():
        message = _("The address has changed: it was %(address)s. Hands that wait on a phone are sent only there.")
        yield message % {"address": former}


def _restart_turn_clocks() -> None:
    # On a full disk the pages must still be served.
    with suppress(DatabaseError):
        restart_turn_clocks()


def _on_a_server() -> bool:
    return bool(settings.REDIS_URL or settings.PUBLIC_URL)


def _host(lan: bool) -> str:
    return EVERYWHERE if lan else LOOPBACK
