"""The real server in a process of its own, killed in the middle of a hand."""

import json
import re
import subprocess
import sys
import time
from urllib.request import Request, urlopen

from playwright.sync_api import expect

import domino
from tests.browser.conftest import HALL
from tests.paths import ROOT

# One touch at most, on whatever the page offers.
TOUCH = """() => {
    if (document.querySelector('#count.over:not([hidden])')) return 'over';
    const next = document.querySelector('#count:not([hidden]) button, .offer, .playable');
    next?.click();
    return next ? 'touched' : 'waiting';
}"""


def call(installation, path, body=None):
    headers = {"Content-Type": "application/json", "Authorization": f"Token {installation.token}"}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{installation.address}/api/v1/{path}", data, headers), timeout=60) as answer:
        return json.load(answer)


def play_until(pages, done):
    deadline = time.monotonic() + 180
    while not done([page.evaluate(TOUCH) for page in pages]):
        assert time.monotonic() < deadline
        time.sleep(0.03)


def rack(page):
    return page.locator(".own").evaluate_all("tiles => tiles.map(tile => tile.dataset.tile).sort()")


def test_four_browsers_and_the_manuals_bot_play_games_into_the_standings_through_a_restart(installation, sit, tmp_path):
    installation.token = installation.run("token", "Directora").stdout.strip()
    installation.serve()
    settings = {"slug": "cup", "name": "Cup", "pairs_per_team": 1, "options": {"target": 30}}
    call(installation, "tournaments/", settings)
    for name in "ABCD":
        call(installation, "tournaments/cup/teams/", {"name": name, "players": [f"{name}1", f"{name}2"]})
    matches = call(installation, "tournaments/cup/rounds/", {"number": 1})["matches"]
    people, bots = (match["games"][0]["id"] for match in matches)
    seats = call(installation, f"games/{people}/online/", {"bots": []})["seats"]
    pages = [sit(seat["url"].replace("127.0.0.1", HALL)) for seat in seats]

    play_until(pages, lambda _touched: pages[0].locator(".laid:not(.offer)").count() >= 3)
    installation.server.kill()
    installation.server.wait()
    installation.serve(port=installation.port)
    pages[1].reload()
    for page, seat in zip(pages, seats, strict=True):
        view = call(installation, f"seats/{seat['key']}/")
        expect(page.locator("html")).to_have_attribute("data-live-state", "live")
        expect(page.locator(".laid:not(.offer)")).to_have_count(28 - sum(view["counts"]))
        assert rack(page) == sorted(view["tiles"])
    play_until(pages, lambda touched: set(touched) == {"over"})

    game = call(installation, f"games/{people}/")
    assert game["finished"]
    for hand in game["hands"]:
        assert list(domino.replay(domino.Record.from_json(hand["record"])).score) == hand["score"]
    won = [page.get_by_role("heading", name="You win the game!").count() for page in pages]
    assert won == ([1, 0, 1, 0] if game["winner"] == "home" else [0, 1, 0, 1])

    check, bot = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "online.md").read_text("utf-8"), re.S)
    (seat,) = call(installation, f"games/{bots}/online/", {"bots": [1, 2, 3], "bot": "master"})["seats"]
    promised = call(installation, f"seats/{seat['key']}/")["hash"]
    environment = installation.environment | {"no_proxy": "*"}

    def run(script, *arguments):
        return subprocess.check_output(
            [sys.executable, "-c", script, *arguments], cwd=ROOT, env=environment, timeout=180
        )

    bots_score = json.loads(run(bot, installation.address, seat["key"]))
    with urlopen(f"{installation.address}/t/cup/games/{bots}/hands/1/?download") as download:
        (record := tmp_path / "hand.json").write_bytes(download.read())
    assert b"promised" in run(check, record, promised)

    points = {row["team"]: row["points"] for row in call(installation, "tournaments/cup/standings/")}
    assert [[points[match["home"]], points[match["away"]]] for match in matches] == [game["score"], bots_score]
