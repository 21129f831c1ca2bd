from playwright.sync_api import expect

from tests import builders


def test_a_visitor_who_is_turned_away_gets_the_page_without_doing_anything(site, open_page, monkeypatch):
    builders.first_game()
    monkeypatch.setattr("capicua.server.crowd.crowded_page.RETRY_SECONDS", (1, 1))
    with monkeypatch.context() as crowded:
        crowded.setattr("capicua.server.crowd.lanes.MOST_WAITING_OF_A_PARTY", 0)
        phone = open_page(f"{site}/t/cup/", locale="es")
        expect(phone.get_by_role("heading", name="Hay mucha gente mirando en este momento")).to_be_visible()

    expect(phone.get_by_role("link", name="T1")).to_be_visible()
    expect(phone.locator("html")).to_have_attribute("data-live-state", "live")
