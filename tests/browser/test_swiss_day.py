"""A Swiss at the desk, on a day with a late entry, a withdrawal and a correction."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.looks import overflows, serious_faults
from tests.builders import play_round, tournament
from tests.desk.events import games_at_home, round_written


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name, exact=True)).first.click()


def make_meet(page, one, other):
    page.get_by_label("Team", exact=True).select_option(label=one)
    page.get_by_label("Other team").select_option(label=other)
    press(page, "Make them meet")


def test_a_swiss_with_a_late_entry_a_withdrawal_and_a_correction(site, open_page):
    cup = tournament(4, system="swiss", rounds=3, pairs_per_team=1, bye="win", seed=1)
    page = open_page(f"{site}/desk/cup/", viewport=LAPTOP, signed_in=True)
    press(page, "Draft round 1")
    make_meet(page, "T1", "T3")
    press(page, "Publish round 1")
    page.get_by_text("More for this round").click()
    expect(page.get_by_text("tables 1, 2 have games to play")).to_be_visible()

    # The scores come from elsewhere, and the open page follows. T1 and T2 win 200 to 100.
    play_round(cup.round_set.get(number=1))
    expect(page.get_by_text("Games finished: 2 of 2")).to_be_visible()
    expect(page.get_by_role("button", name="Publish round 2")).to_be_visible()

    press(page, "Pairs")
    page.get_by_label("Name of the pair").fill("Tarde")
    press(page, "Add the pair")
    expect(page.get_by_text("Tarde is entered, and plays from round 2.")).to_be_visible()
    press(page, "Rounds")
    press(page, "Draft round 2")
    expect(page.get_by_text("This team has just entered, and would begin with a bye.")).to_be_visible()
    make_meet(page, "T3", "T1")
    expect(page.get_by_text("These teams have already met.").first).to_be_visible()
    make_meet(page, "T1", "T2")
    make_meet(page, "T3", "Tarde")
    expect(page.locator(".drafted .notice")).to_have_count(0)
    assert serious_faults(page) == []
    page.set_viewport_size(PHONE)
    assert not overflows(page)
    press(page, "Publish round 2")

    # T3 leaves, so Tarde wins 200 to 0. T4 has the bye, worth 200, and T1 beats T2.
    press(page, "Pairs")
    press(page, "T3")
    page.get_by_text("Withdraw or disqualify").click()
    assert (serious_faults(page), overflows(page)) == ([], False)
    press(page, "Withdraw the pair")
    play_round(cup.round_set.get(number=2))
    press(page, "Rounds")
    press(page, "Draft round 3")
    make_meet(page, "T1", "T4")
    press(page, "Publish round 3")
    paired = round_written(cup, 3)
    assert "3" not in paired

    # In round 1, T4 had in fact beaten T2 by 210 to 20.
    game = (games_at_home(cup, 1, 2) or games_at_home(cup, 1, 4))[0]
    page.goto(f"{site}/desk/cup/games/{game.pk}/")
    for side in "home", "away":
        page.fill(f"#id_result-{side}", "210" if getattr(game.match, side).name == "T4" else "20")
    page.get_by_label("Reason for the change").first.fill("The columns were swapped")
    press(page, "Save the score")
    assert round_written(cup, 3) == paired

    play_round(cup.round_set.get(number=3))
    page.goto(f"{site}/desk/cup/")
    expect(page.locator(".champion h2")).to_have_text("T1")
    visitor = open_page(f"{site}/t/cup/")
    # T1 200 + 200 + 200, T4 210 + 200 + 100, T2 20 + 100 + 200, Tarde 200 + 100, T3 100.
    expect(visitor.locator("td.lead")).to_have_text(["600", "510", "320", "300", "100"])
