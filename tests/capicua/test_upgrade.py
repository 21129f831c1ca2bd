"""A data folder that release 0.1.0 left in mid-round goes on under this one."""

import gzip
import sqlite3
from contextlib import closing

from tests.paths import CASES
from tests.server.client import Client

# As they stand in the stored database: table 1 is playing its game at 50–0, and has sent one entry.
PAD = "pads/7NDWFT6M/"
GAME = "f442fb91-44b9-5207-b09e-17fbd443b58c"
HAND = {"kind": "hand", "game": GAME, "end": "domino", "winner": "home"}
# The digest of what its rounds were paired from. If that changed, a stored draft would turn out of date.
BASIS = "d8b8ef9a6a1d9916047233af89fdfa9cf6a4f3599f2d1086637655753e0230b1"


def test_the_database_of_release_0_1_0_is_served_played_on_and_paired_further(installation):
    installation.home.mkdir()
    database = installation.home / "capicua.sqlite3"
    database.write_bytes(gzip.decompress((CASES / "formats" / "1" / "backup.sqlite3.gz").read_bytes()))
    installation.serve()
    phone = Client(installation.port)
    desk = Client(installation.port, installation.run("token", "Directora").stdout.strip())

    def points():
        return [row["points"] for row in desk.api("tournaments/cup/standings/")]

    assert points() == [264, 158, 90]
    assert "Lunch is at two." in phone.ask("/t/cup/").text
    assert phone.api(PAD + "entries/", HAND | {"key": "phone-1", "number": 1, "points": 30})["outcome"] == "repeated"
    phone.api(PAD + "entries/", HAND | {"key": "phone-3", "number": 2, "points": 60})
    assert desk.api("games/5/")["score"] == [110, 0]

    assert len(desk.api("tournaments/cup/rounds/", {"number": 3})["matches"]) == 2
    with closing(sqlite3.connect(database)) as stored:
        assert stored.execute("SELECT basis FROM tournaments_round WHERE number = 3").fetchone() == (BASIS,)
    assert installation.run("recount", "cup").returncode == 0
