import re
import threading
import time
from contextlib import contextmanager
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

import live
from capicua.server.listening import listen
from capicua.server.serving import Server
from desk.announcements.announcing import announce
from gameplay.clocks import add_minutes, pause_clock, start_clock
from tests import builders
from tests.browser.conftest import HALL
from tests.browser.long_names import WIDEST, long_name, long_named
from tests.browser.looks import serious_faults

SMALL = {"width": 1024, "height": 768}
LARGE = {"width": 1920, "height": 1080}

# Steps once through every page. For each: its slide, its rows' names, their size, and whether any text is off stage.
WALK = """() => {
  const stage = document.getElementById("stage");
  const where = () => stage.firstElementChild.dataset.slide + document.getElementById("page").textContent;
  const [first, room, pages] = [where(), stage.getBoundingClientRect(), []];
  do {
    const names = [...stage.querySelectorAll("tbody th")];
    const cut = [...stage.querySelectorAll("h2, tr, p, b")].some((part) => {
      const box = part.getBoundingClientRect();
      const spills = part.scrollWidth > part.clientWidth + 1;
      const outside = box.top < room.top - 1 || box.bottom > room.bottom + 1 || box.right > room.right + 1;
      return box.width && (spills || outside);
    });
    pages.push({
      slide: stage.firstElementChild.dataset.slide.replace("slide-", ""),
      names: names.map((name) => name.textContent).filter(Boolean),
      size: names.length ? parseFloat(getComputedStyle(names[0]).fontSize) : null,
      cut,
    });
    document.getElementById("forward").click();
  } while (where() !== first);
  return pages;
}"""


@pytest.fixture
def projector(site, open_page):
    def open(query="", viewport=SMALL, **options):
        page = open_page(f"{site}/t/cup/screen/{query}", viewport=viewport, **options)
        expect(page.locator("html")).to_have_attribute("data-live-state", "live")
        return page

    return open


def on_show(page):
    return page.locator("#stage .slide")


def names_on(pages, slide):
    return [name for page in pages if page["slide"] == slide for name in page["names"]]


def test_120_teams_are_each_shown_once_whole_and_large(projector):
    with transaction.atomic():
        cup = builders.tournament(120, pairs_per_team=1)
        builders.hand(builders.games_of(builders.next_round(cup))[0], "home", 30)
    everyone = sorted(cup.teams.values_list("name", flat=True))
    page = projector()
    for viewport in (SMALL, LARGE):
        page.set_viewport_size(viewport)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        pages = page.evaluate(WALK)
        for slide in ("standings-0", "round-1", "directory"):
            assert sorted(names_on(pages, slide)) == everyone
        assert not any(each["cut"] for each in pages)
        assert min(each["size"] for each in pages) > viewport["height"] / 30
        assert len(pages[0]["names"]) >= 10


def test_the_longest_names_and_announcement_fit_to_the_podium(projector):
    cup = long_named(4, WIDEST, pairs_per_team=1, system="knockout", time_limit=120)
    start_clock(first := builders.next_round(cup), builders.director())
    announce(cup.pk, long_name("A", length=500), builders.director())
    page = projector()
    expect(page.locator("#masthead .countdown")).not_to_be_empty()
    pages = page.evaluate(WALK)
    assert len(names_on(pages, "round-1")) == 4
    assert max(each["size"] for each in pages if each["slide"] == "round-1") < SMALL["height"] / 32
    builders.play_round(first)
    builders.play_round(builders.next_round(cup))
    expect(on_show(page)).to_have_attribute("data-slide", "slide-podium")
    assert [each["slide"] for each in pages + page.evaluate(WALK) if each["cut"]] == []
    assert page.locator(".event").evaluate("box => box.scrollHeight <= box.clientHeight + 1")


def test_a_long_word_in_a_heading_is_set_smaller_and_not_broken(projector):
    builders.first_game(pairs_per_team=1)
    page = projector("?show=standings", locale="es")
    heading = page.locator("#stage thead span", has_text="Puntos de encuentro")
    lines = """(span) => {
      const word = new Range();
      word.selectNodeContents(span);
      word.setStart(span.firstChild, "Puntos de ".length);
      return [word.getClientRects().length, span.scrollWidth <= span.clientWidth];
    }"""
    assert heading.evaluate(lines) == [1, True]


