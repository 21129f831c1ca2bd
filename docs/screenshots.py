"""Makes the guides' pictures in English and in Spanish, and the table's sheet as a PDF: python -m docs.screenshots

It uses a Capicúa of its own as a director, a referee and a player would. All names are made up.
"""

import base64
import io
import re
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import polib
from markdown_it import MarkdownIt
from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from capicua.translations import LOCALE
from tests.installation import Installation
from tests.paths import find_chromium

DOCS = Path(__file__).parent
LAPTOP = {"width": 1080, "height": 680}
PROJECTOR = {"width": 1080, "height": 608}
PHONE = {"width": 360, "height": 680}
REDRAW_MS = 500
# The last colour of a palette.
CLEAR = 255
FOLDERS = {"en": DOCS / "pictures", "es": DOCS / "es" / "pictures"}
SPANISH = {entry.msgid: entry.msgstr for entry in polib.pofile(LOCALE / "es" / "LC_MESSAGES" / "django.po")}

DEMOS = """
from django.utils.translation import activate
from files.demo import play_demo
activate("{language}")
play_demo(seed=6, under_way=True)
play_demo(seed=2, teams=4)
"""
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
CLUBS = {
    "Peña El Seis Doble": "Bar El Cruce",
    "Los Cerrojos": "Centro Social",
    "Casino de Ronda": "Casino",
    "Hogar del Jubilado": "Hogar",
    "La Blanca Doble": "Casa Paco",
    "Círculo Mercantil": "Círculo",
    "Amigos del Tranque": "Mesón Sur",
    "Bar Manolo": "Bar Manolo",
}
FIRST_NAMES = "Ana", "Benito", "Carmen", "Diego", "Elvira", "Fermín"
SURNAMES = "Gil", "Paz", "Roca", "Soler", "Vidal", "Luna", "Mora", "Nieto"
GAMES_WON = 6, 3, 4, 5, 7, 2, 5, 4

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
  img { display: block; height: 45mm; margin: auto }
  table { border-collapse: collapse; width: 100% }
  th, td { border-bottom: 0.5pt solid; padding: 2pt 8pt 2pt 0; text-align: left }
