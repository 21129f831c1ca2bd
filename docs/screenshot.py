"""Makes the README's picture from the demo: python -m docs.screenshot"""

import base64
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.installation import Installation

FRAME = """
<body style="margin: 0; padding: 20px; display: flex; gap: 24px; align-items: center">
<img src="{laptop}" style="width: 1080px; border: 2px solid #1d211e; border-radius: 12px">
<img src="{phone}" style="width: 300px; border: 8px solid #1d211e; border-radius: 28px">
"""


def picture(browser: Browser, address: str, width: int, height: int, wait_for: str) -> str:
    page = browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=2)
    page.goto(address)
    page.wait_for_selector(wait_for)
    return "data:image/png;base64," + base64.b64encode(page.screenshot()).decode()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder, "home")) as site,
        sync_playwright() as tools,
    ):
        site.serve()
        site.run("shell", "-c", "from desk.demo import play_demo; play_demo(seed=6, under_way=True)", check=True)
        with closing(sqlite3.connect(site.home / "capicua.sqlite3")) as database:
            (code,) = database.execute("SELECT code FROM tournaments_table WHERE number = 2").fetchone()
        browser = tools.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        laptop = picture(browser, f"{site.address}/t/demo/rounds/5/", 1080, 584, ".games")
        phone = picture(browser, f"{site.address}/p/{code}/", 360, 686, ".scoreboard")
        page = browser.new_page(viewport={"width": 1464, "height": 628})
        page.set_content(FRAME.format(laptop=laptop, phone=phone))
        page.screenshot(path=Path(__file__).with_suffix(".png"), omit_background=True)


if __name__ == "__main__":
    main()
