"""A Windows of its own for a trial: a fresh Wine prefix on a virtual screen, with a Spanish-speaking user."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installer.build import conda_environment

# A made-up user, whose name puts accents and a space into the folders of both the program and its data.
USER = "José Muñoz"
LONGEST_COMMAND_SECONDS = 300
# Wine 8 has no WMI that Python can use, and its C runtime lacks functions that numpy calls.
OVERRIDES = "mscoree,mshtml=;winemenubuilder.exe=d;_wmi.pyd=d;ucrtbase=n,b"


class Wine:
    def __init__(self, folder: Path, display: str) -> None:
        self.folder = folder
        self.drive = folder / "prefix" / "drive_c"
        self.profile = self.drive / "users" / USER
        self.environment = {
            "PATH": os.environ["PATH"],
            # Wine links the desktop to the one in this folder, so it must not be the real one.
            "HOME": str(folder),
            "USER": USER,
            "LANG": "es_ES.UTF-8",
            "LOCPATH": str(folder / "locales"),
            "DISPLAY": display,
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": OVERRIDES,
        }

    def run(self, *command: str | Path) -> None:
        """Gives the command no streams, since whatever it leaves running would keep them open."""
        nothing = subprocess.DEVNULL
        subprocess.run(
            ["wine", *command],
            env=self.environment,
            cwd=self.folder,
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            timeout=LONGEST_COMMAND_SECONDS,
            check=True,
        )

    def output(self, *command: str | Path) -> str:
        done = subprocess.run(
            ["wine", *command],
            env=self.environment,
            cwd=self.folder,
            input=b"",
            capture_output=True,
            timeout=LONGEST_COMMAND_SECONDS,
        )
        if done.returncode:
            raise AssertionError(f"{command} ended with {done.returncode}: {done.stderr.decode(errors='replace')}")
        return done.stdout.decode(errors="replace").strip()

    def windows_path(self, path: Path) -> str:
        return "\\".join(["C:", *path.relative_to(self.drive).parts])

    def count_windows(self, title: str) -> int:
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        return len(subprocess.run(search, env=self.environment, capture_output=True).stdout.split())

    def pages_opened(self) -> list[str]:
        """Lists the addresses that were given to the browser, which here only notes them."""
        notes = self.drive / "pages.txt"
        return notes.read_text(encoding="ascii").split() if notes.exists() else []

    def boot(self) -> None:
        # Wine takes the language of Windows from the locale.
        (self.folder / "locales").mkdir()
        subprocess.run(["localedef", "-i", "es_ES", "-f", "UTF-8", self.folder / "locales" / "es_ES.UTF-8"], check=True)
        (self.folder / "Desktop").mkdir()
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        browser = r"C:\windows\system32\cmd.exe /c echo %1 >>C:\pages.txt"
        self.run("reg", "add", r"HKCR\http\shell\open\command", "/ve", "/f", "/d", browser)
        system = self.drive / "windows" / "system32"
        conda_environment(self.folder / "ucrt", "--platform", "win-64", "ucrt")
        shutil.copy(self.folder / "ucrt" / "ucrtbase.dll", system)
        # Wheels written in Rust take their random numbers from a DLL that Wine 8 lacks. An older call does the same.
        exports = self.folder / "random.def"
        exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        link = ["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", str(system / "bcryptprimitives.dll")]
        subprocess.run([*link, exports], check=True)


@contextmanager
def fresh_wine(folder: Path) -> Iterator[Wine]:
    """Ends every process of the prefix afterwards, and the screen too."""
    folder.mkdir(parents=True)
    screen_command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(screen_command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        assert screen.stdout
        wine = Wine(folder, f":{screen.stdout.readline().strip()}")
        try:
            wine.boot()
            yield wine
        finally:
            for option in "--kill", "--wait":
                subprocess.run(["wineserver", option], env=wine.environment)
            screen.terminate()
