"""A director mends a misread list in its preview, in Spanish. Every name is made up."""

from playwright.sync_api import expect

from tests import builders
from tests.browser.conftest import PHONE
from tests.browser.looks import overflows, serious_faults

CHAT = """Torneo del sábado 🎲

*Los Tigres*
Ana Gil ✅ pagó
Luis Peña
Eva Mora
Raul Zoto
Villa Juana
Inés Vega
Hugo Lara

Traigan hielo"""
SHEET = "Equipo;Jugador;Socio\nLos Tigres;Ana Gil;11\nLos Tigres;Luis Peña;12"


def test_a_misread_line_is_mended_with_one_touch_and_a_name_is_typed_over(site, open_page):
    cup = builders.tournament(0, pairs_per_team=3)
    page = open_page(f"{site}/desk/cup/teams/import/", viewport=PHONE, signed_in=True, locale="es")
    page.locator("[name=text]").fill(CHAT)
    page.locator("form:has([name=text]) button.primary").click()
    expect(page.locator("#entries h3")).to_have_text(["Los Tigres"])
    assert (serious_faults(page), overflows(page)) == ([], False)

    page.locator("#row-8").get_by_role("button", name="Equipo").click()
    expect(page.locator("#entries h3")).to_have_text(["Los Tigres", "Villa Juana"])
    page.locator("[name=cell-7-0]").fill("Raúl Soto")
    page.keyboard.press("Enter")
    expect(page.locator("#entries")).to_contain_text("Raúl Soto")
    assert not cup.teams.exists()
    page.get_by_role("button", name="Importar los equipos").click()
    page.wait_for_url(f"{site}/desk/cup/teams/")
    assert [[player.name for player in team.lineup] for team in cup.teams.all()] == [
        ["Ana Gil", "Luis Peña", "Eva Mora", "Raúl Soto"],
        ["Inés Vega", "Hugo Lara"],
    ]

    page.goto(f"{site}/desk/cup/teams/import/")
    page.locator("[name=text]").fill(SHEET)
    page.locator("form:has([name=text]) button.primary").click()
    expect(page.locator(".notice:has([href='#columns'])")).to_contain_text("Socio")
    page.get_by_label("Socio", exact=True).select_option("licence")
    expect(page.locator("#entries")).to_contain_text("Ana Gil 11")
