"""Finds the manual's files. A name is looked up in their list and never joined to a folder, so no other is reached."""

from functools import cache
from pathlib import Path

from django.conf import settings

# The wheel carries the manual inside the package.
DOCS: Path = next(path for path in (settings.PACKAGE / "docs", settings.PACKAGE.parent / "docs") if path.is_dir())
SPANISH = "es/"
GUIDES = ("directors", "referees", "players", "leagues", "championships")
# It is written in Spanish alone.
TABLE_SHEET = "mesa"
MEDIA_TYPES = {".png": "image/png", ".pdf": "application/pdf", ".json": "application/json"}


@cache
def pages() -> dict[str, Path]:
    """Lists the pages by names such as "es/referees"."""
    return {path.relative_to(DOCS).with_suffix("").as_posix(): path for path in DOCS.rglob("*.md")}


@cache
def attachments() -> dict[str, Path]:
    """Lists what pages show or link to, by names such as "pictures/pad.png"."""
    return {path.relative_to(DOCS).as_posix(): path for path in DOCS.rglob("*") if path.suffix in MEDIA_TYPES}


def version_for(name: str, language: str) -> str:
    """Returns the page that a reader of this language gets."""
    return SPANISH + name if language == "es" and SPANISH + name in pages() else name


def language_of_page(name: str) -> str:
    return "es" if name.startswith(SPANISH) or name == TABLE_SHEET else "en"
