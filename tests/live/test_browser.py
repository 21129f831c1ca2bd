"""The scripts in Chromium, under a strict content security policy and outside a secure context."""

import random

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live.running import PATIENCE, eventually

ROWS = [[number, f"Team {number}"] for number in range(80)]
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The same text as the server would give a new visitor, read by the browser's own parser.
IS_AS_SERVED = """async () => {
    const served = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const shape = (page) => page.querySelector("#board").innerHTML.replace(/>\\s+/g, ">").replace(/\\s+</g, "<");
    return shape(served) === shape(document);
}"""


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP hall.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=chromium, args=arguments)


@pytest.fixture(scope="module")
def context(browser, server):
    return browser.new_context(base_url=f"http://hall.test:{server.port}")


@pytest.fixture
def tab(context, site):
    tab = context.new_page()
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield tab
    tab.close()
    assert faults == []


def reaches(tab, state):
    tab.wait_for_selector(f"html[data-live-state={state}]", state="attached", timeout=PATIENCE * 1000)


def shows(tab, text):
    expect(tab.locator("body")).to_contain_text(text, timeout=PATIENCE * 1000)


def visit(tab, site, name, **content):
    site.store(name, **content)
    tab.goto(f"/board/{name}/")
    reaches(tab, "live")
    tab.evaluate("""() => {
        window.patches = [];
        document.addEventListener("live:patch", (event) => patches.push(event.detail.changed.map((part) => part.id)));
    }""")


def test_a_changed_row_arrives_as_text_and_is_announced(tab, site, name):
    visit(tab, site, name, rows=ROWS)
    site.store(name, rows=[[0, "<b>Peña</b>"], *ROWS[1:]])
    shows(tab, "<b>Peña</b>")
    assert tab.evaluate("[patches, isSecureContext]") == [[["row-0"]], False]


@pytest.mark.parametrize("notice", ["", "The structure changes"])
def test_focus_typed_text_open_details_and_scroll_outlive_a_patch(tab, site, name, notice):
    visit(tab, site, name, rows=ROWS)
    tab.click("#row-31 summary")
    tab.fill("#row-32 input", "earlier")
    tab.fill("#row-30 input", "half a wo")
    tab.evaluate("scrollTo(0, 1200)")
    site.store(name, rows=[[number, f"{text}!"] for number, text in reversed(ROWS)], notice=notice)
    shows(tab, "Team 30!")
    assert tab.evaluate("new Promise((done) => requestAnimationFrame(() => done(scrollY)))") == 1200
    tab.keyboard.type("rd")
    assert [tab.input_value(f"#row-{row} input") for row in (30, 32)] == ["half a word", "earlier"]
    assert tab.evaluate("[...document.querySelectorAll('[open]')].map((box) => box.closest('tr').id)") == ["row-31"]
    assert tab.locator("tr").evaluate_all("rows => rows.map((row) => row.id)") == [f"row-{79 - n}" for n in range(80)]


def random_board(chance):
    names = chance.sample("abcdefgh", chance.randint(5, 8))
    cut = chance.randint(0, 4)

    def cards(some):
        tag = {name: chance.choice(["div"] * 5 + ["section"]) for name in some}
        return " ".join(
            f'<{tag[name]} id="{name}"><b id="{name}-points">{chance.randint(0, 1)}</b></{tag[name]}>' for name in some
        )

    dots = "".join(f'<circle id="dot-{dot}" r="{chance.randint(1, 2)}"/>' for dot in chance.sample(range(4), 3))
    return {
        "rows": [[number, chance.choice("xy")] for number in chance.sample(range(6), chance.randint(0, 6))],
        "html": f"<div>{cards(names[:cut])}<h2>Done</h2>{cards(names[cut:])}</div><svg>{dots}</svg>",
    }


