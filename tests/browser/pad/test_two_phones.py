"""What a referee sees when another phone, the desk or a restore has changed the sheet."""

import json

from playwright.sync_api import expect

from desk.teams.entering import add_team
from gameplay.mixups import swap_games
from gameplay.models import Alert, Game
from tests import builders
from tests.browser.looks import overflows, serious_faults
from tests.browser.pad.backup import Backup
from tests.browser.pad.phone import Phone, address_of
from tests.gameplay.hall import fresh
from tests.gameplay.pad.pads import stored
from tournaments.models import Table


def test_a_tie_that_one_phone_missed_is_shown_beside_the_stored_sheet(open_pad, router):
    game = builders.first_game()
    offline, online = open_pad(through=router), open_pad()
    router.down = True
    offline.touch("Tie")
    offline.save()
    offline.hand("away", 50)
    online.hand("away", 50)
    online.has_sent_all()
    router.down = False
    offline.has_sent_all()
    assert stored(game) == [(0, 50)]
    expect(online.page.locator(".versions .two button")).to_contain_text(["T2 +50", "No pointsT2 +50"])
    assert (serious_faults(online.page), overflows(online.page)) == ([], False)
    online.touch("Also sent", exact=False)
    online.has_sent_all()
    expect(offline.page.locator(".versions")).to_have_count(0)
    assert stored(game) == [(0, 0), (0, 50)]


def test_an_unsent_hand_that_is_undone_and_a_penalty_on_both_phones_raise_nothing(open_pad, router):
    game = builders.first_game()
    offline, online = open_pad(through=router), open_pad()
    router.down = True
    for phone in offline, online:
        for name in "More", "Penalty", "T2 T2 player 1 T2 player 2":
            phone.touch_after_a_look(name)
        phone.page.get_by_label("Reason").fill("Signs")
        phone.save()
        phone.hand("home", 44)
    offline.shows("not sent")
    offline.touch("Undo hand 1")
    online.has_sent_all()
    router.down = False
    offline.has_sent_all()
    assert (stored(game), fresh(game).score, Alert.objects.count()) == ([(44, 0)], (84, 0), 0)


def test_a_hand_that_is_being_typed_while_its_sheet_moves_goes_to_the_desk(open_pad):
    game = builders.first_game()
    builders.hand(game, "home", 30)
    phone = open_pad()
    phone.begin("away", 20)
    with phone.page.expect_response("**/entries/"):
        swap_games(game.pk, Game.objects.get(table=2, rotation=1).pk, builders.director())
        phone.page.wait_for_timeout(1500)
        phone.save()
    phone.shows("The desk moved this game's sheet")
    assert (stored(game), Alert.objects.get().entry["points"]) == ([], 20)


def test_late_teams_typed_again_in_the_other_order_do_not_get_each_others_hands(open_pad, router):
    def enter_and_publish(*names):
        for name in names:
            add_team(cup.pk, builders.team_entry(name, 2), builders.director())
        builders.next_round(cup)
        return Game.objects.get(table=1)

    cup = builders.tournament(0, pairs_per_team=1)
    backup = Backup(cup)
    before = enter_and_publish("Norte", "Sur")
    phone = open_pad(through=router)
    phone.hand("home", 30)
    phone.has_sent_all()
    router.down = True
    phone.hand("away", 7)
    phone.shows("No connection.")
    backup.restore()
    router.down = False
    phone.shows("Waiting on this phone: 2. They are sent when the desk publishes round 1 again.")
    assert not Alert.objects.exists()

    after = enter_and_publish("Sur", "Norte")
    phone.has_sent_all()
    phone.shows("This was typed for Norte against Sur")
    assert (after.uuid, stored(after)) == (before.uuid, [])
    assert [alert.entry["points"] for alert in Alert.objects.all()] == [30, 7]


