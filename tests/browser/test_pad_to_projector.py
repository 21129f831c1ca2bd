from playwright.sync_api import expect

from desk.announcements.announcing import announce
from tests import builders
from tests.browser.conftest import LAPTOP
from tests.browser.pad.phone import Phone, address_of


def test_a_hand_from_a_pad_reaches_a_phone_and_the_projector_without_a_reload(site, open_page):
    game = builders.first_game()
    phone = open_page(site + game.match.away.get_absolute_url())
    projector = open_page(f"{site}/t/cup/screen/?seconds=600", viewport=LAPTOP)
    for page in (phone, projector):
        expect(page.locator("html")).to_have_attribute("data-live-state", "live")
        expect(page.locator("main")).not_to_contain_text("0–37")
        page.evaluate("window.notReloaded = true")
    stage = projector.locator("#stage")

    pad = Phone(open_page(address_of(site)))
    pad.has_sent_all()
    pad.hand("away", 37)
    expect(phone.locator("main")).to_contain_text("0–37")
    expect(stage.get_by_role("row", name="T2")).to_contain_text("+37")
    projector.keyboard.press("ArrowRight")
    expect(stage.get_by_role("row", name="T2")).to_contain_text("0 – 37")

    announce(game.tournament.pk, "Lunch at two", builders.director())
    for page in (phone.locator("main"), stage):
        expect(page.get_by_text("Lunch at two")).to_be_visible()
    assert [page.evaluate("window.notReloaded") for page in (phone, projector)] == [True, True]
