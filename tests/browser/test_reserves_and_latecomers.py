from playwright.sync_api import expect

from desk.teams.entering import add_team
from tests import builders
from tests.browser.conftest import LAPTOP


def test_only_a_reserve_is_told_that_they_are_one(site, open_page):
    cup = builders.tournament(1)
    add_team(cup.pk, builders.team_entry("Sur", players=7), builders.director())
    builders.next_round(cup)
    for player, is_reserve in ("Sur player 7", True), ("Sur player 1", False):
        page = open_page(f"{site}/t/cup/find/")
        page.fill("#sought", player)
        page.locator("#names li:visible a").click()
        expect(page.locator("#seats")).to_be_visible()
        expect(page.get_by_text("You are a reserve")).to_be_visible(visible=is_reserve)


def test_a_late_team_is_seated_once_from_two_devices(site, open_page):
    cup = builders.tournament(5, system="swiss", rounds=3)
    first = builders.next_round(cup)
    add_team(cup.pk, builders.team_entry("Late"), builders.director())
    one, other = (open_page(f"{site}/desk/cup/rounds/1/", viewport=LAPTOP, signed_in=True) for _device in range(2))

    one.get_by_role("button", name="Seat them against each other").click()

    for page in one, other:
        expect(page.get_by_text("Tables 7–9")).to_be_visible()
        expect(page.get_by_role("button", name="Seat them against each other")).to_have_count(0)
    assert first.matches.count() == 3
