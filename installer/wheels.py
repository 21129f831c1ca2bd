"""Installs Capicúa and the Windows wheels of its pinned requirements into a folder."""

import shutil
import subprocess
import sys
from pathlib import Path

from packaging.requirements import Requirement

from capicua.computer_language import SPOKEN
from installer.build import ROOT

WINDOWS = {"os_name": "nt", "sys_platform": "win32", "platform_system": "Windows", "platform_machine": "AMD64"}
# A laptop uses SQLite.
LEFT_OUT = {"psycopg", "psycopg-binary"}
UNUSED = (
    *("bin", "*.dist-info/direct_url.json", "**/*.po", "**/*.pyi", "numpy/**/tests", "numpy/_core/include"),
    *("django/contrib/gis", "django/contrib/admin/static", "rest_framework/static", "icalendar/tests"),
    # Pillow reads logos, in five common formats, and draws nothing.
    *("PIL/_avif.*", "PIL/_imagingft.*"),
)


def install(packages: Path) -> None:
    pins = for_windows((ROOT / "requirements.txt").read_text(encoding="utf-8"))
    pip = [sys.executable, "-m", "pip", "install", "-qq", "--no-compile", "--no-deps", "--only-binary=:all:"]
    subprocess.run([*pip, "--target", str(packages), "--platform=win_amd64", *pins, str(ROOT)], check=True)
    for pattern in UNUSED:
        for path in list(packages.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for catalogue in list(packages.glob("**/locale/*/LC_MESSAGES")):
        if catalogue.parent.name not in SPOKEN:
            shutil.rmtree(catalogue)


def for_windows(requirements: str) -> list[str]:
    """Chooses the pins that Windows needs. pip would read their markers for the system that it runs on."""
    pins = [Requirement(line) for line in requirements.splitlines() if line and not line.startswith("#")]
    needed = [pin for pin in pins if pin.name not in LEFT_OUT and (not pin.marker or pin.marker.evaluate(WINDOWS))]
    return [f"{pin.name}{pin.specifier}" for pin in needed]
