"""Prints every page to PDF, on both sizes of paper."""

import re

import pytest
from django.db import transaction

from tests import builders, images
from tests.browser.conftest import LAPTOP
from tests.browser.long_names import WIDEST, WORDS, long_named
from tests.browser.looks import overflows, serious_faults

EVERY_COLUMN = {"chuchazo": 50, "forced_pass": 10, "early_hand": [100, 75], "tied_block": "opener"}

# What the narrower paper (A4) and the shorter (Letter) leave inside margins of 12 mm.
MISFITS = """() => {
  const MM = 96 / 25.4;
  const found = [];
  for (const piece of document.querySelectorAll(".leaf:not(.flowing), .paper .whole, .paper tr")) {
    const height = piece.getBoundingClientRect().height / MM;
    if (height > 279.4 - 24) found.push(`${piece.className} is ${height} mm tall`);
  }
  const texts = document.createTreeWalker(document.querySelector(".paper"), NodeFilter.SHOW_TEXT);
  for (const range = new Range(); texts.nextNode(); ) {
    const text = texts.currentNode;
    if (!text.data.trim()) continue;
    range.selectNode(text);
    const ink = range.getBoundingClientRect();
    const box = text.parentElement.closest("td, th, .sides > div, article, .leaf").getBoundingClientRect();
    const spills = ink.left < box.left - 1 || ink.right > box.right + 1 || ink.bottom > box.bottom + 3;
    if (spills || box.width / MM > 210 - 24) found.push(text.data.slice(0, 40));
    if (getComputedStyle(text.parentElement).color !== "rgb(0, 0, 0)") found.push(`not black: ${text.data}`);
  }
  return found;
}"""


@pytest.fixture
def printer(site, open_page):
    """Gives a page's count of sheets on A4 and on Letter, having checked that nothing spills."""
    page = open_page(viewport=LAPTOP, signed_in=True, color_scheme="dark")
    page.emulate_media(media="print")

    def sheets(path):
        assert page.goto(f"{site}/desk/cup/hall/{path}").ok
        assert page.evaluate(MISFITS) == [], path
        return tuple(len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) for size in ("A4", "Letter"))

    return sheets


def test_the_largest_match_with_the_longest_names_breaks_no_sheet(printer):
    with transaction.atomic():
        cup = long_named(2, WIDEST, pairs_per_team=6, rotations=12, rules="patio", options=EVERY_COLUMN, time_limit=90)
        round = builders.next_round(cup)
        builders.hand(builders.games_of(round)[0], "home", 40)
        builders.play_round(round)
        images.brand(cup, sponsors=12)
    expected = {
        "cards/": 2,
        "links/": 1,
        "sheet/": 1,
        "rounds/1/seating/": 1,
        "rounds/1/sheets/?tables=1-2&rotation=1": 2,
        "rounds/1/filled/?tables=1-2&rotation=1": 2,
        "rounds/1/matches/": 1,
        "rounds/1/names/": 3,
        "standings/": 1,
        "crosstable/": 1,
        "diplomas/": 2,
    }
    assert {path: printer(path) for path in expected} == {path: (count, count) for path, count in expected.items()}


def test_long_names_of_ordinary_words_are_set_larger_and_still_fit(printer):
    with transaction.atomic():
        builders.next_round(long_named(2, WORDS, pairs_per_team=6, rotations=12))
    assert printer("rounds/1/matches/") == (1, 1)


def test_a_pairs_event_has_two_sheets_four_cards_or_five_slips_to_a_page(printer):
    with transaction.atomic():
        cup = long_named(11, WIDEST, pairs_per_team=1, time_limit=30)
        builders.play_round(builders.next_round(cup))
        images.brand(cup, sponsors=12)
    expected = {"cards/": 2, "links/": 3, "rounds/1/sheets/": 3, "rounds/1/filled/": 3, "rounds/1/matches/": 5}
    assert {path: printer(path) for path in expected} == {path: (count, count) for path, count in expected.items()}


def test_the_lists_of_120_teams_run_on_over_pages(printer):
    with transaction.atomic():
        cup = builders.tournament(120, pairs_per_team=1, rounds=10)
        builders.play_round(builders.next_round(cup))
        for _round in range(9):
            builders.next_round(cup)
    # A page holds 25 to 45 rows. Ten rounds make two tables, and a match takes two rows.
    for path, rows in {"crosstable/": 240, "standings/": 120, "rounds/1/seating/": 120, "rounds/1/names/": 360}.items():
        assert all(rows / 45 <= count <= rows / 25 + 1 for count in printer(path)), path


def test_the_hall_tab_and_a_preview_are_usable_on_a_phone(site, open_page):
    builders.first_game()
    page = open_page(signed_in=True, color_scheme="dark")
    for path in ("", "rounds/1/sheets/?tables=1&rotation=1"):
        page.goto(f"{site}/desk/cup/hall/{path}")
        assert (overflows(page), serious_faults(page)) == (False, [])
    page.evaluate("() => { window.print = () => (document.title = 'printed') }")
    printing = page.get_by_role("button", name="Print")
    page.get_by_label("Only these tables").fill("2")
    assert printing.is_disabled()
    page.get_by_label("Only these tables").fill("1")
    printing.click()
    assert page.title() == "printed"
