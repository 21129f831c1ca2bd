"""A secretary's life with Capicúa, from installing to uninstalling. Each step builds on the last; names are made up."""

import io
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from PIL import Image

from installer.trial.visitor import Visitor
from installer.trial.wine import Wine

TEAMS = ("Peña Ñandú", "Łódź")
DIRECTOR, PASSWORD = "Begoña", "la mula de seis"
CUP = "tournaments/copa/"
DROPS = 40
# Three pairs a side play nine games, and the home side wins each with five hands of 40.
HANDS_A_GAME, POINTS = 5, [1800, 0]
WAIT_SECONDS = 300
# Windows replaces no file that is open, so the errand that fails first must let go of the database.
AS_THE_WINDOW_RESTORES = """
import sys, pathlib
from capicua.server.window import errands
try:
    errands.account_names()
except errands.Refusal:
    errands.put_back(pathlib.Path(sys.argv[1]))
"""


class Trial:
    def __init__(self, wine: Wine, installer: Path) -> None:
        self.wine, self.installer = wine, installer
        self.folder = wine.profile / "AppData" / "Local" / "Programs" / "Capicua"
        self.program = self.folder / "program"
        self.home = wine.profile / "AppData" / "Local" / "capicua"
        self.backup = wine.profile / "Documents" / "Copia del sábado.sqlite3"
        start_menu = wine.profile / "AppData" / "Roaming" / "Microsoft" / "Windows" / "Start Menu" / "Programs"
        self.shortcuts = [wine.profile / "Desktop" / "Capicúa.lnk", start_menu / "Capicúa.lnk"]
        self.visitor: Visitor

    def command(self, *arguments: str) -> str:
        return self.wine.output(self.program / "python.exe", "-m", "capicua", *arguments)

    def double_click(self, shortcut: Path) -> str:
        """Returns the page that is opened in the browser."""
        before = len(self.wine.pages_opened())
        self.wine.run("start", self.wine.windows_path(shortcut))
        wait_until(lambda: len(self.wine.pages_opened()) > before, "a page is opened")
        return self.wine.pages_opened()[-1]

    def windows(self) -> int:
        return self.wine.count_windows("^Capic.{1,2}a$")

    def servers(self) -> list[str]:
        return [lock.name for lock in self.home.glob("server-*.lock")]

    def points(self) -> list[int]:
        return [team["points"] for team in self.visitor.call("GET", f"{CUP}standings/")]

    def logs(self) -> str:
        return "".join(path.read_text("utf-8", "replace") for path in self.home.glob("logs/*"))


