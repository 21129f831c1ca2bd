"""Makes the manual's pictures, and the table's sheet as a PDF: python -m docs.screenshots

It uses a Capicúa of its own as a director, a referee and a player would. All names are made up.
"""

import base64
import re
import tempfile
from pathlib import Path

from markdown_it import MarkdownIt
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.installation import Installation
from tests.paths import find_chromium

DOCS = Path(__file__).parent
LAPTOP = {"width": 1080, "height": 680}
PROJECTOR = {"width": 1080, "height": 608}
PHONE = {"width": 360, "height": 680}
REDRAW_MS = 500

DEMO = "from files.demo import play_demo; play_demo(seed=6, under_way=True)"
CHAT = """\
*Los Tigres*
Juan Pérez y Pedro Gómez
Luis Marte y Ramón Díaz
Chelo Reyes y Papo Luna

*La Tranca*: María Núñez, Ana Rosa, Yolanda Cruz, Carmen Peña, Sonia Gil, Belkis Mota

*Doble Seis*
José Ureña / Miguel Tavárez
Nando Ortiz / Iván Sáez
Rafa Soto / Tito Báez
suplente: Wilson León

*Las Capicúas*: Milagros Lora, Nuria Solís, Inés Marín, Pilar Vélez, Rocío Acosta, Marta Ferrer
"""

FRAME = """<!doctype html>
<style>
  body { display: flex; width: max-content; margin: 0; padding: 4px; gap: 24px; align-items: center }
  img { border: 2px solid #1d211e; border-radius: 10px }
  .phone { border-width: 7px; border-radius: 24px }
</style>
"""
SHEET = """<!doctype html>
<html lang="es">
<style>
  body { font: 11pt/1.3 sans-serif; margin: 0 }
  h1 { font-size: 20pt; margin: 0 }
  h2 { font-size: 13pt; margin: 10pt 0 3pt }
  p, ol, ul { margin: 4pt 0 }
  img { display: block; height: 52mm; margin: auto }
  table { border-collapse: collapse; width: 100% }
  th, td { border-bottom: 0.5pt solid; padding: 2pt 8pt 2pt 0; text-align: left }
</style>
"""


def embedded(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def shot(page: Page) -> str:
    kind = "phone" if page.viewport_size == PHONE else "screen"
    return f'<img class="{kind}" src="{embedded(page.screenshot(animations="disabled"))}">'


def press(page: Page, name: str | re.Pattern[str]) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    page.wait_for_load_state()
    # Whatever is now under the pointer would be lit.
    page.mouse.move(0, 0)


class Studio:
    def __init__(self, browser: Browser, site: str) -> None:
        self.browser, self.site = browser, site

    def open(self, path: str, viewport: dict[str, int], language: str = "en") -> Page:
        page = self.browser.new_page(viewport=viewport, locale=language, base_url=self.site)
        page.goto(path)
        return page

    def save(self, name: str, *shots: str) -> None:
        with self.browser.new_page() as page:
            page.set_content(FRAME + "".join(shots))
            page.locator("body").screenshot(path=DOCS / "pictures" / f"{name}.png", omit_background=True)


def first_event(studio: Studio, setup_link: str) -> Page:
    """Follows the director's guide, and returns the director's page."""
    desk = studio.open(setup_link, LAPTOP)
    desk.locator(":focus").fill("Marta Ruiz")
    desk.get_by_label("Password").fill("seis doble 66")
    press(desk, "Create the account")
    press(desk, "New tournament")
    desk.locator("input:focus").fill("Club night")
    press(desk, "Create the tournament")
    desk.locator("textarea:focus").fill(CHAT)
    press(desk, "Read the list")
    studio.save("roster", shot(desk))
    for step in "Import the teams", "Go to round 1", "Publish round 1":
        press(desk, step)
    desk.set_viewport_size(LAPTOP | {"height": 770})
    studio.save("round", shot(desk))
    return desk


def a_hand(page: Page, save: str) -> list[str]:
    """The pad before, during and after the entry of a hand."""
    page.wait_for_selector(".scoreboard")
    before = shot(page)
    for button in ".dock .home", "[data-key='3']", "[data-key='4']":
        page.click(button)
    during = shot(page)
    with page.expect_response("**/entries/"):
        press(page, save)
    page.wait_for_timeout(REDRAW_MS)
    return [before, during, shot(page)]


def tables(studio: Studio, desk: Page) -> None:
    codes = {row["number"]: row["code"] for row in desk.request.get("/api/v1/tournaments/demo/tables/").json()}
    pad = a_hand(studio.open(f"/p/{codes[2]}/", PHONE), "Save")
    studio.save("pad", *pad)
    studio.save("mesa", *a_hand(studio.open(f"/p/{codes[5]}/", PHONE, "es"), "Guardar"))
    studio.save("readme", shot(studio.open("/t/demo/rounds/", LAPTOP)), pad[2])

    desk.request.post(f"/api/v1/pads/{codes[7]}/entries/", data={"key": "call", "kind": "call"})
    desk.set_viewport_size(LAPTOP | {"height": 926})
    desk.goto("/desk/demo/floor/")
    expect(desk.locator("#alerts")).to_contain_text("Answered")
    studio.save("floor", shot(desk))


def spectators(studio: Studio) -> None:
    studio.save("projector", shot(studio.open("/t/demo/screen/?show=standings", PROJECTOR)))
    phone = studio.open("/t/demo/", PHONE)
    standings = shot(phone)
    second = phone.request.get("/api/v1/tournaments/demo/standings/").json()[1]
    press(phone, second["name"])
    team = shot(phone)
    press(phone, re.compile("Why below"))
    studio.save("players", team, standings, shot(phone))


def table_sheet(browser: Browser) -> None:
    text = MarkdownIt().enable("table").render((DOCS / "mesa.md").read_text("utf-8"))
    picture = "pictures/mesa.png"
    with browser.new_page() as page:
        page.set_content(SHEET + text.replace(picture, embedded((DOCS / picture).read_bytes())))
        # As narrow as A4 and as short as Letter, so that it fits both.
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "14mm")
        pdf = page.pdf(width="210mm", height="279mm", margin=margin)
    if len(re.findall(rb"/Type /Page\b", pdf)) != 1:
        raise SystemExit("docs/mesa.md no longer fits one sheet.")
    (DOCS / "mesa.pdf").write_bytes(pdf)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder, "home")) as site,
        sync_playwright() as tools,
    ):
        (setup_link,) = re.findall(r"/setup/\S+", site.serve())
        studio = Studio(tools.chromium.launch(executable_path=find_chromium()), site.address)
        desk = first_event(studio, setup_link)
        site.run("shell", "-c", DEMO, check=True)
        tables(studio, desk)
        spectators(studio)
        table_sheet(studio.browser)


if __name__ == "__main__":
    main()
