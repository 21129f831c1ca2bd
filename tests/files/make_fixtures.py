"""Writes this format version's archive and database into tests/cases/formats, and the schema into docs.

    python -m tests.files.make_fixtures

Run it once for each new version, before its release. The files of a released version are never made again.
"""

import gzip
import json
import os
import tempfile
from pathlib import Path

import django

from tests.paths import CASES, ROOT


def main():
    from capicua.database import migrate_if_needed
    from desk.backups import write_backup
    from files.archive import archive_schema, write_archive
    from files.archive.parts import VERSION
    from seasons.archive.packing import pack_season
    from tests.files import events
    from tests.seasons.rosters import season_around

    migrate_if_needed()
    cup = events.with_everything()
    folder = CASES / "formats" / str(VERSION)
    folder.mkdir(parents=True, exist_ok=True)
    write_json(folder / "archive.json", json.loads(write_archive(cup.pk)))
    write_json(folder / "standings.json", events.standings(cup))
    write_json(ROOT / "docs" / "archive.schema.json", archive_schema())
    (folder / "season.zip").write_bytes(pack_season(season_around(cup)))
    write_backup(backup := Path(os.environ["CAPICUA_HOME"]) / "backup.sqlite3")
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CAPICUA_HOME=home, DJANGO_SETTINGS_MODULE="capicua.settings")
        django.setup()
        main()
