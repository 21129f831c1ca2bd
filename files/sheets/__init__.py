"""Stores the score sheets that `files.reading` has read. The door is `importing.store_sheets`."""
