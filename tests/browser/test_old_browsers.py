"""Old browsers, played by a Chromium that is made to lack what they lack."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from capicua.server.static_files import static_folders
from tests import builders
from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tests.browser.pad.phone import Phone, address_of

# By MDN's data, each came after Chrome 80 or iOS 13.4.
TOO_NEW = re.compile(
    r"AbortSignal\.(timeout|any)\(|AbortSignal\.\w+\?|Object\.(hasOwn|groupBy)|Promise\.(any|withResolvers)"
    r"|structuredClone|randomUUID|\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|replaceAll)\("
    r"|(\?\?|\|\||&&)=|\(\?<[=!]"
)
TOO_OLD = "Parece demasiado antiguo"


def test_no_script_uses_what_the_oldest_phones_lack():
    scripts = [path for folder in static_folders(settings.INSTALLED_APPS) for path in folder.rglob("*.js")]
    ours = [path for path in scripts if "site-packages" not in path.parts]
    assert {"grid.js", "link.js", "live.js"} <= {path.name for path in ours}
    assert [(path.name, found[0]) for path in ours for found in TOO_NEW.finditer(path.read_text("utf-8"))] == []


def test_the_grid_saves_without_the_browsers_own_timeout(site, open_page):
    game = builders.first_game()
    page = open_page(viewport=LAPTOP, signed_in=True)
    page.add_init_script("delete AbortSignal.timeout")
    page.goto(f"{site}/desk/cup/rounds/1/grid/")
    page.keyboard.type("205\n90\n")
    expect(page.locator("[data-state=saved]")).to_have_count(1)
    game.refresh_from_db()
    assert game.score == (205, 90)


def test_a_call_that_is_never_answered_is_given_up_and_made_again(site, open_page):
    builders.first_game()
    page = open_page()
    page.add_init_script("delete AbortSignal.timeout")
    page.clock.install()
    page.route("**/api/v1/pads/*/", lambda route: None, times=1)
    with page.expect_request("**/api/v1/pads/*/"):
        page.goto(address_of(site))
    page.clock.run_for(8000)
    Phone(page).shows("turn mobile data off")
    page.clock.run_for(3000)
    Phone(page).has_sent_all()


@pytest.fixture(params=["pad", "on screen"])
def table(request, site, open_page):
    """The address of a table of each kind."""
    if request.param == "pad":
        builders.first_game()
        return address_of(site)
    page = open_page(site)
    page.get_by_role("button", name="Play against bots").click()
    expect(page.locator(".own").first).to_be_visible()
    return page.url


@pytest.fixture
def old_phone(browser):
    """Opens a Spanish phone on which, unlike with `open_page`, a script may fail."""
    contexts = []

    def open(**options):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 640}, locale="es", **options))
        return contexts[-1].new_page()

    yield open
    for context in contexts:
        context.close()


def says(page, text):
    expect(page.locator("#opening")).to_contain_text(text, use_inner_text=True)
    assert page.locator("#opening h1:visible").count() == 1


def with_main_script(page, source):
    page.route("**/main.js", lambda route: route.fulfill(body=source, content_type="text/javascript"))


def test_a_browser_that_cannot_run_a_table_says_so_in_the_readers_language(table, old_phone):
    handicaps = [
        # A browser without modules runs none of them.
        lambda page: with_main_script(page, ""),
        lambda page: with_main_script(page, "table?!.open()"),
        lambda page: page.add_init_script("delete JSON.parse"),
        lambda page: page.add_init_script("delete window.TextDecoder"),
    ]
    for handicap in handicaps:
        page = old_phone()
        handicap(page)
        page.goto(table)
        says(page, TOO_OLD)
    assert ("papel" in page.locator("#opening").inner_text()) == ("/p/" in table)
    assert (serious_faults(page), overflows(page)) == ([], False)

    page = old_phone(java_script_enabled=False)
    page.goto(table)
    says(page, "JavaScript está desactivado")


def test_a_slow_or_broken_network_is_not_taken_for_an_old_browser(table, old_phone):
    page, held = old_phone(), []
    page.clock.install()
    page.route("**/listen.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/listen.js"):
        page.goto(table, wait_until="commit")
    says(page, "Abriendo la mesa")
    page.clock.run_for(600_000)
    says(page, "Abriendo la mesa")
    held[0].continue_()
    page.wait_for_load_state()
    expect(page.locator("#opening")).to_have_count(0)

    page = old_phone()
    page.route("**/listen.js", lambda route: route.abort())
    page.goto(table)
    says(page, "Compruebe la conexión")