def test_hands_of_a_game_that_a_restore_has_paired_away_reach_the_desk_from_any_table(site, open_pad):
    cup = builders.tournament(4, pairs_per_team=1, system="swiss", rounds=2)
    backup = Backup(cup)
    builders.next_round(cup)
    phone = open_pad()
    phone.hand("home", 30)
    phone.has_sent_all()
    phone.page.goto("about:blank")
    backup.restore()
    builders.next_round(cup)
    Game.objects.filter(table=1).update(uuid="00000000-0000-0000-0000-000000000007")
    phone.page.goto(address_of(site, 2))
    phone.has_sent_all()
    assert [(alert.cause, alert.table, alert.entry["points"]) for alert in Alert.objects.all()] == [("deleted", 1, 30)]


def test_a_queue_that_the_first_release_left_on_a_phone_is_sent_whole(site, open_page):
    game, code = builders.first_game(), Table.objects.get(number=1).code
    item = """{"api":"/api/v1/pads/CODE/","pad":"CUP/1","table":1,"order":%d,
        "entry":{"game":"GAME","round":1,"rotation":1,%s,"at":1790000000000,"key":"%s"}}"""
    rest = '"opener":null,"bonuses":[],"time_up":false'
    entries = [
        f'"kind":"hand","number":1,"end":"domino","winner":"home","points":30,{rest},"score":[30,0]',
        f'"kind":"hand","number":2,"end":"domino","winner":"away","points":9,{rest},"score":[0,9]',
        '"kind":"undo","number":2,"was":[0,9]',
        f'"kind":"correction","was":[30,0],"number":1,"end":"domino","winner":"home","points":31,{rest},"score":[31,0]',
        '"kind":"penalty","against":"away","seat":null,"points":40,"reason":"Señas"',
    ]
    page = open_page(f"{site}/p/")
    for order, entry in enumerate(entries):
        text = (item % (order, entry, f"old{order}")).replace("CODE", code).replace("GAME", str(game.uuid))
        text = text.replace("CUP", str(game.tournament.uuid))
        page.evaluate(f"localStorage.setItem('pad.entry.old{order}', {json.dumps(text)})")
    page.goto(address_of(site))
    Phone(page).has_sent_all()
    assert (stored(game), fresh(game).score, game.hands.count(), Alert.objects.count()) == ([(31, 0)], (71, 0), 3, 0)


def test_after_an_undo_the_hand_before_can_be_changed_offline_and_keeps_its_bonuses(open_pad, router):
    game = builders.first_game(rules="patio")
    phone = open_pad(through=router)
    phone.begin("away", 20)
    phone.touch("Capicúa")
    phone.touch("Pass around T1")
    phone.save()
    phone.hand("home", 9)
    phone.has_sent_all()
    router.down = True
    phone.touch("Undo hand 2")
    expect(phone.page.get_by_role("button", name="Undo hand 1")).to_be_visible()
    phone.touch_after_a_look("Change hand 1")
    phone.type(22)
    phone.save()
    router.down = False
    phone.shows_score(25, 47)
    phone.has_sent_all()
    assert stored(game) == [(25, 47)]


def test_a_double_tap_never_lands_on_the_next_screen_and_a_walkover_over_hands_asks(open_pad):
    game = builders.first_game()
    phone = open_pad()
    phone.touch("More")
    # Wherever the second touch lands, it is as if “Both pairs” had come up under the finger.
    phone.page.evaluate("""() => {
        for (const label of ["Walkover", "Both pairs"]) {
            const button = [...document.querySelectorAll("button")].find((each) => each.textContent === label);
            button.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: 200, clientY: 300 }));
        }
    }""")
    phone.shows("Which pair is absent?")
    builders.hand(game, "home", 30)
    phone.page.reload()
    phone.shows_score(30, 0)
    for name in "More", "Walkover", "Both pairs":
        phone.touch_after_a_look(name)
    phone.shows("This game has hands, and stands at 30–0.")
    assert fresh(game).absent == ""
    phone.touch_after_a_look("Yes, it is a walkover")
    phone.has_sent_all()
    assert fresh(game).absent == "both"