</style>
"""


def embedded(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def shot(page: Page) -> str:
    kind = "phone" if page.viewport_size == PHONE else "screen"
    return f'<img class="{kind}" src="{embedded(page.screenshot(animations="disabled"))}">'


class Studio:
    def __init__(self, browser: Browser, site: str, language: str) -> None:
        self.browser, self.site, self.language = browser, site, language

    def say(self, english: str, **blanks: object) -> str:
        return (SPANISH[english] if self.language == "es" else english) % blanks

    def named(self, english: str, spanish: str) -> str:
        """Chooses what the director types."""
        return spanish if self.language == "es" else english

    def open(self, path: str, viewport: dict[str, int]) -> Page:
        page = self.browser.new_page(viewport=viewport, locale=self.language, base_url=self.site)
        page.goto(path)
        return page

    def press(self, page: Page, english: str, **blanks: object) -> None:
        name = self.say(english, **blanks)
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
        page.wait_for_load_state()
        # Whatever is now under the pointer would be lit.
        page.mouse.move(0, 0)

    def save(self, name: str, *shots: str) -> None:
        with self.browser.new_page() as page:
            page.set_content(FRAME + "".join(shots))
            picture = Image.open(io.BytesIO(page.locator("body").screenshot(omit_background=True)))
        # With a palette it takes a quarter of the bytes, which the installer and a hall's router both carry.
        small = picture.convert("RGB").quantize(CLEAR)
        small.putpalette(bytes(small.getpalette()).ljust(3 * (CLEAR + 1), b"\xff"))
        small.paste(CLEAR, mask=picture.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
        small.save(FOLDERS[self.language] / f"{name}.png", optimize=True, transparency=CLEAR)


def first_event(studio: Studio, setup_link: str) -> Page:
    """Follows the director's guide, and returns the director's page."""
    desk = studio.open(setup_link, LAPTOP)
    desk.locator(":focus").fill("Marta Ruiz")
    desk.locator("[type=password]").fill("seis doble 66")
    studio.press(desk, "Create the account")
    studio.press(desk, "New tournament")
    read_the_list(studio, desk, studio.named("Club night", "Noche de club"), CHAT)
    studio.save("roster", shot(desk))
    studio.press(desk, "Import the teams")
    studio.press(desk, "Go to round 1")
    studio.press(desk, "Publish round %(number)s", number=1)
    desk.set_viewport_size(LAPTOP | {"height": 770})
    studio.save("round", shot(desk))
    return desk


def read_the_list(studio: Studio, desk: Page, tournament: str, teams: str) -> None:
    desk.locator("input:focus").fill(tournament)
    studio.press(desk, "Create the tournament")
    desk.locator("textarea:focus").fill(teams)
    studio.press(desk, "Read the list")


def a_hand(studio: Studio, page: Page) -> list[str]:
    """Shows the pad before, during and after the entry of a hand."""
    page.wait_for_selector(".scoreboard")
    before = shot(page)
    for button in ".dock .home", "[data-key='3']", "[data-key='4']":
        page.click(button)
    during = shot(page)
    with page.expect_response("**/entries/"):
        studio.press(page, "Save")
    page.wait_for_timeout(REDRAW_MS)
    return [before, during, shot(page)]


def tables(studio: Studio, desk: Page) -> None:
    codes = {row["number"]: row["code"] for row in desk.request.get("/api/v1/tournaments/demo/tables/").json()}
    pad = a_hand(studio, studio.open(f"/p/{codes[2]}/", PHONE))
    studio.save("pad", *pad)
    if studio.language == "en":
        studio.save("readme", shot(studio.open("/t/demo/rounds/", LAPTOP)), pad[2])

    desk.request.post(f"/api/v1/pads/{codes[7]}/entries/", data={"key": "call", "kind": "call"})
    desk.set_viewport_size(LAPTOP | {"height": 926})
    desk.goto("/desk/demo/floor/")
    expect(desk.locator("#alerts")).to_contain_text(studio.say("Answered"))
    studio.save("floor", shot(desk))


def spectators(studio: Studio) -> None:
    studio.save("projector", shot(studio.open("/t/demo/screen/?show=standings", PROJECTOR)))
    phone = studio.open("/t/demo/", PHONE)
    standings = shot(phone)
    first, second, *_others = phone.request.get("/api/v1/tournaments/demo/standings/").json()
    phone.get_by_role("link", name=second["name"]).first.click()
    phone.wait_for_load_state()
    team = shot(phone)
    studio.press(phone, "Why below %(team)s?", team=first["name"])
    studio.save("players", team, standings, shot(phone))


def league(studio: Studio, desk: Page) -> None:
    desk.set_viewport_size(LAPTOP | {"height": 730})
    desk.goto("/new/")
    studio.press(desk, "Club league")
    rows = zip(CLUBS.items(), SURNAMES, strict=True)
    players = [f"{club};{name} {surname};{venue}" for (club, venue), surname in rows for name in FIRST_NAMES]
    read_the_list(studio, desk, studio.named("Town league", "Liga local"), "\n".join(["Equipo;Jugador;Sede", *players]))
    studio.press(desk, "Import the teams")
    studio.press(desk, "Make the calendar")
    desk.fill("[name=first]", datetime.now(UTC).date().isoformat())
    desk.fill("[name=time]", "20:30")
    studio.press(desk, "Save the calendar")
    desk.goto(desk.url.partition("calendar/")[0] + "rounds/1/results/")
    for box, games in zip(desk.locator(".games-boxes input").all(), GAMES_WON, strict=True):
        box.fill(str(games))
    studio.save("results", shot(desk))
    studio.press(desk, "Save the results")
    desk.goto(desk.url.replace("/desk/", "/t/").partition("rounds/")[0] + "share/rounds/1/")
    expect(desk.get_by_text(studio.say("Download the picture")).first).to_be_visible()
    studio.save("share", shot(desk))


def season(studio: Studio, desk: Page) -> None:
    desk.set_viewport_size(LAPTOP)
    desk.goto("/seasons/")
    desk.fill("[name=name]", studio.named("Federation year", "Año de la federación"))
    studio.press(desk, "Make the season")
    public = desk.url.replace("/seasons/", "/s/")
    for event in desk.get_by_label(studio.say("Demo cup")).all():
        event.check()
    studio.press(desk, "Add to the season")
    studio.press(desk, "Settings")
    desk.fill("[name=win_points]", "1")
    studio.press(desk, "Save")
    desk.goto(public + "ranking/")
    expect(desk.locator("tbody tr").first).to_be_visible()
    studio.save("season", shot(desk))


def table_sheet(browser: Browser) -> None:
    text = MarkdownIt().enable("table").render((DOCS / "mesa.md").read_text("utf-8"))
    picture = "es/pictures/pad.png"
    with browser.new_page() as page:
        page.set_content(SHEET + text.replace(picture, embedded((DOCS / picture).read_bytes())))
        # As narrow as A4 and as short as Letter, so that it fits both.
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "14mm")
        pdf = page.pdf(width="210mm", height="279mm", margin=margin)
    if len(re.findall(rb"/Type /Page\b", pdf)) != 1:
        raise SystemExit("docs/mesa.md no longer fits one sheet.")
    (DOCS / "mesa.pdf").write_bytes(pdf)


def pictures_in(language: str, browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder, "home")) as site:
        (setup_link,) = re.findall(r"/setup/\S+", site.serve())
        studio = Studio(browser, site.address, language)
        desk = first_event(studio, setup_link)
        site.run("shell", "-c", DEMOS.format(language=language), check=True)
        tables(studio, desk)
        spectators(studio)
        league(studio, desk)
        season(studio, desk)
        for context in browser.contexts:
            context.close()


def main() -> None:
    with sync_playwright() as tools:
        browser = tools.chromium.launch(executable_path=find_chromium())
        for language in FOLDERS:
            pictures_in(language, browser)
        table_sheet(browser)


if __name__ == "__main__":
    main()
