"""Writes this format version's archives and databases into tests/cases/formats, and the schema into docs.

    python -m tests.files.make_fixtures [ANOTHER FOLDER]

Run it once for each new version, before its release. The files of a released version are never made again.
"""

import os
import sys
import tempfile

import django

if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CAPICUA_HOME=f"{scratch}/home", DJANGO_SETTINGS_MODULE="capicua.settings")
        django.setup()
        from tests.files.fixture_files import write_all

        write_all(*sys.argv[1:])
