"""A whole tournament as one JSON document, out and in."""

from files.archive.loading import import_archive, import_archive_aside
from files.archive.saving import write_archive
from files.archive.schema import archive_schema

__all__ = ["archive_schema", "import_archive", "import_archive_aside", "write_archive"]
