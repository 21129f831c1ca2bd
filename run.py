#!/usr/bin/env python3
"""Starts Capicúa from a checkout: makes its environment once, then hands over to the command line.

Only the standard library is used, in syntax that old Pythons can read, so that they get as far as the first check.
"""

import hashlib
import os
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

from capicua.computer_language import computer_language

# The catalogues cannot be read before the installation, so these few sentences carry their own translations.
SENTENCES = {
    "old_python": {
        "en": "Capicúa needs Python 3.11 or newer, and this is Python {}.",
        "es": "Capicúa necesita Python 3.11 o posterior, y este es Python {}.",
        "pl": "Capicúa wymaga Pythona 3.11 lub nowszego, a to jest Python {}.",
    },
    "no_venv": {
        "en": "This Python cannot make an environment; on Debian or Ubuntu, install the package python3-venv.",
        "es": "Este Python no puede crear un entorno; en Debian o Ubuntu, instale el paquete python3-venv.",
        "pl": "Ten Python nie może utworzyć środowiska; w Debianie lub Ubuntu zainstaluj pakiet python3-venv.",
    },
    "installing": {
        "en": "Installing what Capicúa needs. This happens once, and needs the internet.",
        "es": "Instalando lo que Capicúa necesita. Se hace una sola vez, y requiere internet.",
        "pl": "Trwa instalacja tego, czego potrzebuje Capicúa. Dzieje się to raz i wymaga internetu.",
    },
    "unfinished": {
        "en": "The installation did not finish; check the internet connection and start again.",
        "es": "La instalación no terminó; revise la conexión a internet y vuelva a empezar.",
        "pl": "Instalacja nie została ukończona; sprawdź połączenie z internetem i zacznij od nowa.",
    },
    "no_build": {
        "en": "The internet works, but a package that Capicúa needs has no build for Python {} on this computer; "
        "the lines above name it. Install Python 3.13 (64-bit) and start again.",
        "es": "Hay internet, pero un paquete que Capicúa necesita no tiene versión para Python {} en este equipo; "
        "las líneas de arriba dicen cuál. Instale Python 3.13 (64 bits) y vuelva a empezar.",
        "pl": "Internet działa, ale pakiet potrzebny programowi Capicúa nie ma wersji dla Pythona {} na tym "
        "komputerze; wiersze powyżej podają który. Zainstaluj Pythona 3.13 (64-bitowego) i zacznij od nowa.",
    },
    "read_only": {
        "en": "Capicúa cannot write to {}; move it to a folder of your own and start again.",
        "es": "Capicúa no puede escribir en {}; muévalo a una carpeta suya y vuelva a empezar.",
        "pl": "Capicúa nie może zapisywać w {}; przenieś program do własnego folderu i zacznij od nowa.",
    },
}


def sentence(name: str, *facts: object) -> str:
    return SENTENCES[name][computer_language()].format(*facts)


if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(sentence("old_python", sys.version.split()[0]))

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LONGEST_INSTALL_SECONDS = 3600


def stamp(requirements: Path) -> Path:
    """The file that exists once exactly these requirements are installed."""
    return ENVIRONMENT / f"{requirements.stem}.{hashlib.sha256(requirements.read_bytes()).hexdigest()[:16]}.installed"


def is_installed(requirements: Path) -> bool:
    return PYTHON.exists() and stamp(requirements).exists()


def make_environment() -> None:
    for old_stamp in ENVIRONMENT.glob("*.installed"):
        old_stamp.unlink()
    # Links to a Python that has since been removed would otherwise be kept.
    for link in PYTHON.parent.glob("python*"):
        link.unlink()
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit(sentence("no_venv"))


def pip(*arguments: str) -> bool:
    command = [str(PYTHON), "-m", "pip", *arguments, "--quiet", "--disable-pip-version-check"]
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def why_unfinished() -> str:
    """Asks for a package that every system has: if that can be had, the fault is not the connection's."""
    if pip("download", "--no-deps", "--retries=0", "--dest", str(ENVIRONMENT / "probe"), "sqlparse"):
        return sentence("no_build", sys.version.split()[0])
    return sentence("unfinished")


def install(requirements: Path) -> None:
    ENVIRONMENT.mkdir(exist_ok=True)
    # Two first commands may start together. SQLite has the one file lock that works the same on every system.
    with closing(sqlite3.connect(ENVIRONMENT / "install.lock", timeout=LONGEST_INSTALL_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if is_installed(requirements):
            return
        print(sentence("installing"), file=sys.stderr, flush=True)
        if not PYTHON.exists() or not any(ENVIRONMENT.glob("*.installed")):
            make_environment()
        if not pip("install", "-r", str(requirements)):
            sys.exit(why_unfinished())
        for old_stamp in ENVIRONMENT.glob(f"{requirements.stem}.*.installed"):
            old_stamp.unlink()
        stamp(requirements).touch()


def prepare(requirements: Path) -> None:
    if is_installed(requirements):
        return
    try:
        install(requirements)
    except (OSError, sqlite3.OperationalError):
        sys.exit(sentence("read_only", ROOT))


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    prepare(ROOT / "requirements.txt")
    if arguments[:1] == ["test"]:
        prepare(ROOT / "requirements-test.txt")
        os.chdir(ROOT)
        hand_over("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:])
    else:
        hand_over(str(ROOT / "manage.py"), *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
