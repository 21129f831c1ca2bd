"""Compiles the translations, so that a machine needs no gettext. The wheel's build uses this too, without Django."""

import os
from pathlib import Path

import polib

LOCALE = Path(__file__).resolve().parent / "locale"


def compile_translations() -> None:
    """Compiles only those that have changed. A wheel carries them compiled and without their sources."""
    for source in LOCALE.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            # Another command that starts at the same moment must not read half a file.
            unfinished = source.with_suffix(f".{os.getpid()}.mo")
            polib.pofile(str(source)).save_as_mofile(str(unfinished))
            unfinished.replace(compiled)
