"""A secretary and a referee ask for help in Spanish, on a phone."""

from playwright.sync_api import expect

from tests import builders
from tests.browser.looks import overflows, serious_faults
from tournaments.models import Table

TOUCH_PIXELS = 48


def ask_for_help(page):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Ayuda").click()
    opened.value.wait_for_load_state()
    return opened.value


def test_help_opens_at_the_right_section_and_loses_nothing(site, open_page):
    cup = builders.tournament(2, slug="copa")
    builders.next_round(cup)

    desk = open_page(f"{site}/desk/copa/floor/", locale="es", signed_in=True)
    assert desk.locator(".topbar").bounding_box()["height"] == TOUCH_PIXELS
    guide = ask_for_help(desk)
    expect(guide.get_by_role("heading", name="En teléfonos")).to_be_in_viewport()
    assert (overflows(guide), serious_faults(guide)) == (False, [])

    pad = open_page(f"{site}/p/{Table.objects.filter(tournament=cup).first().code}/", locale="es")
    pad.get_by_role("button", name="Más").click()
    expect(ask_for_help(pad).get_by_role("heading", name="Anote una mano")).to_be_in_viewport()
    expect(pad.get_by_role("button", name="Llamar al director")).to_be_visible()
    pad.context.set_offline(True)
    pad.get_by_role("button", name="Llamar al director").click()
    pad.get_by_role("button", name="Más").click()
    expect(pad.get_by_role("link", name="Abrir otra mesa")).to_be_visible()
    expect(pad.get_by_role("link", name="Ayuda")).to_be_hidden()
