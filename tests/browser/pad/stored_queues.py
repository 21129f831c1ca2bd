"""Records what this release's pad keeps on a phone that is cut off: python -m tests.browser.pad.stored_queues

Every later release must send it. The phone is at a table of the oldest stored database, which every release opens.
"""

import gzip
import json
import os
import tempfile
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

from capicua import __version__
from tests.installation import Installation
from tests.paths import CASES, find_chromium

QUEUES = CASES / "pad_queues"
# In that database this table's game stands at 50–0, with one hand left to play.
TABLE = "/p/7NDWFT6M/"


def serve_the_oldest_database(installation):
    installation.home.mkdir()
    database = gzip.decompress((CASES / "formats" / "1" / "backup.sqlite3.gz").read_bytes())
    (installation.home / "capicua.sqlite3").write_bytes(database)
    installation.serve()


def record(page, address):
    from tests.browser.pad.phone import PAUSE_MS, Phone

    page.goto(address + TABLE)
    phone = Phone(page)
    phone.has_sent_all()
    page.context.set_offline(True)
    phone.hand("home", 15)
    phone.touch_after_a_look("Undo hand", exact=False)
    page.wait_for_timeout(PAUSE_MS)
    phone.hand("away", 34)
    phone.shows_score(50, 34)
    return page.evaluate("({...localStorage})")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder, "home")) as site,
        sync_playwright() as tool,
    ):
        serve_the_oldest_database(site)
        stored = record(tool.chromium.launch(executable_path=find_chromium()).new_page(locale="en"), site.address)
    text = json.dumps(stored, indent=1, sort_keys=True, ensure_ascii=False)
    (QUEUES / f"{__version__}.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()
