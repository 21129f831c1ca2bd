"""Long work leaves the server's threads free, and its page shows progress."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

from django.db import transaction
from openpyxl import load_workbook
from playwright.sync_api import expect

from capicua.server import long_work
from gameplay.models import Hand
from tests import builders
from tests.browser.conftest import HALL, LAPTOP
from tournaments.accounts.credentials import issue_token
from tournaments.models import Tournament


def test_a_large_events_download_and_new_target_are_made_elsewhere_with_progress(site, open_page, monkeypatch):
    builders.hand(game := builders.first_game(pairs_per_team=1), "home", 60)
    monkeypatch.setattr("gameplay.event_size.FEW_TEAMS", 0)
    run, may_go_on, aside = long_work.SideProcess.run, threading.Event(), []

    def run_when_told(process, function, scope, *rest):
        aside.append(scope["path"])
        assert may_go_on.wait(30)
        return run(process, function, scope, *rest)

    monkeypatch.setattr(long_work.SideProcess, "run", run_when_told)
    page = open_page(f"{site}/desk/cup/files/", viewport=LAPTOP, signed_in=True)
    shown = []
    page.expose_function("report", lambda text: (shown.append(text), may_go_on.set()))
    # Playwright asks nothing of a page that is waiting for the next, so the page reports by itself.
    page.evaluate("() => { setInterval(() => progress.hidden || report(progress.innerText.trim()), 100) }")
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("link", name="Download the workbook").click(no_wait_after=True)
    assert shown[0] == "Writing the file…"
    with download.value.path().open("rb") as file:
        assert load_workbook(file)["Hands"].max_row == 3
    expect(page.locator("#progress")).to_be_hidden()
    page.goto(f"{site}/desk/cup/rounds/1/terms/")
    page.locator("[name=target]").fill("50")
    page.locator("main form button.primary").click(timeout=60_000)
    page.wait_for_url("**/rounds/1/", timeout=60_000)
    game.refresh_from_db()
    assert game.finished
    assert aside == ["/desk/cup/files/tournament.xlsx", "/desk/cup/rounds/1/terms/"]


def test_saves_that_wait_for_a_long_change_hold_no_thread_and_are_stored_after_it(site):
    games = builders.games_of(builders.next_round(builders.tournament(4)))[:8]
    headers = {"Authorization": f"Token {issue_token(builders.DIRECTOR)}", "Content-Type": "application/json"}

    def ask(path, body=None):
        request = Request(site.replace(HALL, "127.0.0.1") + path, body and json.dumps(body).encode(), headers)
        with urlopen(request, timeout=25) as answer:
            return answer.status

    hand = {"key": "a", "number": 1, "end": "domino", "winner": "home", "points": 30}
    with ThreadPoolExecutor(len(games)) as phones:
        with transaction.atomic():
            # As another process would, which this one's queue knows nothing of.
            Tournament.objects.update(venue="Locked")
            saves = [phones.submit(ask, f"/api/v1/games/{game.pk}/hands/", hand) for game in games]
            threading.Event().wait(0.5)
            assert [ask("/api/v1/tournaments/cup/") for _time in range(3)] == [200] * 3
            assert not any(save.done() for save in saves)
        assert [save.result() for save in saves] == [201] * len(games)
    assert Hand.objects.count() == len(games)
