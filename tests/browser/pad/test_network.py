"""The pad on a bad network, and beside a second phone or tab."""

import time

from playwright.sync_api import expect

from gameplay.models import Alert, Game, Receipt
from gameplay.pad import entries, state
from tests import builders
from tests.browser.looks import serious_faults
from tests.browser.pad.phone import Phone, address_of
from tests.gameplay.pad.pads import stored
from tournaments.changes import changing
from tournaments.models import Round, Table


def another_tab(phone, address):
    page = phone.page.context.new_page()
    page.goto(address)
    return Phone(page)


def test_the_first_load_is_under_100_kb_on_the_wire(open_pad, router):
    builders.first_game()
    phone = open_pad(through=router)
    phone.page.wait_for_timeout(500)
    assert 20_000 < router.bytes_to_phones < 100_000


def test_through_a_cut_a_lost_answer_and_a_reload_each_hand_is_stored_once(open_pad, router):
    game = builders.first_game()
    phone = open_pad(through=router)
    phone.hand("home", 30)
    phone.has_sent_all()

    router.loses_answers = True
    phone.hand("away", 41)
    phone.shows("No connection. Waiting on this phone: 1.")
    assert stored(game) == [(30, 0), (0, 41)]
    phone.page.reload()
    phone.shows("Waiting on this phone: 1.")

    router.down = True
    phone.hand("home", 52)
    phone.hand("home", 17)
    phone.touch("Undo hand 4")
    phone.hand("home", 71)
    # The tab is closed, and the QR code scanned again with no network.
    closed, phone = phone, another_tab(phone, address_of(router.address))
    closed.page.close()
    phone.shows_score(153, 41)
    phone.page.clock.set_system_time(time.time() + 3600)
    phone.hand("home", 60)
    phone.shows("Go to table 2")
    phone.touch_after_a_look("Next game")
    phone.hand("away", 9)
    phone.shows("No connection. Last news from the desk:")
    phone.shows("Waiting on this phone: 7.")
    assert stored(game) == [(30, 0), (0, 41)]

    router.down = router.loses_answers = False
    phone.has_sent_all()
    assert stored(game) == [(30, 0), (0, 41), (52, 0), (71, 0), (60, 0)]
    assert game.hands.count() == 6
    assert stored(Game.objects.get(table=1, rotation=2)) == [(0, 9)]
    assert not Alert.objects.exists()


def test_two_phones_see_each_other_and_are_shown_both_versions_of_a_hand(open_pad):
    game = builders.first_game()
    first, second = open_pad(), open_pad()
    first.hand("home", 30)
    second.shows_score(30, 0)
    second.begin("away", 43)
    first.hand("away", 34)
    second.shows("Hand 2 has just come from another phone: T2 +34.")
    second.save()
    expect(second.page.locator(".versions button")).to_contain_text(["T2 +34", "T2 +43"])
    assert stored(game) == [(30, 0), (0, 34)]
    assert serious_faults(second.page) == []
    second.touch("Also sent", exact=False)
    first.shows_score(30, 43)
    expect(first.page.locator(".versions")).to_have_count(0)
    assert stored(game) == [(30, 0), (0, 43)]
    first.hand("away", 43)
    first.shows("Is this another hand?")


def test_two_tabs_share_one_queue(open_pad, router):
    game = builders.first_game()
    first = open_pad(through=router)
    second = another_tab(first, address_of(router.address))
    router.down = True
    first.hand("home", 30)
    second.shows_score(30, 0)
    second.touch("Undo hand 1")
    second.hand("away", 12)
    first.shows_score(0, 12)
    first.hand("home", 30)
    second.shows("Waiting on this phone: 4.")
    router.down = False
    first.has_sent_all()
    second.has_sent_all()
    assert (stored(game), game.hands.count(), Alert.objects.count()) == ([(0, 12), (30, 0)], 3, 0)


def test_hands_outlive_a_replaced_code_and_go_in_with_the_new_one(open_pad, router):
    game = builders.first_game()
    phone = open_pad(through=router)
    Table.objects.filter(number=1).update(code="CCCCDDDD")
    phone.shows("This code no longer works.")
    phone.hand("home", 30)
    phone.page.reload()
    phone.shows("nothing is lost. Waiting on this phone: 1.")
    assert stored(game) == []
    phone.page.goto(address_of(router.address))
    phone.has_sent_all()
    assert stored(game) == [(30, 0)]


def test_a_phone_that_moves_on_delivers_its_last_tables_hands_to_their_game_or_the_desk(site, open_pad, router):
    game = builders.first_game()
    phone = open_pad(through=router)
    router.down = True
    phone.hand("home", 30)
    phone.touch("More")
    phone.touch("Round 1 · rotation 2", exact=False)
    phone.hand("away", 7)
    phone.page.goto("about:blank")
    Game.objects.filter(table=1, rotation=2).update(table=9)
    router.down = False
    phone.page.goto(address_of(router.address, 2))
    phone.has_sent_all()
    assert stored(game) == [(30, 0)]
    assert [(kept.cause, kept.table, kept.entry["points"]) for kept in Alert.objects.all()] == [("other_table", 1, 7)]


def test_a_browser_that_stores_nothing_says_so_and_still_sends(open_pad, router):
    game = builders.first_game()
    phone = open_pad(through=router)
    phone.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    router.down = True
    phone.hand("home", 30)
    phone.shows("keep the page open")
    router.down = False
    phone.has_sent_all()
    assert stored(game) == [(30, 0)]


def test_an_entry_that_the_server_fails_on_goes_to_the_desk_and_the_queue_goes_on(open_pad, monkeypatch):
    game = builders.first_game()
    phone = open_pad()
    monkeypatch.setitem(entries.DOORS, entries.Kind.CALL, lambda sent: 1 / 0)
    phone.touch("More")
    phone.touch("Call the director")
    phone.hand("home", 1)
    phone.hand("home", 2)
    phone.has_sent_all()
    assert (stored(game), Alert.objects.get().entry["kind"]) == ([(1, 0), (2, 0)], "call")


def test_a_kept_page_is_fetched_again_after_an_upgrade(open_pad, monkeypatch):
    game = builders.first_game()
    phone = open_pad()
    monkeypatch.setattr(state, "plain_language", lambda: "upgraded")
    with phone.page.expect_navigation():
        builders.hand(game, "home", 30)
    phone.shows_score(30, 0)
    assert "upgraded" in phone.page.locator("#setup").text_content()


def test_a_server_that_went_back_to_a_backup_is_sent_what_it_lacks_before_anything_new(open_pad, router):
    game = builders.first_game()
    phone = open_pad(through=router)
    for side, points in ("home", 30), ("away", 41), ("home", 52):
        phone.hand(side, points)
    phone.has_sent_all()
    router.down = True
    phone.hand("away", 17)
    phone.shows("No connection. Waiting on this phone: 1.")

    # The backup is from before the round, which the director publishes again.
    with changing(game.tournament.pk):
        Round.objects.all().delete()
        Receipt.objects.all().delete()
    builders.next_round(game.tournament)
    router.down = False
    phone.has_sent_all()
    assert stored(Game.objects.get(table=1, rotation=1)) == [(30, 0), (0, 41), (52, 0), (0, 17)]
    assert not Alert.objects.exists()
