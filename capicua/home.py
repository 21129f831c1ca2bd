"""The data folder: the database, the secret key and all else that outlives an upgrade."""

import errno
import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from common.disk import write_whole


class BadSetting(Exception):
    """Raised before Django is loaded, and so before anything can be translated."""


def home_path() -> Path:
    named = os.environ.get("CAPICUA_HOME")
    return Path(named).expanduser().resolve() if named else user_data_path("capicua", appauthor=False)


def open_home() -> Path:
    """Returns the data folder, made if need be and known to be writable."""
    home = home_path()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise _unwritable(home, error) from error
    return home


def secret_key(home: Path) -> str:
    from filelock import FileLock  # slow to import, and the rules engine's commands never get here

    path = home / "secret-key"
    try:
        with FileLock(home / "secret-key.lock"):
            if not path.exists() or not path.stat().st_size:
                # A write that is cut short must not leave a short key for good.
                write_whole(path, secrets.token_urlsafe(50))
            return path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise _unwritable(home, error) from error


def _unwritable(home: Path, error: OSError) -> BadSetting:
    cure = "make room on its disk, or " if error.errno in (errno.ENOSPC, errno.EDQUOT) else ""
    return BadSetting(
        f"Capicúa cannot write to its data folder {home} ({error.strerror}); {cure}set CAPICUA_HOME to another one."
    )