def wait_until(is_so: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if is_so():
                return
        time.sleep(0.3)
    raise AssertionError(f"Waited in vain until {what}.")


def it_installs_silently(trial: Trial) -> None:
    trial.wine.run(trial.installer, "/S")
    assert all(shortcut.exists() for shortcut in trial.shortcuts)
    licensed = {path.parent.name for path in trial.program.glob("licences/*/*")}
    assert licensed >= {"capicua", "django", "python", "openssl", "tk", "vc14_runtime"}
    assert not [*trial.program.rglob("ucrtbase.dll"), *trial.program.rglob("bcryptprimitives.dll")]


def the_shortcut_opens_the_set_up_page(trial: Trial) -> None:
    page = trial.double_click(trial.shortcuts[0])
    assert "/setup/" in page
    assert trial.windows() == 1
    trial.visitor = Visitor(page)
    assert "Nuevo torneo" in trial.visitor.submit(page, username=DIRECTOR, password=PASSWORD)
    trial.visitor.token = trial.command("token", DIRECTOR)


def the_help_is_in_spanish_with_its_pictures(trial: Trial) -> None:
    visitor = trial.visitor
    (guide, *_others) = re.findall(r'href="(/help/\w+/)"', visitor.visit(f"{visitor.site}/help/"))
    page = visitor.visit(visitor.site + guide)
    assert "Crear el torneo" in page
    assert "Configuración" in page
    (picture, *_others) = re.findall(r'src="(/help/es/pictures/[^"]+)"', page)
    assert Image.open(io.BytesIO(visitor.download(visitor.site + picture))).format == "PNG"


def a_workbook_is_read_and_another_written(trial: Trial) -> None:
    """Each of the two starts a process of its own."""
    roster, file = Workbook(), io.BytesIO()
    roster.worksheets[0].append(["Equipo", "Jugador"])
    for team, surname in zip(TEAMS, ("Ibáñez", "Żak"), strict=True):
        for name in "Ana", "Luis", "Marta", "Pedro", "Rosa", "Tomás":
            roster.worksheets[0].append([team, f"{name} {surname}"])
    roster.save(file)
    trial.visitor.call("POST", "tournaments/", {"slug": "copa", "name": "Copa Otoño", "options": {"target": 200}})
    trial.visitor.call("POST", f"{CUP}roster/", file.getvalue())
    assert {team["name"] for team in trial.visitor.call("GET", f"{CUP}teams/")} == set(TEAMS)
    written = load_workbook(io.BytesIO(trial.visitor.call("GET", f"{CUP}files/tournament.xlsx")))
    assert "Tomás Żak" in {cell for sheet in written for row in sheet.values for cell in row}


def a_match_is_played_while_phones_drop_out(trial: Trial) -> None:
    (match,) = trial.visitor.call("POST", f"{CUP}rounds/", {"number": 1})["matches"]
    hands = [(game["id"], number) for game in match["games"] for number in range(1, HANDS_A_GAME + 1)]
    for played, (game, number) in enumerate(hands):
        if played < DROPS:
            trial.visitor.hang_up()
        hand = {"key": str(number), "number": number, "end": "domino", "winner": "home", "pips": [0, 40]}
        trial.visitor.call("POST", f"games/{game}/hands/", hand)
    assert trial.points() == POINTS


def a_logo_a_feed_and_a_site_are_made(trial: Trial) -> None:
    """The installer holds only a part of the libraries that these need."""
    photo = io.BytesIO()
    Image.new("RGB", (900, 600), "green").save(photo, "WEBP")
    trial.visitor.call("PUT", f"{CUP}logo/", photo.getvalue())
    team = trial.visitor.call("GET", f"{CUP}teams/")[0]["id"]
    trial.visitor.call("PATCH", f"{CUP}rounds/1/", {"starts_at": "2027-01-15T20:30:00Z"})
    assert "BEGIN:VEVENT" in trial.visitor.visit(f"{trial.visitor.site}/t/copa/teams/{team}/calendar.ics")
    files = ZipFile(io.BytesIO(trial.visitor.call("GET", f"{CUP}site/"))).namelist()
    assert {Path(name).suffix for name in files} >= {".html", ".css", ".jpg"}


def a_second_start_finds_the_first(trial: Trial) -> None:
    first = trial.servers()
    assert trial.double_click(trial.shortcuts[1]) == f"{trial.visitor.site}/"
    assert f"{trial.visitor.site}/" in trial.command("serve", "--no-browser")
    assert (trial.windows(), trial.servers()) == (1, first)


def a_backup_is_restored_from_the_desk(trial: Trial) -> None:
    visitor = trial.visitor
    trial.command("backup", trial.wine.windows_path(trial.backup))
    assert visitor.call("PATCH", CUP, {"name": "Un error"})["name"] == "Un error"
    assert "Copa Otoño" in visitor.upload(f"{visitor.site}/laptop/restore/", "copia.sqlite3", trial.backup.read_bytes())
    (outcome,) = re.findall(r'id="outcome" href="([^"]+)"', visitor.submit(visitor.address))
    wait_until(lambda: "La copia está restaurada" in visitor.visit(visitor.site + outcome), "the server is back")
    assert (visitor.call("GET", CUP)["name"], trial.points(), trial.windows()) == ("Copa Otoño", POINTS, 1)


def an_upgrade_stops_it_and_leaves_no_old_module(trial: Trial) -> None:
    old_module = trial.program / "Lib" / "site-packages" / "capicua" / "of_an_older_version.py"
    old_module.touch()
    # This stands for a process that hangs on its way out, and so holds the program's files.
    trial.wine.run(
        "start", trial.wine.windows_path(trial.program / "pythonw.exe"), "-c", "while True: __import__('time').sleep(9)"
    )
    trial.wine.run(trial.installer, "/S")
    assert (old_module.exists(), trial.windows(), trial.servers()) == (False, 0, [])


def a_damaged_database_is_restored(trial: Trial) -> None:
    with closing(sqlite3.connect(trial.home / "capicua.sqlite3")) as database:
        assert database.execute("SELECT name FROM tournaments_tournament").fetchall() == [("Copa Otoño",)]
    (trial.home / "capicua.sqlite3").write_bytes(b"This is no database. " * 500)
    trial.wine.output(trial.program / "python.exe", "-c", AS_THE_WINDOW_RESTORES, trial.wine.windows_path(trial.backup))
    assert trial.double_click(trial.shortcuts[0]) == f"{trial.visitor.site}/"
    assert trial.points() == POINTS


def uninstalling_keeps_the_data(trial: Trial) -> None:
    trial.wine.run(trial.folder / "uninstall.exe", "/S")
    # The uninstaller hands over to a copy of itself, and returns at once.
    wait_until(lambda: not trial.folder.exists(), "the program is gone")
    assert not any(shortcut.exists() for shortcut in trial.shortcuts)
    assert (trial.windows(), trial.servers()) == (0, [])
    with closing(sqlite3.connect(trial.home / "capicua.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM gameplay_hand").fetchone() == (45,)
    assert "Traceback" not in trial.logs()


STEPS = (
    it_installs_silently,
    the_shortcut_opens_the_set_up_page,
    the_help_is_in_spanish_with_its_pictures,
    a_workbook_is_read_and_another_written,
    a_match_is_played_while_phones_drop_out,
    a_logo_a_feed_and_a_site_are_made,
    a_second_start_finds_the_first,
    a_backup_is_restored_from_the_desk,
    an_upgrade_stops_it_and_leaves_no_old_module,
    a_damaged_database_is_restored,
    uninstalling_keeps_the_data,
)
