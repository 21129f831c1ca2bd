"""Entries that say which sheet they were typed on, from phones that have not seen each other's."""

import pytest
from django.urls import reverse

from files.archive import import_archive, write_archive
from gameplay.alerts import open_alerts
from gameplay.choosing import choose_sheet
from gameplay.comparison import Choice
from gameplay.confirmation import confirm_game, confirm_games
from gameplay.hands import HandEntry, correct_hand
from gameplay.mixups import swap_games, swap_sides
from gameplay.models import Alert, Game
from gameplay.penalties import PenaltyEntry, give_penalty
from tests import builders
from tests.gameplay.hall import fresh, refused, told
from tests.gameplay.pad.pads import Pad, keys, stored


class Offline:
    """A phone that took the game as it stood, and types on its own copy until `reconnect`."""

    def __init__(self, game):
        self.game, self.pad, self.queue, self.run = game, Pad(game.table), [], next(keys)
        self.seen = next(each for each in self.pad.state()["games"] if each["uuid"] == str(game.uuid))
        self.hands = [(hand["key"], hand["score"]) for hand in self.seen["hands"]]
        self.penalties = list(self.seen["penalties"])

    def add(self, kind, of=None, **fields):
        on = {name: self.seen[name] for name in ("teams", "published", "moves")}
        on |= {"hands": [score for _key, score in self.hands], "penalties": list(self.penalties)}
        entry = {"key": next(keys), "kind": kind, "game": str(self.game.uuid), "run": self.run, "on": on, **fields}
        for earlier in self.queue:
            if earlier["key"] == of:
                earlier["withdrawn_by"], entry["unsent"] = entry["key"], True
        self.queue.append(entry | ({"of": of} if of else {}))
        return entry["key"]

    def hand(self, home, away):
        self.hands.append((self.add("hand", number=len(self.hands) + 1, **how(home, away)), [home, away]))
        return self

    def change(self, home, away):
        of, was = self.hands[-1]
        self.hands[-1] = self.add("correction", of, number=len(self.hands), was=was, **how(home, away)), [home, away]
        return self

    def undo(self):
        self.add("undo", self.hands[-1][0], number=len(self.hands), was=self.hands[-1][1])
        self.hands.pop()
        return self

    def penalty(self, points):
        self.add("penalty", against="home", points=points, reason="Signs")
        self.penalties.append({"against": "home", "points": points})
        return self

    def reconnect(self):
        answers = [self.pad.send_again(entry).status_code for entry in self.queue]
        self.queue = []
        return answers


def how(home, away):
    return told("home" if home else "away", home or away) if home or away else {"end": "block", "points": 0}


@pytest.fixture
def game(db):
    return builders.first_game()


def conflict():
    (only,) = Pad().state()["conflicts"]
    return only


def choices():
    return {each["choice"]: [hand["score"] for hand in each["hands"]] for each in conflict()["choices"]}


def choose(game, choice, shown=None):
    shown = shown or conflict()
    return Pad().send("choice", game, choice=choice, settles=shown["keys"][0], version=shown["version"]).status_code


def test_a_hand_after_a_tie_that_the_other_phone_missed_counts_once(game):
    Offline(game).hand(0, 100).reconnect()
    late = Offline(game).hand(0, 0).hand(0, 60)
    Offline(game).hand(0, 60).reconnect()
    assert late.reconnect() == [202, 202]
    assert (fresh(game).score, fresh(game).state) == ((0, 160), "playing")
    assert choices() == {"stored": [[0, 60]], "phone": [[0, 0], [0, 60]]}
    assert choose(game, "phone") == 201
    assert (stored(game), open_alerts(game.tournament).count()) == ([(0, 100), (0, 0), (0, 60)], 0)


def test_an_unsent_hand_that_is_undone_takes_no_other_phones_with_it(game):
    late = Offline(game).hand(44, 0).undo()
    Offline(game).hand(44, 0).reconnect()
    late.reconnect()
    assert (stored(game), Alert.objects.count()) == ([(44, 0)], 0)


def test_a_hand_whose_answer_was_lost_is_still_undone(game):
    phone = Offline(game).hand(44, 0)
    phone.pad.send_again(phone.queue[0])
    assert phone.undo().reconnect() == [200, 201]
    assert stored(game) == []


@pytest.mark.parametrize(("other", "alerts"), [(43, 0), (34, 1)])
def test_an_unsent_hand_is_compared_as_it_was_corrected(game, other, alerts):
    late = Offline(game).hand(34, 0).change(43, 0).hand(0, 5).undo()
    Offline(game).hand(other, 0).reconnect()
    late.reconnect()
    assert (stored(game), len(Pad().state()["conflicts"])) == ([(other, 0)], alerts)


def test_an_undo_spares_a_later_hand_with_the_same_score(game):
    Offline(game).hand(44, 0).reconnect()
    late = Offline(game).undo()
    Offline(game).undo().hand(44, 0).reconnect()
    assert (late.reconnect(), stored(game)) == ([200], [(44, 0)])


