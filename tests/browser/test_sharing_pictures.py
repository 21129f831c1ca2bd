"""The page behind a Share button, on a hall's plain http and where the browser can share."""

from pathlib import Path

import pytest
from django.db import transaction
from playwright.sync_api import expect

from tests import builders, images
from tests.browser.conftest import HALL
from tests.browser.long_names import WIDEST, long_named
from tests.browser.looks import overflows, serious_faults
from tournaments.models import Match, Player

# Notes every piece of text that is drawn, with its box and the size of its picture.
WATCH_THE_PEN = """
  window.written = [];
  const fillText = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    const inside = x - ink.actualBoundingBoxLeft >= 0 && x + ink.actualBoundingBoxRight <= this.canvas.width;
    written.push({ text, inside: inside && y < this.canvas.height });
    fillText.call(this, text, x, y);
  };
"""
A_PHONES_SHARING = """
  navigator.canShare = () => true;
  navigator.share = async ({ files, text }) => { window.sent = text || files.map((file) => file.name); };
"""


def opened(page, address):
    page.goto(address)
    page.wait_for_selector("[data-drawn]")
    return page


def test_pictures_hold_whole_names_and_no_secret_and_leave_by_any_means(site, open_page):
    with transaction.atomic():
        cup = images.brand(long_named(2, WIDEST, pairs_per_team=2, rotations=1))
        builders.play_round(builders.next_round(cup))
        Player.objects.update(licence="LIC-4711")
        entry = cup.sign_ups.create(number=1, name="Waiting", players=[], contact="ana@club.example")
    secrets = [*cup.table_set.values_list("code", flat=True), *cup.teams.values_list("link_key", flat=True)]
    secrets += ["LIC-4711", entry.key, entry.contact, builders.DIRECTOR, HALL]
    share = f"{site}/t/cup/share/"
    page = open_page(signed_in=True, has_touch=True)
    page.add_init_script(WATCH_THE_PEN)
    for what in "?of=players", "rounds/1/", f"matches/{Match.objects.get().pk}/", "podium/", "":
        written = opened(page, share + what).evaluate("written")
        drawn = "".join(each["text"] for each in written)
        assert all(each["inside"] for each in written), what
        assert all(name in drawn for name in (cup.name, *cup.teams.values_list("name", flat=True))), what
        assert [secret for secret in secrets if secret in drawn + page.input_value("#text")] == []
    assert (overflows(page), serious_faults(page)) == (False, [])

    assert page.evaluate("[navigator.share, navigator.clipboard]") == [None, None]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the picture").click()
    picture = images.opened(Path(download.value.path()).read_bytes()).convert("RGB")
    assert (download.value.suggested_filename, picture.width) == ("cup-final-standings-1.png", 1080)
    down_the_left, down_the_middle = ([picture.getpixel((x, y)) for y in range(picture.height)] for x in (99, 540))
    assert pytest.approx((255, 0, 0), abs=6) in down_the_left
    assert pytest.approx((0, 0, 255), abs=6) in down_the_middle
    text = page.input_value("#text")
    page.get_by_role("button", name="Copy the text").click()
    expect(page.locator("#words [data-done]")).to_be_visible()
    page.evaluate("Object.assign(document.getElementById('text'), {readOnly: false, value: ''}).focus()")
    page.keyboard.press("Control+V")
    assert page.input_value("#text") == text
    assert page.get_attribute("#whatsapp", "href").startswith("whatsapp://send?text=*Cup")

    page.add_init_script(A_PHONES_SHARING)
    opened(page, share).get_by_role("button", name="Send the picture").click()
    assert page.evaluate("sent") == ["cup-final-standings-1.png"]
    page.get_by_role("button", name="Send the text").click()
    assert page.evaluate("sent") == text
