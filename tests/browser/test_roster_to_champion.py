"""A director's whole job, on a data folder that starts empty."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.looks import overflows, serious_faults

ROSTER = "team,player\n" + "".join(f"{team},{team} {n}\n" for team in ("Bravos", "Cañas", "Duros") for n in range(1, 7))
STRENGTH = {"Águilas": 4, "Bravos": 3, "Cañas": 2, "Duros": 1}


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def type_final_score(page):
    """The stronger team wins, 200 to 100."""
    home, away = (page.locator(f"label[for=id_result-{side}]").inner_text() for side in ("home", "away"))
    page.fill("#id_result-home", "200" if STRENGTH[home] > STRENGTH[away] else "100")
    page.fill("#id_result-away", "100" if STRENGTH[home] > STRENGTH[away] else "200")
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_from_an_empty_folder_to_the_champion_of_four_teams(installation, open_page):
    link = re.search(r"http://\S+/setup/\S+", installation.serve())[0]
    page = open_page(link, viewport=LAPTOP)
    page.get_by_label("Your name").fill("Marta Ruiz")
    page.get_by_label("Password").fill("seis doble 66")
    press(page, "Create the account")

    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Copa Otoño")
    press(page, "Create the tournament")

    page.get_by_label("Team name").fill("Águilas")
    page.get_by_label("Players").fill("Ana\nBeto\nCarla\nDani\nElena\nFito")
    press(page, "Add the team")
    press(page, "Import a roster")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    )
    press(page, "Read the list")
    press(page, "Import the teams")
    press(page, "Go to round 1")
    press(page, "Publish round 1")

    # Águilas' first game goes in hand by hand: 80 + 80 + 70 to 30, with a slip in hand 2.
    page.locator(".games a").first.click()
    page.get_by_text("Enter hand 1").click()
    for winner, ours, theirs in ("Águilas", 20, 60), ("Duros", 3, 0), ("Águilas", 30, 50), ("Águilas", 10, 60):
        page.get_by_role("radio", name=winner).check()
        page.fill("#id_hand-pips_home", str(ours))
        page.fill("#id_hand-pips_away", str(theirs))
        with page.expect_navigation():
            press(page, "Save the hand")
    expect(page.locator(".sheet tfoot td")).to_have_text(["230", "3"])
    press(page, "Correct hand 2")
    page.fill("#id_hand-pips_home", "30")
    page.get_by_label("Reason for the change").fill("A nought was left out")
    press(page, "Save the correction")
    expect(page.locator(".sheet tfoot td")).to_have_text(["230", "30"])

    press(page, "Next game")
    for number, games in (1, 17), (2, 18), (3, 18):
        if number > 1:
            press(page, f"Publish round {number}")
            page.locator(".games a").first.click()
        for _ in range(games):
            type_final_score(page)

    expect(page.locator(".champion h2")).to_have_text("Águilas")
    visitor = open_page(f"{installation.address}/t/copa-otono/")
    expect(visitor.locator(".champion h2")).to_have_text("Águilas")
    # 27 games each, at 200 for a win and 100 for a loss; the first game had 30 more and 70 fewer.
    expect(visitor.locator("td.lead")).to_have_text(["5430", "4500", "3600", "2630"])
    assert visitor.goto(link).status == 404


def test_a_newcomer_sees_the_demo_in_one_click(site, open_page):
    page = open_page(site)
    page.get_by_role("button", name="See the demo").click(timeout=120_000)
    expect(page.get_by_text("Demo: made-up teams")).to_be_visible()
    expect(page.locator("td.lead")).to_have_count(6)
    expect(page.locator(".live-points").first).to_be_visible()
    assert serious_faults(page) == []
    press(page, "Round 5 of 5")
    expect(page.locator(".games").first.locator("td")).to_have_count(9)
    assert not overflows(page)
