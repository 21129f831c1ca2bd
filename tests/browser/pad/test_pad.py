"""The pad as a referee uses it: at 360 px, on a host name that is no secure context."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from desk.teams.entering import add_team
from gameplay.clocks import pause_clock, start_clock
from gameplay.confirmation import confirm_game
from gameplay.models import Alert, Clock, Game
from tests import builders
from tests.browser.looks import overflows, serious_faults
from tests.browser.pad.phone import Phone
from tests.gameplay.pad.pads import stored
from tournaments.models import Table
from tournaments.team_entries import PlayerEntry, TeamEntry


def looks_right(phone):
    sizes = "[...document.querySelectorAll('.button')].map((b) => [b.offsetWidth, b.offsetHeight]).flat()"
    assert (serious_faults(phone.page), overflows(phone.page)) == ([], False)
    assert min(phone.page.evaluate(sizes)) >= 48


def test_a_whole_match_is_entered_from_three_pads_at_four_touches_a_hand(open_pad):
    cup = builders.first_game(options={"target": 60}).tournament
    phones = [open_pad(table) for table in (1, 2, 3)]
    assert phones[0].page.evaluate("isSecureContext") is False
    for rotation, away_pairs in enumerate([(1, 2, 3), (3, 1, 2), (2, 3, 1)], 1):
        for table, (phone, away_pair) in enumerate(zip(phones, away_pairs, strict=True), 1):
            phone.shows(f"Round 1 · rotation {rotation}")
            phone.shows(f"T2 player {2 * away_pair}")
            phone.touches = 0
            phone.hand("away", 10 * table + rotation)
            phone.hand("home", 60 + rotation)
            assert phone.touches == 8
            phone.shows("The game is over.")
        for table, phone in enumerate(phones, 1):
            if rotation < 3:
                expect(phone.page.locator(".moves b")).to_have_text(["Stay here", f"Go to table {table % 3 + 1}"])
                phone.touch_after_a_look("Next game")
    for phone in phones:
        phone.has_sent_all()
    looks_right(phones[0])
    points = {name: (row["points"], row["games_won"]) for name, row in builders.table_of(cup).items()}
    assert points == {"T1": (3 * (61 + 62 + 63), 9), "T2": (3 * (10 + 20 + 30) + 3 * (1 + 2 + 3), 0)}


def test_a_typed_code_opens_a_table_that_waits_for_its_round_and_names_stay_text(site, open_page):
    cup = builders.tournament(1, pairs_per_team=1)
    add_team(
        cup.pk, TeamEntry("<b>O'Neill</b>", [PlayerEntry("Peña"), PlayerEntry("%(name)s $&")]), builders.director()
    )
    table = Table.objects.get_or_create(tournament=cup, number=1)[0]
    phone = Phone(open_page(f"{site}/p/"))
    looks_right(phone)
    phone.page.get_by_label("The table's code").fill(table.code.lower())
    phone.touch("Open the table")
    phone.shows("it appears here when the director publishes it")
    builders.next_round(cup)
    phone.shows("<b>O'Neill</b>")
    phone.hand("away", 30)
    phone.shows("Peña or %(name)s $& opens")


def test_the_impossible_is_refused_the_rare_asked_once_and_the_last_hand_changed(open_pad):
    game = builders.first_game()
    phone = open_pad(color_scheme="dark")
    phone.hand("home", 130)
    phone.shows("worth from 1 to 129")
    looks_right(phone)
    phone.touch("Erase")
    phone.touch("Block")
    phone.save()
    phone.shows("always leaves an even number")
    phone.touch("Back")
    phone.begin("home", 99)
    phone.page.get_by_role("button", name="Save").dblclick()
    phone.shows("A hand of 99 points is rare")
    phone.touch_after_a_look("Yes, save it", exact=False)
    phone.touch("Change hand 1")
    phone.touch("Tiles")
    for tile in "6-5", "4-4", "1-0", "4-4":
        phone.touch(tile)
    looks_right(phone)
    phone.save()
    phone.touch("Undo hand 1")
    phone.shows_score(0, 0)
    phone.touch("Put it back")
    phone.touch("Tie")
    phone.save()
    phone.has_sent_all()
    looks_right(phone)
    assert stored(game) == [(12, 0), (0, 0)]
    assert game.hands.count() == 4


def test_bonuses_are_a_touch_each_and_a_counted_block_finds_its_winner(open_pad):
    game = builders.first_game(rules="patio")
    phone = open_pad()
    phone.begin("away", 20)
    phone.touch("Capicúa")
    phone.touch("Pass around T1")
    phone.save()
    phone.touch("Block")
    for pips in 9, 8, 1:
        phone.type(pips)
        phone.touch("Next")
    phone.type(20)
    phone.save()
    phone.page.locator(".dock").get_by_role("button", name="T1 player 1").click()
    phone.save()
    phone.has_sent_all()
    # The blocker's 9 loses to the next seat's 8, though the blocker's pair is the lighter.
    assert stored(game) == [(25, 45), (0, 38)]


def test_a_hand_noted_tile_by_tile_is_checked_and_scored_with_its_bonuses(open_pad):
    game = builders.first_game(rules="patio")
    phone = open_pad()
    phone.touch("Tile by tile")
    phone.touch("T1 player 1")
    expect(phone.page.locator(".tiles button")).to_have_count(1)
    for play in "6-6", "Pass", "Pass", "Pass", "6-0", "6-1":
        phone.page.get_by_role("button", name=play, exact=True).click()
    phone.shows("T2 player 1 passed on the 6, and so cannot hold 6-1.")
    phone.touch("6-6")
    phone.shows("The tile 6-6 is already on the table.")
    looks_right(phone)
    phone.page.reload()
    rest = "0-2 2-1 1-0 6-2 2-3 0-4 3-0 4-6 Pass Pass 0-0 6-1 1-4 4-4 4-3 3-6 Pass Pass 0-5 6-5"
    for play in rest.split():
        phone.touch(play)
    expect(phone.page.locator(".laid .tile")).to_have_count(18)
    for tile in "5-4", "5-2", "3-3", "2-2", "5-5", "5-1", "4-2", "1-1":
        phone.touch(tile)
    phone.shows("T1 player 1 went out")
    phone.save()
    phone.has_sent_all()
    # 26, 24 and 12 pips; and 25 each for the opening pass, three passes in a row, and 6-5 on ends of 6 and 5.
    assert stored(game) == [(62 + 75, 0)]
    assert game.hands.get().entry["record"]["left"][3] == ["3-1", "5-3"]


def test_a_penalty_a_call_and_a_walkover_are_entered_at_the_table(open_pad):
    game = builders.first_game(confirmation="desk")
    phone = open_pad()
    for name in "More", "Call the director", "More":
        phone.touch(name)
    looks_right(phone)
    phone.touch("Penalty")
    phone.touch("T2", exact=False)
    for name in "80", "Yellow card", "T2 player 2", "Save":
        phone.page.get_by_role("button", name=name, exact=True).click()
    phone.shows("Say what the penalty is for.")
    looks_right(phone)
    phone.page.get_by_label("Reason").fill("Signs")
    phone.save()
    phone.shows_score(80, 0)
    phone.has_sent_all()
    penalty = game.penalties.get()
    assert (penalty.card, penalty.player.name, penalty.reason) == ("yellow", "T2 player 2", "Signs")
    assert Alert.objects.get().kind == "call"
    for name in "More", "Walkover", "T1 T1 player 1 T1 player 2":
        phone.touch(name)
    phone.shows_score(0, 200)
    phone.shows("The desk has yet to confirm it.")
    phone.has_sent_all()
    confirm_game(game.pk, builders.director())
    phone.shows("This game is closed.")


def test_when_time_is_up_the_last_hand_ends_the_game_and_can_be_undone_from_the_next(open_pad):
    game = builders.first_game(time_limit=40)
    phone = open_pad()
    start_clock(game.match.round, builders.director())
    expect(phone.page.get_by_role("timer")).to_contain_text("39:")
    pause_clock(game.match.round, builders.director())
    phone.shows("Paused")
    Clock.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    start_clock(game.match.round, builders.director())
    phone.shows("Time is up: last hand.")
    phone.hand("away", 18)
    phone.has_sent_all()
    assert Game.objects.get(pk=game.pk).winner == "away"
    phone.page.reload()
    phone.shows("Round 1 · rotation 2")
    phone.touch("Back to the last game (0–18)")
    phone.touch("Undo hand 1")
    phone.has_sent_all()
    assert Game.objects.get(pk=game.pk).state == "waiting"


def test_long_names_that_begin_alike_are_shown_whole_and_told_apart(open_pad):
    cup, club = builders.tournament(0), "Club Social y Recreativo de Dominó"
    for name in "Los Caballeros del Doble Seis de Higüey", "La Capicúa":
        add_team(cup.pk, TeamEntry(f"{club} {name}", []), builders.director())
    builders.next_round(cup)
    phone = open_pad()
    expect(phone.page.locator(".dock b")).to_have_text(["…Los Caballeros del Doble…", "…La Capicúa"])
    names = phone.page.locator(".scoreboard b, .dock b")
    assert names.evaluate_all("names => names.map((name) => name.scrollHeight - name.clientHeight < 3)") == [True] * 4
    phone.touch("More")
    expect(phone.page.get_by_role("button", name="rotation 2")).to_contain_text("Pair 3")


def test_a_signed_in_referee_enters_a_hand_from_their_list(site, open_page):
    game = builders.first_game(public=False)
    game.tournament.roles.update(kind="referee", tables=[1])
    phone = Phone(open_page(f"{site}/referee/", signed_in=True))
    looks_right(phone)
    phone.page.get_by_role("link", name="Table 1").click()
    phone.hand("home", 25)
    phone.has_sent_all()
    assert game.hands.get().entered_by.startswith("referee:")


def test_a_table_that_played_its_last_game_early_is_offered_the_one_that_it_skipped(open_pad):
    first = builders.first_game()
    _first, skipped, last = first.match.games.filter(table=1)
    builders.result(first, 200, 10), builders.result(last, 20, 200)
    phone = open_pad()
    expect(phone.page.locator(".moves b")).to_have_text(["Ask the director where to sit"] * 2)
    phone.touch("Not finished: Round 1 · rotation 2")
    phone.hand("home", 30)
    phone.has_sent_all()
    assert stored(skipped) == [(30, 0)]


def test_a_referee_who_was_signed_out_is_offered_the_way_back_in(site, open_page):
    builders.first_game()
    phone = Phone(open_page(f"{site}/referee/", signed_in=True))
    phone.page.goto(site + reverse("referee_pad", args=["cup", 1]))
    phone.has_sent_all()
    phone.page.context.clear_cookies()
    phone.hand("home", 30)
    phone.page.get_by_role("link", name="Sign in").click()
    expect(phone.page.get_by_label("Password")).to_be_visible()