def test_an_undo_of_a_hand_that_was_corrected_or_followed_meanwhile_asks(game):
    Offline(game).hand(44, 0).reconnect()
    late = Offline(game).undo()
    Offline(game).change(45, 0).hand(0, 9).reconnect()
    assert (late.reconnect(), stored(game)) == ([202], [(45, 0), (0, 9)])


def test_an_unsent_walkover_that_is_undone_leaves_the_other_phones(game):
    late = Offline(game)
    late.add("undo_walkover", late.add("walkover", absent="away", was=[0, 0]))
    Pad().send("walkover", game, absent="away", was=[0, 0])
    late.reconnect()
    assert (fresh(game).absent, Alert.objects.count()) == ("away", 0)


def test_phones_that_agree_raise_nothing(game):
    for phone in [Offline(game).hand(30, 0).penalty(40).hand(0, 0).penalty(40).hand(0, 12) for _phone in "abc"]:
        phone.reconnect()
    assert (fresh(game).score, Alert.objects.count()) == ((30, 92), 0)


@pytest.mark.parametrize(("choice", "score"), [("stored", (30, 40)), ("phone", (30, 80)), ("stored_first", (30, 120))])
def test_another_penalty_against_the_same_pair_is_a_question(game, choice, score):
    late = Offline(game).penalty(80)
    Offline(game).penalty(40).hand(30, 0).reconnect()
    assert late.reconnect() == [202]
    assert (choose(game, choice), fresh(game).score) == (201, score)


def test_a_correction_at_the_desk_does_not_stop_the_hands_that_follow(game):
    Offline(game).hand(30, 0).reconnect()
    late = Offline(game).hand(0, 20).hand(7, 0)
    correct_hand(game.pk, HandEntry(1, told("home", 35)), builders.director())
    assert (late.reconnect(), stored(game)) == ([201, 201], [(35, 0), (0, 20), (7, 0)])


def test_a_hand_on_top_of_one_that_was_undone_and_replaced_waits(game):
    Offline(game).hand(30, 0).reconnect()
    late = Offline(game).hand(0, 20)
    Offline(game).undo().hand(0, 20).reconnect()
    assert (late.reconnect(), stored(game)) == ([202], [(0, 20)])


def test_hands_for_a_sheet_that_has_moved_go_to_the_desk_and_follow_it_once(game, api):
    other, late = Game.objects.get(table=2, rotation=1), Offline(game).hand(30, 0).hand(0, 20)
    Offline(game).hand(30, 0).reconnect()
    swap_games(game.pk, other.pk, builders.director())
    assert (late.reconnect(), stored(game)) == ([202, 202], [])
    api.post(f"/api/v1/tournaments/cup/alerts/{Alert.objects.first().pk}/settle/", {"game": other.pk, "later": True})
    assert stored(other) == [(30, 0), (0, 20)]


def test_a_hand_typed_before_the_sides_were_swapped_goes_to_the_desk(game):
    Offline(game).hand(0, 0).reconnect()
    late = Offline(game).hand(30, 0)
    swap_sides(game.pk, builders.director())
    assert (late.reconnect(), Alert.objects.get().cause) == ([202], "moved")


@pytest.mark.parametrize(
    ("first", "second", "choice"), [((90, 0), (0, 20), "phone_first"), ((0, 20), (90, 0), "stored_first")]
)
def test_both_were_played_on_a_games_last_hand_whichever_came_first(game, desk, first, second, choice):
    Offline(game).hand(110, 0).reconnect()
    late = Offline(game).hand(*second)
    Offline(game).hand(*first).reconnect()
    late.reconnect()
    assert set(choices()) == {"stored", "phone", choice}
    assert f'name="{choice}">Both were played' in desk.get(reverse("desk_floor", args=["cup"])).text
    desk.post(
        reverse("desk_alert", args=["cup", Alert.objects.get().pk]), {choice: "", "version": conflict()["version"]}
    )
    assert (stored(game), fresh(game).state) == ([(110, 0), (0, 20), (90, 0)], "official")


def test_both_orders_are_offered_and_what_both_sheets_have_counts_once(game, api):
    late = Offline(game).hand(43, 0).hand(0, 20).hand(0, 7)
    Offline(game).hand(34, 0).hand(0, 20).reconnect()
    late.reconnect()
    # The table cannot change a hand before the last.
    assert choices() == {"stored": [[34, 0], [0, 20]], "stored_first": [[34, 0], [43, 0], [0, 20], [0, 7]]}
    api.post(f"/api/v1/tournaments/cup/alerts/{Alert.objects.first().pk}/settle/", {"choice": "phone_first"})
    assert stored(game) == [(43, 0), (34, 0), (0, 20), (0, 7)]


