"""Writes a static site into a folder. The only files that it ever replaces or removes are those that it wrote."""

import shutil
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from common.refusals import Conflict, Refusal
from publishing.site.crawling import Site

# Its first line names what the site is of. Each other line has a file's digest and name.
LISTING = "capicua-files.txt"


def write_site(site: Site, folder: Path) -> int:
    """Returns the number of files. The folder is not touched until the last page has been drawn."""
    try:
        _own_files(site, folder)
        with TemporaryDirectory() as draft:
            lines = {name: _write(Path(draft), name, content) for name, content in site.files()}
            _replace(site, folder, Path(draft), lines)
    except OSError as error:
        message = _("%(path)s cannot be written: %(cause)s.")
        raise Refusal(message % {"path": error.filename or folder, "cause": error.strerror}) from error
    return len(lines)


def _replace(site: Site, folder: Path, draft: Path, lines: dict[str, str]) -> None:
    earlier = _own_files(site, folder)
    folder.mkdir(parents=True, exist_ok=True)
    # With both listed, a run that is cut short between two files leaves a folder that the next run accepts.
    _list(site, folder, [*earlier.values(), *lines.values()])
    for name in lines:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / name, folder / name)
    for name in earlier.keys() - lines.keys():
        (folder / name).unlink()
        for above in Path(name).parents[:-1]:
            if not any((folder / above).iterdir()):
                (folder / above).rmdir()
    _list(site, folder, lines.values())


def _own_files(site: Site, folder: Path) -> dict[str, str]:
    """Returns the line of each file in the folder, and refuses one that is not this site's as it was written."""
    if not folder.exists():
        return {}
    if not folder.is_dir():
        raise Conflict(_("%(path)s is a file. Name a folder.") % {"path": folder}, code="not_a_folder")
    listing, found = folder / LISTING, {}
    listed = listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else []
    own = set(listed) if listed[:1] == [site.plan.front] else set()
    for path in folder.rglob("*"):
        name, is_link = path.relative_to(folder).as_posix(), path.is_symlink()
        if not is_link and (path.is_dir() or (own and path == listing)):
            continue
        if is_link or not (own and path.is_file()) or (line := _line(name, path.read_bytes())) not in own:
            message = _("%(folder)s holds other files, such as %(name)s. Nothing was written. Name a new folder.")
            raise Conflict(message % {"folder": folder, "name": name}, code="other_files")
        found[name] = line
    return found


def _write(folder: Path, name: str, content: bytes) -> str:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
    return _line(name, content)


def _line(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {name}"


def _list(site: Site, folder: Path, lines: Iterable[str]) -> None:
    (folder / LISTING).write_text("\n".join([site.plan.front, *sorted(lines), ""]), "utf-8")
