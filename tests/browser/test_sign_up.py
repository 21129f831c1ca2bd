"""A field of two pairs is filled from four phones. Every name and number is made up."""

from playwright.sync_api import expect

from tests import builders
from tests.browser.conftest import LAPTOP


def test_phones_fill_a_field_with_a_waiting_list_and_a_cancellation(site, open_page):
    cup = builders.tournament(0, pairs_per_team=1, sign_up=True, most_teams=2)
    desk = open_page(f"{site}/desk/cup/teams/", viewport=LAPTOP, signed_in=True)
    desk.get_by_role("link", name="Sign-up").click()
    expect(desk.get_by_role("img", name="QR code of the address")).to_be_visible()
    address = desk.locator(".address").inner_text()

    def sign_up(one, other, told):
        phone = open_page(address)
        phone.get_by_label("Player 1").fill(one)
        phone.get_by_label("Player 2").fill(other)
        phone.get_by_label("Phone or e-mail").fill(f"{one.lower()}@club.example")
        phone.get_by_role("button", name="Send the entry").dblclick()
        expect(phone.get_by_text(told)).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        return phone

    first = sign_up("Ana", "Eva", "Your entry has arrived")
    second = sign_up("Luz", "Paz", "Your entry has arrived")
    third = sign_up("Juan", "Luis", "number 1 on the waiting list")
    fourth = sign_up("Sol", "Ana", "number 2 on the waiting list")

    # The desk's page and the phones follow without a reload.
    expect(desk.get_by_text("Ana is also in: Ana / Eva")).to_be_visible()
    desk.get_by_role("button", name="Accept them all").click()
    expect(first.get_by_text("You are in the tournament")).to_be_visible()

    second.get_by_text("Cancel the entry", exact=True).click()
    second.get_by_role("button", name="Yes, cancel it").click()
    expect(second.get_by_text("Your entry is cancelled")).to_be_visible()
    expect(third.get_by_text("Your entry has arrived")).to_be_visible()
    expect(fourth.get_by_text("number 1 on the waiting list")).to_be_visible()

    third.get_by_text("Change the entry").click()
    third.get_by_label("Player 2").fill("Pedro")
    third.get_by_role("button", name="Save the entry").click()
    desk.get_by_role("button", name="Accept : Juan / Pedro").click()
    desk.get_by_role("button", name="Mark as paid : Juan / Pedro").click()
    expect(desk.get_by_text("Paid: 1 of 2")).to_be_visible()
    expect(third.get_by_text("Paid")).to_be_visible()
    assert [team.name for team in cup.teams.all()] == ["Ana / Eva", "Juan / Pedro"]

    builders.next_round(cup)
    expect(first.get_by_text("Sign-up is closed")).to_be_visible()
    fourth.goto(address)
    expect(fourth.get_by_role("heading", name="Sign-up is closed")).to_be_visible()
