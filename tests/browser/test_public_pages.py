"""A player's phone."""

import pytest
from playwright.sync_api import expect

from desk.setup.tournaments import change_settings
from desk.teams.entering import change_team
from tests import builders
from tests.browser.looks import overflows, serious_faults
from tests.scoring.events import ids_of, public_addresses
from tournaments.team_entries import PlayerEntry, TeamEntry

# Only the colours differ in the dark. Axe is still on the page from the full check.
COLOUR_FAULTS = """async () => {
    const runOnly = ["color-contrast", "link-in-text-block"];
    const { violations } = await axe.run({ runOnly, preload: false, resultTypes: ["violations"] });
    return violations.map((fault) => fault.nodes[0].html);
}"""


def is_live(page):
    expect(page.locator("html")).to_have_attribute("data-live-state", "live")


def test_a_player_finds_their_table_is_remembered_and_sees_hands_come_in(site, open_page):
    cup = builders.tournament(2)
    players = [PlayerEntry(name) for name in ["Ana", "Luis", "Łucja Núñez", "Pablo", "Rosa", "Iván"]]
    change_team(cup.pk, ids_of(cup)[1], TeamEntry(players=players), builders.director())
    game = builders.games_of(builders.next_round(cup))[1]

    phone = open_page(f"{site}/t/cup/find/")
    phone.get_by_role("searchbox").fill("nunez luc")
    phone.locator("#names").get_by_role("link").click()
    mine = phone.locator(".seat.mine")
    expect(mine).to_contain_text("Table 2")
    assert mine.bounding_box()["y"] < phone.locator("#seat-1").bounding_box()["y"]
    is_live(phone)
    builders.hand(game, "away", 42)
    expect(mine).to_contain_text("42–0")
    builders.result(game, 10, 200)
    expect(mine).to_contain_text("Table 3")

    phone.get_by_role("link", name="Standings").click()
    is_live(phone)
    builders.hand(builders.games_of(game.match.round)[0], "away", 17)
    expect(phone.locator("tr.mine")).to_contain_text("+17 live")
    phone.get_by_role("link", name="My team").click()
    expect(mine).to_contain_text("Łucja Núñez")

    is_live(phone)
    change_settings(cup.pk, {"public": False}, builders.director())
    expect(phone.locator("body")).not_to_contain_text("Łucja")


def test_without_javascript_a_search_still_leads_to_the_table(site, open_page):
    builders.first_game()
    phone = open_page(f"{site}/t/cup/", java_script_enabled=False)
    phone.get_by_role("searchbox").fill("t2 player 5")
    phone.keyboard.press("Enter")
    phone.locator("#names").get_by_role("link").click()
    expect(phone.locator("#seat-3")).to_contain_text("Table 3")


@pytest.fixture
def event(site):
    """Long names, a pollona, a game under way, and a playoff."""
    cup = builders.tournament(3, pairs_per_team=1, rounds=2, playoff=2)
    long = TeamEntry("Asociación" * 20, [PlayerEntry("Brzęczyszczykiewicz" * 4), PlayerEntry("Ana")], tags=["veterans"])
    change_team(cup.pk, ids_of(cup)[1], long, builders.director())
    game = builders.games_of(builders.next_round(cup))[0]
    for points in 70, 80, 60:
        builders.hand(game, "home", points)
    builders.play_round(builders.next_round(cup))
    builders.hand(builders.games_of(builders.next_round(cup))[0], "away", 30)
    return cup


def test_every_public_page_fits_a_phone_and_passes_axe_light_and_dark(site, event, open_page):
    phone, faults = open_page(), []
    for address in public_addresses(event)[0]:
        phone.goto(site + address)
        phone.evaluate("document.querySelectorAll('details').forEach((box) => { box.open = true; })")
        faults += [(address, "overflows")] if overflows(phone) else []
        phone.emulate_media(color_scheme="light")
        faults += [(address, fault) for fault in serious_faults(phone)]
        phone.emulate_media(color_scheme="dark")
        faults += [(address, "dark", fault) for fault in phone.evaluate(COLOUR_FAULTS)]
    assert not faults, "\n".join(map(str, faults))
