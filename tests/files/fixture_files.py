"""Writes each file of a format's fixtures. `make_fixtures` runs it on a data folder of its own."""

import gzip
import json
import os
from pathlib import Path

from capicua.database import migrate_if_needed
from desk.backups import write_backup
from files.archive import archive_schema, write_archive, zipped_archive
from files.archive.parts import VERSION
from seasons.archive.packing import pack_season
from tests.files import events
from tests.files import stored_year as year
from tests.installation import Installation
from tests.paths import CASES, ROOT
from tests.seasons.rosters import season_around
from tests.server.client import Client


def write_all(folder=None):
    migrate_if_needed()
    folder = Path(folder or CASES / "formats" / str(VERSION))
    (folder / "year").mkdir(parents=True, exist_ok=True)
    write_json(ROOT / "docs" / "archive.schema.json", archive_schema())
    write_cup(folder)
    write_year(folder / "year")


def write_cup(folder):
    cup = events.with_everything()
    write_json(folder / "archive.json", json.loads(write_archive(cup.pk)))
    write_json(folder / "standings.json", events.standings(cup))
    (folder / "season.zip").write_bytes(pack_season(season := season_around(cup)))
    write_database(folder)
    season.delete()


def write_year(folder):
    league, individual = year.league(), year.individual_event()
    (folder / "league.zip").write_bytes(zipped_archive(league.pk))
    (folder / "season.zip").write_bytes(pack_season(year.season(league, individual)))
    year.sign_ups()
    year.mirror_elsewhere(individual)
    mirror_key, next_push = year.mirror_here()
    (folder / "push.json.gz").write_bytes(next_push)
    with Installation(Path(os.environ["CAPICUA_HOME"])) as installation:
        token = installation.run("token", "Directora").stdout.strip()
        write_database(folder)
        installation.serve()
        write_json(folder / "figures.json", year.figures(Client(installation.port, token).api, year.IN_A_BACKUP))
    write_json(folder / "keys.json", {"token": token, "mirror": mirror_key})


def write_database(folder):
    write_backup(backup := Path(os.environ["CAPICUA_HOME"]) / f"{folder.name}.backup")
    (folder / "backup.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8", newline="\n")
