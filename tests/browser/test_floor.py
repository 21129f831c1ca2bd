"""The desk and the teams, each on a screen of their own."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from desk.rounds.match_changes import plan_match
from gameplay.clocks import start_clock
from gameplay.models import Clock, Game
from gameplay.online.arrangements import Arrangement, put_on_screen
from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tests.builders import director, first_game, games_of, next_round, play_round, result, table_of, tournament
from tests.gameplay.hall import win


def test_a_dispute_from_a_teams_link_is_settled_at_the_desk(site, open_page):
    game = first_game(confirmation="opponents")
    desk = open_page(f"{site}/desk/cup/floor/", viewport=LAPTOP, signed_in=True)
    phone = open_page(f"{site}/team/{game.match.away.link_key}/")
    referrers = []
    phone.on("request", lambda request: referrers.append(request.headers.get("referer", "")))

    win(game)
    expect(desk.locator("#table-1")).to_contain_text("To confirm")
    phone.get_by_text("Something is wrong").click()
    phone.get_by_label("What is wrong?").fill("Hand 3 was 60")
    assert serious_faults(phone) == []
    assert not overflows(phone)
    phone.get_by_role("button", name="Dispute the game").click()
    expect(phone.get_by_text("The director has been told")).to_be_visible()

    expect(desk.locator("#alerts")).to_contain_text("Hand 3 was 60")
    expect(desk.locator("#table-1")).to_contain_text("Disputed")
    assert serious_faults(desk) == []
    desk.get_by_role("link", name="Open the sheet").click()
    desk.get_by_role("link", name="Correct hand 3").click()
    desk.get_by_label("Or the points on the sheet").fill("60")
    desk.get_by_label("Reason for the change").fill("Counted again")
    desk.get_by_role("button", name="Save the correction").click()

    expect(phone.locator(f"#game-{game.pk}")).to_contain_text("200–0")
    expect(phone.locator(f"#game-{game.pk}")).to_contain_text("Finished")
    assert table_of(game.tournament)["T1"]["points"] == 200
    assert game.alerts.get().outcome == "corrected"
    assert referrers
    assert not any(game.match.away.link_key in referrer for referrer in referrers)


def test_a_put_off_matchs_clock_goes_from_the_floor_to_the_projector(site, open_page):
    cup = tournament(4, pairs_per_team=1, time_limit=30)
    round = next_round(cup)
    start_clock(round, director())
    plan_match(cup.pk, round.matches.last().pk, {"postponed": True}, director())
    play_round(next_round(cup))
    result(games_of(round)[0], 200, 0)
    Clock.objects.update(ends_at=timezone.now() - timedelta(days=3))
    desk = open_page(f"{site}/desk/cup/floor/?round=1", viewport=LAPTOP, signed_in=True)
    screen = open_page(f"{site}/t/cup/screen/?show=clock", viewport=LAPTOP)
    expect(screen.get_by_role("timer")).to_have_count(0)

    desk.get_by_role("button", name="Start the clock").click()
    expect(desk.get_by_role("timer")).to_contain_text("29:")
    expect(screen.locator("#masthead").get_by_role("timer")).to_contain_text("29:")
    expect(screen.locator("#stage")).to_contain_text("Round 1 · T2 – T3")
    assert serious_faults(desk) == []


def test_a_round_goes_into_the_grid_by_keyboard_alone_through_a_slip_a_cut_and_a_reload(site, open_page):
    next_round(tournament(4))
    for game in Game.objects.filter(table__gt=3):
        put_on_screen(game.pk, Arrangement(), director())
    page = open_page(f"{site}/desk/cup/rounds/1/grid/", viewport=LAPTOP, signed_in=True)
    page.on("dialog", lambda dialog: dialog.accept())
    rows, keys = page.locator(".grid li"), page.keyboard

    keys.type("205\n90\n150\n120\n-\n\n")
    expect(page.locator("#last-fault")).to_contain_text("Table 1, rotation 2: Neither score reaches")
    assert serious_faults(page) == []
    keys.press("Escape")
    keys.type("*\n/3\n31\n200\n")
    expect(page.locator("[data-state=saved]")).to_have_count(4)

    page.route("**/grid/*/", lambda route: route.abort())
    keys.type("32\n200\n33\n20")
    expect(rows.nth(7)).to_contain_text("Not saved yet")
    page.reload()
    expect(rows.nth(7)).to_contain_text("sent again")
    page.unroute("**/grid/*/")
    keys.type("\n203\n200\n21\n200\n22\n200\n23\n")

    expect(page.locator("[data-state=saved]")).to_have_count(5)
    expect(page.locator("#grid-done")).to_be_focused()
    assert [game.score for game in Game.objects.filter(online=None).order_by("table", "rotation")] == [
        *((205, 90), (150, 120), (0, 200)),
        *((200, 21), (200, 22), (200, 23)),
        *((31, 200), (32, 200), (33, 203)),
    ]
    assert page.evaluate("localStorage.length") == 0
