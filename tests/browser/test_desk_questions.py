"""The desk's questions about who played, in Spanish. Every name is made up."""

import pytest
from playwright.sync_api import expect

from gameplay.models import Game
from tests.browser.conftest import LAPTOP, PHONE
from tests.builders import result
from tests.desk.teams.test_who_played import ANA, EVA, MARIO, first_seats, games, pair, who


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_director_answers_who_played_and_what_a_file_may_replace(site, open_page, viewport):
    team = pair(licence="77", rotations=3)
    first = games(team)[0]
    result(first, 200, 110)
    desk = f"{site}/desk/cup/"
    page = open_page(f"{desk}teams/{team.pk}/", viewport=viewport, signed_in=True, locale="es")

    page.locator("[name=players]").fill(f"{MARIO}\n{ANA} Nowak\n{EVA}")
    page.locator("[name=save]").click()
    page.get_by_label(f"Es {ANA}, con el nombre corregido").check()
    page.locator("[name=save]").click()
    page.get_by_role("link", name=f"{MARIO} / {ANA} Nowak").click()
    page.locator("[name=substitution-leaving]").select_option(label=MARIO)
    page.get_by_label("Juega desde").select_option("1.3")
    page.locator("[name=substitute]").click()
    expect(page.get_by_text(f"Entra {EVA}.")).to_be_visible()
    assert first_seats() == [MARIO, MARIO, EVA]

    page.goto(f"{desk}games/{first.pk}/")
    page.get_by_role("link", name="Corregir quién jugó").click()
    page.locator("[name=seat_0]").select_option(label=EVA)
    page.get_by_role("button", name="Guardar los jugadores").click()
    page.wait_for_url(f"{desk}games/{first.pk}/")
    assert first_seats() == [EVA, MARIO, EVA]

    page.goto(f"{desk}files/")
    old = f"round,rotation,home_team,away_team,home_points,away_points\n1,1,{MARIO} / {ANA},Rivals,200,10"
    page.locator("[name=file]").set_input_files({"name": "games.csv", "mimeType": "text/csv", "buffer": old.encode()})
    page.locator("form:has([name=file]) button").click()
    expect(page.get_by_text("200–110")).to_be_visible()
    page.locator("[name=replace]").click()
    expect(page.locator("#import [role=status]")).to_be_visible()
    assert Game.objects.get(pk=first.pk).score == (200, 10)

    page.goto(f"{desk}teams/import/")
    page.locator("[name=text]").fill("team,player\nRivals,Luisa Paz\nRivals,Rosa Mena")
    page.locator("form:has([name=text]) button.primary").click()
    page.get_by_label("Otra persona").check()
    page.locator("button[form=import]").click()
    page.wait_for_url(f"{desk}teams/")
    assert (who("Luisa Paz").position, who("Luis Paz").position) == (1, None)
