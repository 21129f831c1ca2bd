"""Finds the USB sticks and memory cards that are plugged in."""

from pathlib import Path

import psutil

MOUNTED_UNDER = ("/media/", "/run/media/", "/Volumes/")
# A folder of its own, so that somebody else's stick under the same letter is not written to.
FOLDER = "Capicua"


def folders_on_sticks() -> list[Path]:
    """Returns Capicúa's folder on each, which need not exist yet."""
    return [
        Path(drive.mountpoint, FOLDER)
        for drive in psutil.disk_partitions()
        if "removable" in drive.opts or drive.mountpoint.startswith(MOUNTED_UNDER)
    ]
