"""A director's whole job, on a data folder that starts empty."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults
from tests.files.reading.club_night import CLUB_NIGHT, CLUB_NIGHT_TEAMS

STRONGEST_FIRST = [name for name, _players in CLUB_NIGHT_TEAMS]
COUNT_CLICKS_AND_PRINTS = """
  const count = (name) => localStorage.setItem(name, Number(localStorage.getItem(name)) + 1);
  addEventListener("pointerdown", () => count("clicks"));
  window.print = () => count("prints");
"""


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def press_the_primary(page, name):
    """The next step is the one button that stands out."""
    primary = page.locator("main .button.primary:visible")
    expect(primary).to_have_text([name])
    primary.click()


def scores_left(page):
    """The stronger team wins, 200 to 100."""
    press(page, "Anotar los resultados")
    expect(page.locator("#count-empty")).not_to_be_empty()
    rows = page.locator(".grid li").evaluate_all(
        """(rows) => rows.filter((row) => !row.querySelector("input").value)
             .map((row) => [...row.querySelectorAll("label")].map((label) => label.firstChild.data.trim()))"""
    )
    home_wins = [STRONGEST_FIRST.index(home) < STRONGEST_FIRST.index(away) for home, away in rows]
    return [score for wins in home_wins for score in (("200", "100") if wins else ("100", "200"))]


def send_all_at_once(page, scores):
    """As the grid does without its script, which is much quicker than typing."""
    with page.expect_navigation():
        page.locator("#grid").evaluate(
            """(grid, scores) => {
                 grid.querySelectorAll("[inputmode=tel]").forEach((field, at) => (field.value = scores[at]));
                 grid.submit();
               }""",
            scores,
        )
    page.click("#grid-done")


def test_a_club_night_in_spanish_from_an_empty_folder_to_the_diplomas(installation, open_page):
    installation.environment["LANGUAGE"] = "es"
    link = re.search(r"enlace de un solo uso: (\S+)", installation.serve())[1]
    page = open_page(viewport=LAPTOP, locale="es-DO", timezone_id="America/Santo_Domingo")
    page.add_init_script(COUNT_CLICKS_AND_PRINTS)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(link)

    # Each page puts the cursor in its first field.
    page.locator(":focus").fill("Marta Ruiz")
    page.get_by_label("Contraseña").click()
    page.keyboard.type("seis doble 66")
    press_the_primary(page, "Crear la cuenta")
    press_the_primary(page, "Nuevo torneo")
    expect(page.locator("#id_time_zone")).to_have_value("America/Santo_Domingo")
    page.locator("input:focus").fill("Noche del club")
    press_the_primary(page, "Crear el torneo")
    page.locator("textarea:focus").fill(CLUB_NIGHT)
    for step in "Leer la lista", "Importar los equipos", "Ir a la ronda 1", "Publicar la ronda 1":
        press_the_primary(page, step)
    press_the_primary(page, "Imprimir la ubicación")
    press_the_primary(page, "Imprimir")
    expect(page.get_by_text("Altagracia Mejía")).to_be_visible()
    assert page.evaluate("[localStorage.clicks, localStorage.prints]") == ["10", "1"]

    # La Tranca's first game goes in hand by hand: 80 + 80 + 70 to 30, with a slip in hand 2.
    press(page, "Rondas")
    page.locator(".games a").first.click()
    page.get_by_text("Anotar la mano 1").click()
    for winner, ours, theirs in ("Tranca", 20, 60), ("COLMADO", 3, 0), ("Tranca", 30, 50), ("Tranca", 10, 60):
        page.get_by_role("radio", name=winner).check()
        page.fill("#id_hand-pips_home", str(ours))
        page.fill("#id_hand-pips_away", str(theirs))
        with page.expect_navigation():
            press(page, "Guardar la mano")
    expect(page.locator(".sheet tfoot td")).to_have_text(["230", "3"])
    press(page, "Corregir la mano 2")
    page.fill("#id_hand-pips_home", "30")
    page.get_by_label("Motivo del cambio").fill("Faltaba un cero")
    press(page, "Guardar la corrección")
    expect(page.locator(".sheet tfoot td")).to_have_text(["230", "30"])

    press(page, "Rondas")
    page.keyboard.type("".join(f"{score}\n" for score in scores_left(page)))
    expect(page.locator(".grid .note", has_text="Terminada")).to_have_count(18)
    page.click("#grid-done")
    for number in 2, 3, 4, 5:
        press_the_primary(page, f"Publicar la ronda {number}")
        send_all_at_once(page, scores_left(page))
    press_the_primary(page, "Terminar el torneo")
    expect(page.locator(".champion h2")).to_have_text("Los Tigres")
    press_the_primary(page, "Diplomas")
    expect(page.get_by_text("Los Tigres")).to_be_visible()

    press(page, "Clasificación")
    # 36 games each, at 200 for a win and 100 for a loss; the first game had 30 more and 70 fewer.
    expect(page.locator("td.lead")).to_have_text(["7200", "6330", "5400", "4500", "3530"])
    press(page, "Volver a la mesa de control")
    expect(page.get_by_role("heading", name="Ronda 5 de 5")).to_be_visible()
    assert [url for url in asked if not url.startswith(installation.address)] == []
    assert open_page().goto(link).status == 404


def test_a_newcomer_sees_the_demo_in_one_click(site, open_page):
    page = open_page(site)
    page.evaluate(
        """addEventListener("submit", ({ submitter }) => (sessionStorage.meanwhile = submitter.textContent))"""
    )
    page.get_by_role("button", name="See the demo").click(timeout=120_000)
    expect(page.get_by_text("Demo: made-up teams")).to_be_visible()
    assert page.evaluate("sessionStorage.meanwhile") == "The bots are playing…"
    expect(page.locator("td.lead")).to_have_count(6)
    expect(page.locator(".live-points").first).to_be_visible()
    assert serious_faults(page) == []
    press(page, "Round 5 of 5")
    expect(page.locator(".games").first.locator("td")).to_have_count(9)
    assert not overflows(page)