def test_after_any_changes_the_page_is_what_a_new_visitor_gets(tab, site, name):
    chance = random.Random(6)
    visit(tab, site, name, **random_board(chance))
    errors = []
    tab.on("console", lambda line: errors.append(line.text))
    for step in range(15):
        board = random_board(chance)
        board["html"] += f'<p id="step">Step {step}.</p>'
        site.store(name, **board)
        shows(tab, f"Step {step}.")
        assert tab.evaluate(IS_AS_SERVED)
    assert tab.evaluate("[...document.querySelectorAll('circle')].every((dot) => dot instanceof SVGElement)")
    assert errors == []


def test_a_form_that_arrives_by_a_patch_can_be_sent(tab, site, name):
    visit(tab, site, name, rows=[])
    site.store(name, form=True)
    tab.click("button")
    shows(tab, "Accepted")


def test_a_hidden_tab_lets_go_and_catches_up_on_what_it_missed(tab, site, name):
    visit(tab, site, name, rows=ROWS)
    tab.evaluate(SET_HIDDEN, True)
    reaches(tab, "paused")
    eventually(lambda: site.figures()["feeds"] == 0)
    site.store(name, rows=[*ROWS[:79], [79, "Late"]])
    tab.evaluate(SET_HIDDEN, False)
    shows(tab, "Late")
    assert tab.evaluate("patches") == [["row-79"]]


def visit_behind_a_502(tab, site, name):
    site.store(name, rows=ROWS)
    tab.route(
        "**/board/**",
        lambda route: route.fallback() if route.request.is_navigation_request() else route.fulfill(status=502),
    )
    tab.goto(f"/board/{name}/")
    reaches(tab, "offline")


def test_a_page_says_offline_during_502s_and_then_comes_back(tab, site, name):
    visit_behind_a_502(tab, site, name)
    site.store(name, notice="Back again")
    tab.unroute("**/board/**")
    shows(tab, "Back again")
    reaches(tab, "live")


def test_a_silent_connection_is_given_up_for_a_new_one(browser, site, name):
    # A clock cannot be taken out of a context again, so this tab has its own.
    tab = browser.new_page(base_url=f"http://hall.test:{site.port}")
    site.store(name, rows=ROWS)
    unanswered = []
    tab.clock.install()
    tab.route(
        "**/board/**",
        lambda route: (
            route.fallback() if route.request.is_navigation_request() or unanswered else unanswered.append(route)
        ),
    )
    tab.goto(f"/board/{name}/")
    reaches(tab, "connecting")
    tab.clock.run_for(26_000)
    reaches(tab, "live")
    tab.close()
    assert len(unanswered) == 1


def test_a_page_that_lost_a_part_gets_its_region_again(tab, site, name):
    visit(tab, site, name, rows=ROWS[:2])
    tab.evaluate("document.querySelector('#row-1').remove()")
    site.store(name, rows=[ROWS[0], [1, "Returned"]])
    shows(tab, "Returned")


def test_a_page_that_is_gone_shows_the_servers_answer(tab, site, name):
    visit(tab, site, name, rows=ROWS)
    site.delete(name)
    shows(tab, "Not Found")


def test_a_page_that_went_while_it_was_cut_off_does_not_pass_for_current(tab, site, name):
    visit_behind_a_502(tab, site, name)
    site.delete(name)
    tab.unroute("**/board/**")
    shows(tab, "Not Found")


def test_listen_hands_over_each_value_until_it_is_stopped(tab, site, name):
    site.store(name, score=1)
    tab.goto("/echo/")
    tab.evaluate(
        """async (url) => {
            const { listen } = await import("/static/live/listen.js");
            window.stop = listen(url, (data) => document.body.append(` score ${data.score}`));
        }""",
        f"/data/{name}/",
    )
    shows(tab, "score 1")
    site.store(name, score=2)
    shows(tab, "score 1 score 2")
    tab.evaluate("stop()")
    eventually(lambda: site.figures()["feeds"] == 0)


def test_listen_gives_up_on_a_refusal(tab):
    tab.goto("/echo/")
    tab.evaluate("import('/static/live/listen.js').then(({ listen }) => void listen('/data/missing/', () => {}))")
    reaches(tab, "gone")
