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

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Capicúa needs Python 3.11 or newer, and this is Python {sys.version.split()[0]}.")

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
        sys.exit("This Python cannot make an environment; on Debian or Ubuntu, install the package python3-venv.")


def install(requirements: Path) -> None:
    ENVIRONMENT.mkdir(exist_ok=True)
    # Two first commands may start together. SQLite has the one file lock that works the same on every system.
    with closing(sqlite3.connect(ENVIRONMENT / "install.lock", timeout=LONGEST_INSTALL_SECONDS)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if is_installed(requirements):
            return
        print("Installing what Capicúa needs. This happens once, and needs the internet.", file=sys.stderr, flush=True)
        if not PYTHON.exists() or not any(ENVIRONMENT.glob("*.installed")):
            make_environment()
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)]
        if subprocess.call(pip, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("The installation did not finish; check the internet connection and start again.")
        for old_stamp in ENVIRONMENT.glob(f"{requirements.stem}.*.installed"):
            old_stamp.unlink()
        stamp(requirements).touch()


def prepare(requirements: Path) -> None:
    if is_installed(requirements):
        return
    try:
        install(requirements)
    except (OSError, sqlite3.OperationalError):
        sys.exit(f"Capicúa cannot write to {ROOT}; move it to a folder of your own and start again.")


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
