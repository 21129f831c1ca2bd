"""Serves the style sheets and scripts, compressed: a hall's phones share one weak router."""

import hashlib
import re
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.management.commands import collectstatic
from django.core.management import call_command
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedStaticFilesStorage

from common.disk import patiently, sync

OUR_FOLDERS = re.compile(r"[0-9a-f]{10}|unfinished")


def static_folders(apps: list[str]) -> list[Path]:
    return [folder for app in apps if (folder := Path(str(files(app) / "static"))).is_dir()]


def fingerprint(folders: list[Path]) -> str:
    content = b"".join(path.name.encode() + path.read_bytes() for path in _files(*folders))
    return hashlib.sha256(content).hexdigest()[:10]


def with_static_files(application: Any, home: Path, url: str) -> Any:
    # The packages' own folders may be read-only, so the compressed copies are made in the data folder.
    collected = home / url.strip("/")
    with FileLock(home / "static.lock"):
        if not collected.exists():
            _collect(collected)
    return ServeStaticASGI(application, root=collected, prefix=url, immutable_file_test=lambda path, url: True)


def _collect(collected: Path) -> None:
    # The data folder may be one that has a "static" of its own.
    for folder in collected.parent.glob("*"):
        if OUR_FOLDERS.fullmatch(folder.name):
            shutil.rmtree(folder, ignore_errors=True)
    unfinished = collected.with_name("unfinished")
    command = collectstatic.Command()
    command.storage = CompressedStaticFilesStorage(unfinished)
    call_command(command, interactive=False, verbosity=0)
    for copy in _files(unfinished):
        # Phones keep these for good, so a power cut must not leave one empty.
        sync(copy)
    patiently(lambda: unfinished.rename(collected))


def _files(*folders: Path) -> list[Path]:
    return [path for folder in folders for path in sorted(folder.rglob("*")) if path.is_file()]
