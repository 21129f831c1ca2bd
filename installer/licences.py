"""Gathers the licence of everything that is bundled into one folder, and stops the build if one is missing."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# SQLite is in the public domain, so it has no licence to carry.
WITHOUT_A_TEXT = {"libsqlite"}
INTRODUCTION = """\
Capicúa is installed with the programs below. The licence of each is in the folder of its name.
SQLite (libsqlite) is in the public domain. The installer was made with NSIS, which is under the zlib licence.

"""


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    texts: dict[Path, Path]
    """Maps each licence's place in the component's folder to its source."""


def gather(folder: Path, windows: Path, bundled: list[Path], packages: Path) -> None:
    """`bundled` names files of the conda environment `windows`; `packages` holds the installed wheels."""
    components = sorted([*_of_conda(windows, bundled), *_of_wheels(packages)], key=lambda each: each.name)
    if unlicensed := [each.name for each in components if not each.texts and each.name not in WITHOUT_A_TEXT]:
        sys.exit(f"No licence was found for: {', '.join(unlicensed)}.")
    for component in components:
        for place, source in component.texts.items():
            (folder / component.name / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / component.name / place)
    listing = "".join(f"{each.name} {each.version}\n" for each in components)
    (folder / "README.txt").write_text(INTRODUCTION + listing, encoding="utf-8", newline="\r\n")


def _of_conda(windows: Path, bundled: list[Path]) -> Iterator[Component]:
    for record in (windows / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if set(map(Path, package["files"])) & set(bundled):
            texts = Path(package["extracted_package_dir"], "info", "licenses")
            found = {path.relative_to(texts): path for path in texts.rglob("*") if path.is_file()}
            yield Component(package["name"], package["version"], found)


def _of_wheels(packages: Path) -> Iterator[Component]:
    for wheel in distributions(path=[str(packages)]):
        own = [path for path in wheel.files or () if path.parts[0].endswith(".dist-info")]
        places = {Path(*path.parts[1:]): packages / path for path in own}
        found = {place: source for place, source in places.items() if LICENCE_FILE.search(str(place))}
        yield Component(wheel.name.lower(), wheel.version, found)
