from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tournaments.models import Tournament


def test_the_form_explains_itself_and_its_ranking_is_ordered_by_drag_and_keys(site, open_page):
    page = open_page(f"{site}/new/", viewport=LAPTOP | {"height": 1400}, signed_in=True)
    page.get_by_label("Name", exact=True).fill("Copa")
    page.get_by_role("link", name="Federation teams").click()
    expect(page.get_by_label("Rules", exact=True)).to_have_value("federacion")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Copa")
    page.get_by_label("Rules", exact=True).select_option("quinientos")
    expect(page.get_by_label("Games are played to")).to_have_attribute("placeholder", "500 (by the rules)")

    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("System", exact=True).select_option("knockout")
    expect(page.get_by_label("Rounds", exact=True)).to_be_empty()

    page.get_by_text("More settings").click()
    page.locator("summary", has_text="Ranking").click()
    rows = page.locator(".ranking li")
    rows.nth(2).locator(".grip").drag_to(rows.first, target_position={"x": 20, "y": 3})
    page.get_by_role("checkbox", name="Sonneborn-Berger").check()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#ranking-news")).to_have_text("Sonneborn-Berger is now in place 2.")
    page.get_by_role("button", name="Move Games won down").click()
    page.set_viewport_size({"width": 360, "height": 740})
    assert (serious_faults(page), overflows(page)) == ([], False)
    with page.expect_navigation():
        page.get_by_role("button", name="Create the tournament").first.click()
    assert Tournament.objects.get().ranking == ["points", "sonneborn_berger", "effectiveness", "games_won"]
