"""A whole tournament as one JSON document, out and in."""

from files.archive.loading import import_archive
from files.archive.saving import archive_in_pieces, write_archive, zipped_archive
from files.archive.schema import archive_schema

__all__ = ["archive_in_pieces", "archive_schema", "import_archive", "write_archive", "zipped_archive"]
