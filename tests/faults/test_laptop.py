"""The laptop set-up fails in mid-play."""

from contextlib import contextmanager

from tests.browser.pad.phone import Phone
from tests.faults.calls import Caller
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


@contextmanager
def disk_full(laptop, room):
    """The server can write nothing further into a file than that."""
    import resource

    before = resource.prlimit(laptop.server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(laptop.server.pid, resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.prlimit(laptop.server.pid, resource.RLIMIT_FSIZE, before)


def test_the_disk_fills_and_is_cleared(laptop):
    with Hall(laptop) as hall:
        # Not at the end of a page, so that a write which reaches it is torn.
        with disk_full(laptop, room=(laptop.home / "capicua.sqlite3-wal").stat().st_size // 2 + 1000):
            hall.wait_for(lambda: all(pad.troubles["disk_failed"] for pad in hall.pads), "each pad to be refused")
            published = hall.rounds
            hall.publish()
            hall.wait_for(lambda: hall.director.troubles["disk_failed"], "the round to be refused")
            assert hall.check_stored()[1] == published
            assert hall.director.once("GET", f"/t/{hall.slug}/")[0] == 200
        hall.check("disk_failed")


def test_a_real_pad_says_why_its_hands_wait_and_sends_them_once_there_is_room(laptop, open_page):
    director = Caller(laptop.port, laptop.token)
    director("POST", "tournaments/", {"slug": "pad", "name": "Cup", "pairs_per_team": 1})
    for name in "North", "South":
        director("POST", "tournaments/pad/teams/", {"name": name})
    game = director("POST", "tournaments/pad/rounds/", {"number": 1})[1]["matches"][0]["games"][0]["id"]
    phone = Phone(open_page(f"{laptop.address}/p/{director('GET', 'tournaments/pad/tables/')[1][0]['code']}/"))
    phone.has_sent_all()

    with disk_full(laptop, room=0):
        phone.hand("home", 30)
        phone.hand("away", 41)
        phone.shows("cannot write to its disk, which may be full. Check it, and try again. Waiting on this phone: 2.")
    phone.has_sent_all()

    stored = director("GET", f"games/{game}/")[1]
    assert (stored["score"], len(stored["hands"])) == ([30, 41], 2)
