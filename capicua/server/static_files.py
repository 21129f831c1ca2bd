"""Serves the style sheets and scripts, compressed: a hall's phones share one weak router."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from common.disk import sync

APPS = ("capicua", "files", "desk", "scoring", "gameplay", "gameplay.online", "live")
FOLDERS = [Path(str(files(package) / "static")) for package in APPS]
OUR_FOLDERS = re.compile(r"[0-9a-f]{10}|unfinished")


def fingerprint() -> str:
    digest = hashlib.sha256()
    for path in _files(*FOLDERS):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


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
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for folder in FOLDERS:
        for source in _files(folder):
            copy = unfinished / source.relative_to(folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
            if compressor.should_compress(copy.name):
                compressor.compress(copy)
    for copy in _files(unfinished):
        # Phones keep these for good, so a power cut must not leave one empty.
        sync(copy)
    unfinished.rename(collected)


def _files(*folders: Path) -> Iterator[Path]:
    for folder in folders:
        yield from sorted(path for path in folder.rglob("*") if path.is_file())