def test_it_turns_by_itself_until_it_is_paused_and_steps_by_key(projector):
    builders.first_game()
    page = projector()
    page.clock.install()
    page.reload()
    expect(on_show(page)).to_contain_text("Standings")
    page.clock.fast_forward(11_000)
    expect(on_show(page)).to_contain_text("Round 1")
    page.keyboard.press("Space")
    page.clock.fast_forward(11_000)
    expect(page.get_by_text("Paused")).to_be_visible()
    assert "Round 1" in on_show(page).inner_text()
    for key, heading in ("ArrowRight", "Standings"), ("ArrowLeft", "Round 1"):
        page.keyboard.press(key)
        assert heading in on_show(page).inner_text()


def test_the_clock_is_the_servers_on_a_machine_that_is_days_wrong(projector):
    round = builders.first_game(time_limit=30, time_zone="Europe/Warsaw").match.round
    page = projector("?show=clock", timezone_id="Asia/Tokyo")
    page.clock.set_system_time(timezone.now() - timedelta(days=3, hours=5))
    page.reload()
    warsaw = timezone.now().astimezone(ZoneInfo("Europe/Warsaw"))
    expect(on_show(page)).to_contain_text(re.compile(f"{warsaw:%H:%M}|{warsaw + timedelta(minutes=1):%H:%M}"))
    start_clock(round, builders.director())
    expect(on_show(page)).to_contain_text(re.compile(r"29:[45]\d"))
    add_minutes(round, -30, builders.director())
    expect(on_show(page).get_by_text("Time is up")).to_be_visible()
    add_minutes(round, 5, builders.director())
    pause_clock(round, builders.director())
    expect(on_show(page)).to_contain_text(re.compile(r"(05:00|04:5\d)\s+Clock paused"))


@contextmanager
def serving(port):
    listener, server = listen("127.0.0.1", port), Server()
    port = listener.getsockname()[1]
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    while not server.started:
        assert thread.is_alive()
        time.sleep(0.01)
    try:
        yield port
    finally:
        live.close()
        server.should_exit = True
        thread.join(timeout=30)


def test_it_outlasts_a_restart_of_the_server(transactional_db, open_page):
    cup = builders.first_game().tournament
    with serving(0) as port:
        page = open_page(f"http://{HALL}:{port}/t/cup/screen/", viewport=SMALL)
        expect(page.locator("html")).to_have_attribute("data-live-state", "live")
        page.evaluate("window.notReloaded = true")
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(on_show(page)).to_contain_text("T1")
    announce(cup.pk, "We are back", builders.director())
    with serving(port):
        expect(on_show(page)).to_contain_text("We are back")
        assert page.evaluate("window.notReloaded")


def test_turning_pages_leaves_nothing_behind(projector):
    builders.first_game()
    page = projector("?seconds=600")
    tools = page.context.new_cdp_session(page)

    def held_after(turns):
        page.evaluate("turns => { while (turns--) document.getElementById('forward').click() }", turns)
        page.evaluate("new Promise(requestAnimationFrame)")
        tools.send("HeapProfiler.collectGarbage")
        return tools.send("Memory.getDOMCounters")

    before, after = held_after(10), held_after(200)
    assert after["jsEventListeners"] <= before["jsEventListeners"] + 2
    assert after["nodes"] < before["nodes"] + 200


def test_without_a_script_every_slide_is_on_the_page(site, open_page):
    builders.first_game()
    page = open_page(f"{site}/t/cup/screen/", viewport=SMALL, java_script_enabled=False)
    for heading in ("Standings", "Round 1"):
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_axe_finds_nothing_serious_on_any_slide_light_or_dark(projector):
    cup = builders.tournament(2, pairs_per_team=1, playoff=2, time_limit=30)
    builders.play_round(builders.next_round(cup))
    start_clock(final := builders.next_round(cup), builders.director())
    builders.hand(builders.games_of(final)[0], "home", 30)
    announce(cup.pk, "Lunch", builders.director())
    page = projector("?seconds=600")
    for slide in ("announcement", "bracket", "standings", "round", "clock", "podium"):
        if slide == "podium":
            builders.play_round(final)
        expect(on_show(page)).to_have_attribute("data-slide", re.compile(slide))
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert serious_faults(page) == [], (slide, scheme)
        page.keyboard.press("ArrowRight")
