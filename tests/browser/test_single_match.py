"""A single match, from the home page to its scoreboard."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tournaments.models import Tournament

COUNT_CLICKS = "addEventListener('mousedown', () => (sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1))"


def test_the_first_score_is_within_five_clicks_of_the_home_page(site, open_page):
    desk = open_page(viewport=LAPTOP, signed_in=True, locale="es")
    desk.add_init_script(COUNT_CLICKS)
    desk.goto(site)

    desk.get_by_role("link", name="Un solo encuentro").click()
    expect(desk.get_by_label("Equipo local")).to_be_focused()
    desk.keyboard.type("Los del Cibao")
    desk.get_by_label("Equipo visitante").click()
    desk.keyboard.type("Peña del Ozama")
    desk.get_by_role("button", name="Empezar el encuentro").first.click()
    desk.get_by_role("link", name="Anotar los resultados").click()
    expect(desk.locator(".grid input").first).to_be_focused()
    desk.keyboard.type("204\n137\n")

    address = site + Tournament.objects.get().get_absolute_url()
    phone, projector = (open_page(address + page, locale="es") for page in ("", "screen/"))
    for scoreboard in (phone.locator("#match-score"), projector.locator("#stage .match-score")):
        expect(scoreboard.locator("b")).to_have_text(["204", "137"])
        expect(scoreboard).to_contain_text("Los del Cibao va ganando por 67. Partidas por jugar: 8 de 9")
    assert desk.evaluate("Number(sessionStorage.clicks)") == 4
    assert (overflows(phone), serious_faults(phone)) == (False, [])

    desk.keyboard.type("60\n215\n")
    expect(phone.locator("#match-score b")).to_have_text(["264", "352"])
