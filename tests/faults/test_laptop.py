"""The laptop set-up fails in mid-play."""

import resource
from contextlib import contextmanager

from tests.faults.hall import Hall, as_soon_as
from tests.faults.killing import kill_again_and_again
from tests.faults.laptop import query


def test_killed(laptop, kills):
    backups = laptop.home / "backups"

    @contextmanager
    def in_mid_round(hall):
        # The backup is written inside the round's transaction: after its matches, and before its games.
        earlier = set(backups.iterdir())
        publishing = hall.publish()
        as_soon_as(lambda: set(backups.iterdir()) - earlier or publishing.done())
        yield

    kill_again_and_again(laptop, kills, laptop.kill, in_mid_round)

    for database in laptop.home / "capicua.sqlite3", *backups.glob("*.sqlite3"):
        assert query(database, "PRAGMA integrity_check") == [("ok",)]


def test_the_disk_fills_and_is_cleared(laptop):
    with Hall(laptop) as hall:
        server, unlimited = laptop.server.pid, resource.RLIM_INFINITY
        # No multiple of a page, so that a write is torn.
        room = (laptop.home / "capicua.sqlite3-wal").stat().st_size // 2 + 1000
        resource.prlimit(server, resource.RLIMIT_FSIZE, (room, unlimited))
        try:
            hall.wait_for(lambda: all(pad.troubles["disk_failed"] for pad in hall.pads), "each pad to be refused")
            hall.publish()
            hall.wait_for(lambda: hall.director.troubles["disk_failed"], "the round to be refused")
            assert hall.check_stored()[1] == 1
            assert hall.director.once("GET", f"/t/{hall.slug}/")[0] == 200
        finally:
            resource.prlimit(server, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        hall.check("disk_failed")
    assert laptop.server.pid == server
