"""A whole tournament as one JSON document, out and in."""

from desk.archive.loading import import_archive, import_archive_aside
from desk.archive.saving import write_archive
from desk.archive.schema import archive_schema

__all__ = ["archive_schema", "import_archive", "import_archive_aside", "write_archive"]
