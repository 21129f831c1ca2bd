"""A whole tournament as one JSON document, out and in."""

from desk.files.archive.loading import import_archive, import_archive_aside
from desk.files.archive.saving import write_archive
from desk.files.archive.schema import archive_schema

__all__ = ["archive_schema", "import_archive", "import_archive_aside", "write_archive"]