def test_using_the_phones_sheet_keeps_the_hands_that_only_the_stored_one_has(game, api):
    late = Offline(game).hand(43, 0).hand(0, 5).undo()
    Offline(game).hand(34, 0).hand(0, 20).reconnect()
    assert late.reconnect() == [202, 202, 202]
    api.post(f"/api/v1/tournaments/cup/alerts/{Alert.objects.first().pk}/settle/", {"use": True})
    assert (stored(game), open_alerts(game.tournament).count()) == ([(43, 0), (0, 20)], 0)


def test_a_game_is_out_of_the_standings_until_its_sheets_are_compared(game):
    late = Offline(game).hand(0, 20)
    Offline(game).hand(110, 0).hand(90, 0).reconnect()
    assert builders.table_of(game.tournament)["T1"]["points"] == 200
    late.reconnect()
    assert (fresh(game).state, builders.table_of(game.tournament)["T1"]["points"]) == ("pending", 0)
    with refused("two_sheets"):
        confirm_game(game.pk, builders.director())
    assert confirm_games(game.tournament.pk, {game.pk: (200, 0)}, builders.director()) == []
    choose(game, "stored")
    assert (fresh(game).state, builders.table_of(game.tournament)["T1"]["points"]) == ("official", 200)


def test_a_late_sheet_does_not_reopen_a_closed_game_to_the_table(game):
    late = Offline(game).hand(0, 20)
    builders.hand(game, "home", 110), builders.hand(game, "home", 90)
    assert late.reconnect() == [202]
    assert (choose(game, "phone_first"), fresh(game).score, fresh(game).state) == (202, (200, 0), "official")


def test_a_choice_is_meant_for_the_sheets_that_were_shown_and_is_made_once(game):
    late = Offline(game).hand(43, 0)
    Offline(game).hand(34, 0).reconnect()
    late.reconnect()
    earlier = conflict()
    Offline(game).change(35, 0).reconnect()
    assert choose(game, "phone", earlier) == 202
    shown = conflict()
    assert [choose(game, "stored_first", shown) for _phone in "ab"] == [201, 200]
    assert stored(game) == [(35, 0), (43, 0)]


def test_a_hand_that_only_lacked_another_phones_goes_in_by_itself(game):
    first = Offline(game).hand(30, 0)
    second = Offline(game).hand(30, 0).hand(0, 20)
    del second.queue[0]
    assert (second.reconnect(), first.reconnect()) == ([202], [201])
    assert (stored(game), open_alerts(game.tournament).count()) == ([(30, 0), (0, 20)], 0)


def test_a_renamed_team_is_still_the_same_team(game):
    late = Offline(game).hand(30, 0)
    game.tournament.teams.filter(name="T1").update(name="Los Primos")
    assert late.reconnect() == [201]


def test_hands_that_are_put_into_a_game_with_the_sides_reversed_stay_with_their_team(game, api):
    late = Offline(game)
    late.seen |= {"teams": ["T2", "T1"], "published": "before the restore"}
    assert late.hand(30, 0).penalty(40).reconnect() == [202, 202]
    alert = Alert.objects.first()
    assert (alert.cause, alert.game, stored(game)) == ("other_pairs", None, [])
    api.post(f"/api/v1/tournaments/cup/alerts/{alert.pk}/settle/", {"game": game.pk, "later": True})
    assert fresh(game).score == (40, 30)


@pytest.mark.parametrize("on", [3, {}, {"teams": ["T1", "T2"], "published": "x", "moves": 0, "hands": [[1]]}])
def test_a_sheet_that_makes_no_sense_is_refused(game, on):
    answer = Pad().hand(game, 1, "home", 30, on=on)
    assert (answer.status_code, "on" in answer.json()) == (400, True)


def test_a_pad_is_told_which_keys_have_arrived_for_any_game_that_it_holds(game):
    pad, gone = Pad(2), "00000000-0000-0000-0000-000000000007"
    Pad().hand(game, 1, "home", 30, key="here")
    answer = pad.client.get(pad.api, {"holds": [game.uuid, gone]}).json()
    assert (answer["received"], answer["rounds"]) == ({str(game.uuid): ["here"], gone: []}, 1)


def test_an_archive_keeps_a_game_in_conflict_out_of_the_standings(game):
    late = Offline(game).hand(0, 20)
    Offline(game).hand(110, 0).hand(90, 0).reconnect()
    late.reconnect()
    copy = import_archive(write_archive(game.tournament.pk).encode(), slug="copy")
    assert builders.table_of(copy)["T1"]["points"] == 0
    choose_sheet(open_alerts(copy).get(), Choice.PHONE_FIRST, builders.director())
    assert builders.table_of(copy)["T2"]["points"] == 20


def test_the_table_cannot_put_its_own_penalty_in_place_of_the_directors(game):
    late = Offline(game).penalty(40)
    give_penalty(game.pk, PenaltyEntry("home", 80, "Signs"), builders.director())
    assert late.reconnect() == [202]
    shown = conflict()
    assert [each["choice"] for each in shown["choices"]] == ["stored", "stored_first"]
    assert choose(game, "phone", shown) == 202
    assert [penalty.points for penalty in game.penalties.current()] == [80]
