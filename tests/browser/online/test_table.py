from random import Random

from django.conf import settings
from playwright.sync_api import expect

import domino
from gameplay.online.models import OnlineTable
from gameplay.results import ResultEntry, clear_result, enter_result
from tests import builders
from tests.browser.looks import overflows, serious_faults
from tests.gameplay.online.seats import Screen, long_game

LAY_OUT = """async ([address, hands]) => {
    const { layOut } = await import(address);
    return hands.flatMap((plays) => [4.5, 7.5, 11.5].map((reach) => layOut(plays, reach).tiles));
}"""


def squares(tile):
    """The middles of its two halves, with their pips."""
    dx, dy = {0: (0.5, 0), 90: (0, 0.5), 180: (-0.5, 0), -90: (0, -0.5)}[tile["angle"]]
    return [(tile["x"] - dx, tile["y"] - dy, tile["pair"][0]), (tile["x"] + dx, tile["y"] + dy, tile["pair"][1])]


def test_no_tiles_of_a_line_overlap_and_each_touches_the_one_before_it_like_half_against_like(site, open_page):
    games = [domino.Game(domino.PRESETS[rules]) for rules in ("internacional", "cubano")]
    bots = [domino.BOTS["random"]] * 2
    hands = [list(domino.play_hand(game, bots, Random(seed)).plays) for game in games for seed in range(30)]
    lines = open_page(site).evaluate(LAY_OUT, [f"{settings.STATIC_URL}online/line.js", hands])
    assert len(lines) == 180
    for line in lines:
        halves = [half for tile in line for half in squares(tile)]
        gaps = [max(abs(a[0] - b[0]), abs(a[1] - b[1])) for at, a in enumerate(halves) for b in halves[:at]]
        assert min(gaps) >= 1
        last = dict.fromkeys((0, 1), line[0])
        for tile in line[1:]:
            mine = squares(tile)[: 2 if tile["pair"][0] == tile["pair"][1] else 1]
            before = squares(last[tile["side"]])
            assert any(a[2] == b[2] and abs(a[0] - b[0]) + abs(a[1] - b[1]) <= 1.5 for a in mine for b in before)
            last[tile["side"]] = tile


def test_a_cuban_hand_is_played_by_keyboard_on_a_phone_counted_and_replayed(site, sit):
    page = sit(site)
    page.get_by_label("Rules").select_option("cubano")
    page.get_by_role("button", name="Play against bots").click()
    expect(page.locator(".playable").first).to_be_focused()
    assert (serious_faults(page), overflows(page)) == ([], False)
    assert page.locator(".own").first.bounding_box()["width"] >= 48
    count = page.locator("#count")
    while page.wait_for_selector(".playable:focus, .brass:focus, #count :focus") and not count.is_visible():
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    table = OnlineTable.objects.get()
    result = domino.replay(domino.Record.from_json(table.hands.get(number=1).record))
    expect(count).to_contain_text("Score of the hand: {} to {}.".format(*result.score))
    expect(page.locator(".seat small")).to_have_text([f"Pips: {pips}" for pips in result.pips])
    expect(page.get_by_role("log")).to_contain_text("Score of the hand")
    assert serious_faults(page) == []
    replay = count.get_by_role("link", name="Replay").get_attribute("href")
    if table.state == "playing":
        page.keyboard.press("Enter")
        expect(page.locator(".own")).to_have_count(10)

    page.goto(site + replay)
    expect(page.locator(".held .piece")).to_have_count(40)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".held .piece")).to_have_count(39)
    expect(page.locator(".laid")).to_have_count(1)
    assert (serious_faults(page), overflows(page)) == ([], False)


def test_one_device_hides_the_tiles_between_turns_and_follows_a_pause_and_a_walkover(site, sit):
    screen = Screen(long_game(rules="latino"), one_device=True)
    page = sit(f"{site}/play/{screen.chairs[None].key}/")
    show, faces = page.get_by_role("button", name="Show my tiles"), page.locator("#rack .tile")
    expect(show).to_be_visible()
    expect(faces).to_have_count(0)
    show.click()
    expect(faces).to_have_count(7)
    page.get_by_role("button", name="6-6").click()
    expect(page.locator("#prompt")).to_contain_text("Pass the device to")
    expect(faces).to_have_count(0)

    screen.change(paused=True)
    expect(page.locator("#prompt")).to_have_text("The referee has paused the game.")
    screen.change(paused=False)
    enter_result(screen.game.pk, ResultEntry(absent="away"), builders.director())
    expect(page.get_by_role("heading", name="Winners: T1.")).to_be_visible()
    clear_result(screen.game.pk, builders.director())
    expect(show).to_be_visible()
    expect(page.locator(".laid")).to_have_count(1)
