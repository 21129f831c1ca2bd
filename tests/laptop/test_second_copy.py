"""A laptop keeps its second copy on a stick and dies, and another goes on from the stick."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from capicua.laptop import second_copy
from capicua.laptop.chosen_backups import found_backups
from capicua.laptop.drives import folders_on_sticks
from capicua.laptop.second_copy import SecondCopy
from common.refusals import Refusal
from tests.browser.conftest import LAPTOP, browser, open_page  # noqa: F401
from tests.installation import Installation
from tests.laptop.visitor import NAME, PASSWORD, api_of, owner_of, setup_link, soon
from tests.paths import CASES


def hands_on(stick):
    """Counts the hands in each backup there, every one of which must be whole."""
    counts = []
    for path in stick.glob("*.sqlite3"):
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as copy:
            assert copy.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            counts += copy.execute("SELECT count(*) FROM gameplay_hand").fetchone()
    return sorted(counts)


def test_the_stick_follows_the_hall_is_missed_and_carries_it_to_another_laptop(installation, tmp_path, open_page):  # noqa: F811
    stick = tmp_path / "memoria de José"
    owner, api = owner_of(installation), api_of(installation)
    game = api.first_game("cup")
    owner.open("/laptop/")
    assert "whole path" in owner.send("Keep the copy there", folder="stick", copy_to="")
    assert "cannot write to the folder" in owner.send("Keep the copy there", folder=stick / "in" / "it", copy_to="")
    assert "computer's own disk" in owner.send("Keep the copy there", folder=f'"{stick}"', copy_to="")
    api.enter_hand(game, 1)
    soon(lambda: hands_on(stick) == [1])
    soon(lambda: "The second copy held everything" in owner.open("/desk/cup/floor/"))

    pocket = stick.rename(tmp_path / "pocket")
    soon(lambda: "its stick or folder is gone" in owner.open("/desk/cup/teams/"))
    api.enter_hand(game, 2)
    installation.stop()
    installation.serve(port=installation.port)
    soon(lambda: "its stick or folder is gone" in owner.open("/desk/cup/floor/"))
    assert not stick.exists()
    pocket.rename(stick)
    soon(lambda: hands_on(stick) == [2])
    soon(lambda: "is gone" not in owner.open("/desk/cup/teams/"))
    installation.server.kill()
    [copy] = stick.glob("*.sqlite3")

    with Installation(tmp_path / "spare" / "home") as spare:
        spare.home.parent.mkdir()
        page = open_page(setup_link(spare.serve("--copy-to", stick)), viewport=LAPTOP)
        # An empty installation must not write over the only copy of the hall.
        soon(lambda: hands_on(stick) == [0, 2])
        page.get_by_role("link", name="Restore a backup").click()
        page.locator(f'button[value$="{copy.name}"]').click()
        expect(page.get_by_role("row").last).to_have_text("cup102")
        page.get_by_role("button", name="Restore this backup").click()
        expect(page.get_by_role("heading", name="The backup is restored")).to_be_visible(timeout=90_000)
        page.get_by_role("button", name="Go to the home page").click()
        page.goto(f"{spare.address}/desk/cup/")
        page.get_by_label("Name").fill(NAME)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_text("as it stood in the backup")).to_be_visible()
        expect(page.get_by_role("link", name="phones are let in here")).to_have_attribute("href", "/laptop/")
        api.port = spare.port
        api.enter_hand(game, 3)
        soon(lambda: hands_on(stick) == [0, 2, 3])

        # From the desk: a file that is no backup, and then one of release 0.1.0.
        page.goto(f"{spare.address}/laptop/restore/")
        old = gzip.decompress((CASES / "formats" / "1" / "backup.sqlite3.gz").read_bytes())
        for content, words in (b"team,player", "copa.sqlite3 is not a backup"), (old, "Backup of 25 Dec 2026"):
            page.get_by_label("A backup file").set_input_files(
                {"name": "copa.sqlite3", "mimeType": "", "buffer": content}
            )
            page.get_by_role("button", name="See what the file holds").click()
            expect(page.get_by_text(words)).to_be_visible()
        expect(page.get_by_text("It replaces everything on this computer: cup.")).to_be_visible()
        page.get_by_role("button", name="Restore this backup").click()
        expect(page.get_by_text("What it replaced is kept as")).to_be_visible(timeout=90_000)
        page.goto(f"{spare.address}/t/cup/")
        expect(page.get_by_text("Lunch is at two.")).to_be_visible()
        # The third is the old release's own, kept before its tables were brought up to date.
        assert sorted(hands_on(spare.home / "backups")) == [0, 3, 17]
        assert list(spare.home.glob("to-restore-*")) == []


def test_a_mount_point_that_its_stick_has_left_is_not_written_to(settings, tmp_path):
    settings.HOME = tmp_path
    left = second_copy.Destination(tmp_path, on_another_disk=True, chosen_at=0)
    second_copy._bring_up_to_date(left, database=None)
    assert (left.is_gone, left.needs_attention, list(tmp_path.iterdir())) == (True, True, [])


def test_a_folder_that_is_refused_leaves_the_last_choice(settings, tmp_path):
    settings.HOME = tmp_path
    SecondCopy().choose(tmp_path / "stick")
    with pytest.raises(Refusal):
        SecondCopy().choose(tmp_path / "laptop.json")
    assert SecondCopy().destination.folder == tmp_path / "stick"


def test_a_stick_is_offered_and_its_copies_are_found_but_a_fixed_disk_is_not(monkeypatch, settings, tmp_path):
    settings.HOME = tmp_path
    drives = [SimpleNamespace(mountpoint=str(tmp_path / name), opts=f"rw,{name}") for name in ("fixed", "removable")]
    monkeypatch.setattr(psutil, "disk_partitions", lambda: drives)
    for drive in drives:
        (folder := Path(drive.mountpoint, "Capicua")).mkdir(parents=True)
        (folder / "capicua-copy-123abc.sqlite3").touch()

    assert folders_on_sticks() == [tmp_path / "removable" / "Capicua"]
    assert [found.path.parent for found in found_backups(None)] == [tmp_path / "removable" / "Capicua"]
