"""A visitor follows a season's ranking, and its director seeds next year's event from it."""

from playwright.sync_api import expect

from tests import builders
from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tests.seasons.worked_season import event, worked_season


def test_next_years_swiss_starts_from_the_ranking(site, open_page):
    worked_season(builders.api_as(builders.DIRECTOR))
    entries = [
        ("Nuevas", "", "Tere Mar", "Noa Río"),
        ("Medios", "", "Eva Sol", "Óscar Vega"),
        ("Fuertes", "", "Ana Perez", "Marta Díaz"),
        ("Mixta", "", "Rita Paz", "Pepe Nuevo"),
    ]
    cup = event("next", entries, pairs_per_team=1, system="swiss", rounds=2)

    phone = open_page(f"{site}/s/year/")
    assert not overflows(phone)
    phone.get_by_role("link", name="Rita Paz").click()
    expect(phone.locator("#year circle")).to_have_count(3)
    assert (overflows(phone), serious_faults(phone)) == (False, [])

    desk = open_page(f"{site}/s/year/ranking/", viewport=LAPTOP, signed_in=True)
    desk.get_by_role("link", name="Seed a tournament").click()
    desk.get_by_role("link", name="Next", exact=True).click()
    expect(desk.locator("#proposed-seeds td.figure")).to_have_text(["71", "45.50", "22", "Not found"])
    desk.get_by_role("button", name="Use these seeds").click()
    expect(desk.locator(".seeds td.name")).to_have_text(["Fuertes", "Medios", "Mixta", "Nuevas"])
    desk.get_by_role("link", name="Go to round 1").click()
    desk.get_by_role("button", name="Publish round 1").click()
    desk.wait_for_url("**/rounds/1/")
    matches = cup.round_set.get().matches.all()
    assert [{team.name for team in each.teams} for each in matches] == [{"Fuertes", "Mixta"}, {"Medios", "Nuevas"}]
