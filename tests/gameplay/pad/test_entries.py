from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from gameplay.alerts import settle
from gameplay.confirmation import confirm_game
from gameplay.facts import Facts, with_facts
from gameplay.models import Alert, Game, Receipt
from gameplay.recount import stale_totals
from tests import builders
from tests.gameplay.pad.pads import Pad, stored
from tournaments.models import LogEntry, Tournament


@pytest.fixture
def game(db):
    return builders.first_game()


def fresh(game):
    return Game.objects.get(pk=game.pk)


def test_a_hand_whose_answer_was_lost_is_stored_once(game):
    pad = Pad()
    assert pad.hand(game, 1, "home", 34).status_code == 201
    again = pad.send_again()
    assert (again.status_code, again.json()["pad"]["games"][0]["score"]) == (200, [34, 0])
    assert stored(game) == [(34, 0)]
    assert game.hands.get().entered_by == "table:1"


def test_a_whole_queue_sent_twice_takes_effect_once(game):
    pad, queue = Pad(), []
    for send in (
        lambda: pad.send("walkover", game, absent="away", was=[0, 0]),
        lambda: pad.send("undo_walkover", game),
        lambda: pad.hand(game, 1, "home", 34),
        lambda: pad.send("undo", game, number=1, was=[34, 0]),
        lambda: pad.hand(game, 1, "home", 34),
        lambda: pad.hand(game, 2, "home", 12),
        lambda: pad.hand(game, 2, "away", 21, kind="correction", was=[12, 0]),
        lambda: pad.send("penalty", game, key="first", against="home", points=80, reason="Signs"),
        lambda: pad.send("undo_penalty", game, of="first"),
        lambda: pad.send("penalty", game, against="home", points=40, reason="Signs", card="yellow", seat=2),
        lambda: pad.send("call", game),
        lambda: pad.send("undo_call", game),
    ):
        assert send().status_code == 201
        queue.append(pad.last)
    logged = LogEntry.objects.count()
    assert {pad.send_again(entry).status_code for entry in queue} == {200}
    assert LogEntry.objects.count() == logged
    assert (stored(game), fresh(game).score) == ([(34, 0), (0, 21)], (34, 61))
    assert not pad.state()["calling"]
    assert pad.state()["games"][0]["replaced"] == [{"number": 1, "score": [34, 0]}, {"number": 2, "score": [12, 0]}]


def test_a_hand_is_known_by_its_key_after_a_move_that_leaves_the_receipts_behind(game):
    pad = Pad()
    pad.hand(game, 1, "home", 34)
    first = pad.last
    pad.send("undo", game, number=1, was=[34, 0])
    Receipt.objects.all().delete()
    assert pad.send_again(first).status_code == 200
    assert stored(game) == []


def test_two_phones_that_agree_have_sent_one_hand(game):
    assert [Pad().hand(game, 1, "home", 34).status_code for _phone in "ab"] == [201, 200]
    assert stored(game) == [(34, 0)]
    assert not Alert.objects.exists()


@pytest.fixture
def second(game):
    """The phone whose hand 1 came second."""
    Pad().hand(game, 1, "home", 34)
    pad = Pad()
    assert pad.hand(game, 1, "home", 43, key="second").status_code == 202
    return pad


def test_of_two_versions_one_is_stored_and_the_other_phone_is_shown_both(game, second):
    state = second.state()
    assert [hand["score"] for hand in state["games"][0]["hands"]] == [[34, 0]]
    assert [(kept["cause"], kept["entry"]["points"]) for kept in state["kept"]] == [("number_taken", 43)]


@pytest.mark.parametrize(
    ("choice", "sheet"),
    [
        ({"kind": "withdrawal", "number": 1}, [(34, 0)]),
        ({"kind": "correction", "number": 1, "was": [34, 0]}, [(43, 0)]),
        ({"kind": "hand", "number": 2}, [(34, 0), (43, 0)]),
    ],
)
def test_the_table_chooses_between_two_versions(game, second, choice, sheet):
    answer = second.hand(game, winner="home", points=43, settles="second", **choice)
    assert (answer.json()["pad"]["kept"], stored(game)) == ([], sheet)


def test_a_choice_that_comes_after_the_desks_adds_nothing(game, second):
    builders.hand(game, "home", 43)
    settle(Alert.objects.get(), builders.director())
    second.hand(game, 3, "home", 43, settles="second")
    assert stored(game) == [(34, 0), (43, 0)]


def test_a_phone_cannot_undo_change_or_void_what_it_never_saw(game, second):
    assert second.send("undo", game, number=1, was=[43, 0]).status_code == 202
    assert second.hand(game, 1, "away", 5, kind="correction", was=[43, 0]).status_code == 202
    assert second.send("walkover", game, absent="home", was=[0, 0]).status_code == 202
    assert fresh(game).score == (34, 0)


def test_two_phones_that_undo_together_undo_one_hand(game):
    for number in 1, 2:
        Pad().hand(game, number, "home", 30)
    assert [Pad().send("undo", game, number=2, was=[30, 0]).status_code for _phone in "ab"] == [201, 200]
    assert stored(game) == [(30, 0)]


def test_late_hands_reach_the_game_that_they_were_typed_for(game):
    later = Game.objects.get(table=1, rotation=2)
    Pad().hand(later, 1, "away", 20)
    assert Pad().hand(game, 1, "home", 34).status_code == 201
    assert (stored(game), stored(later)) == ([(34, 0)], [(0, 20)])


def test_points_go_to_the_right_team_when_the_pairs_change_tables(game):
    shown = Pad(2).state()["games"][1]
    assert (shown["teams"], shown["seats"][1::2]) == (["T1", "T2"], ["T2 player 1", "T2 player 2"])
    moved = Game.objects.get(uuid=shown["uuid"])
    for number, (winner, points) in enumerate([("home", 15), ("away", 100), ("away", 110)], 1):
        Pad(2).hand(moved, number, winner, points)
    assert {name: row["points"] for name, row in builders.table_of(game.tournament).items()} == {"T1": 15, "T2": 210}


@pytest.mark.parametrize(
    ("meanwhile", "cause"),
    [
        (lambda game: builders.result(game, 200, 10), "game_over"),
        (lambda game: Game.objects.filter(pk=game.pk).delete(), "deleted"),
        (lambda game: Tournament.objects.update(finished_at=timezone.now()), "finished"),
    ],
)
def test_a_hand_that_cannot_reach_its_game_goes_to_the_desk_once(game, meanwhile, cause):
    pad = Pad()
    meanwhile(game)
    assert [pad.hand(game, 1, "home", 34).status_code, pad.send_again().status_code] == [202, 200]
    kept = Alert.objects.get()
    assert (kept.cause, kept.table, kept.entry["points"], kept.settled_at) == (cause, 1, 34, None)


def test_an_impossible_hand_is_not_stored_and_not_dropped(game):
    answer = Pad().hand(game, 1, "home", 130)
    assert answer.status_code == 202
    assert "from 1 to 129" in answer.json()["pad"]["kept"][0]["detail"]
    assert stored(game) == []


@pytest.mark.parametrize("kind", ["hand", "correction", "undo", "penalty", "walkover", "dispute", "call"])
def test_a_code_is_refused_for_every_other_tables_games(db, kind):
    others = [game for game in builders.games_of(builders.next_round(builders.tournament(4))) if game.table != 1]
    logged = LogEntry.objects.count()
    fields = {"was": [0, 0], "against": "home", "reason": "Signs", "absent": "home"}
    assert [Pad().hand(game, 1, "home", 34, kind=kind, **fields).status_code for game in others] == [403] * 15
    assert (LogEntry.objects.count(), Receipt.objects.count()) == (logged, 0)


def test_a_code_cannot_write_to_the_same_table_of_another_tournament(game):
    pad = Pad()
    other = builders.first_game(slug="other")
    pad.hand(other, 1, "home", 34)
    assert (stored(other), Alert.objects.get().game) == ([], None)


def test_what_was_refused_outright_can_still_be_handed_to_the_desk(game):
    pad = Pad(2)
    assert pad.hand(game, 1, "home", 34).status_code == 403
    assert [pad.send_again(to="kept").status_code for _time in "ab"] == [202, 200]
    assert pad.send("riddle", game).status_code == 400
    assert pad.send_again(to="kept").status_code == 202
    assert [alert.entry["kind"] for alert in Alert.objects.all()] == ["hand", "riddle"]
    assert stored(game) == []


@pytest.mark.parametrize("to", ["entries", "kept"])
@pytest.mark.parametrize(
    "body",
    [[1], {"kind": "call"}, {"key": "a\0"}, {"key": "k", "game": "x"}, {"key": "k", "kind": "call", "x": "x" * 9000}],
)
def test_an_entry_without_a_sound_key_and_game_or_too_long_is_refused(game, to, body):
    assert Pad().send_again(body, to=to).status_code == 400
    assert not Receipt.objects.exists()


@pytest.mark.parametrize(
    "fields",
    [
        r'"kind": "penalty", "reason": "half \ud83d", "points": 1e999, "against": []',
        '"kind": "hand", "number": "x", "pips": {"a": 1}, "record": 3, "round": []',
        '"kind": {"a": 1}',
    ],
)
def test_a_garbled_entry_that_is_kept_breaks_neither_the_pad_nor_the_desk(game, desk, fields):
    pad = Pad()
    body = f'{{"key": "k", "game": "{game.uuid}", {fields}}}'
    assert pad.client.post(f"{pad.api}kept/", body, content_type="application/json").status_code == 202
    assert len(pad.state()["kept"]) == 1
    assert desk.get(reverse("desk_floor", args=["cup"])).status_code == 200


def test_an_entry_names_the_fields_that_it_lacks(game):
    assert set(Pad().send("undo", game).json()) == {"number", "was", "code", "detail"}


def test_the_last_hand_can_be_undone_until_the_game_is_confirmed(db):
    game = builders.first_game(confirmation="desk")
    pad = Pad()
    pad.hand(game, 1, "home", 110)
    pad.hand(game, 2, "home", 90)
    pad.hand(Game.objects.get(table=1, rotation=2), 1, "away", 20)
    assert pad.send("undo", game, number=2, was=[90, 0]).status_code == 201
    pad.hand(game, 2, "home", 91)
    confirm_game(game.pk, builders.director())
    assert pad.send("undo", game, number=2, was=[91, 0]).status_code == 202
    assert (fresh(game).score, pad.state()["games"][0]["open"]) == ((201, 0), False)


def test_a_call_and_a_dispute_reach_the_desk(game):
    pad = Pad()
    assert pad.send("call").json()["pad"]["calling"]
    pad.send("walkover", game, absent="away", was=[0, 0])
    assert pad.send("dispute", game, reason="We were here").json()["pad"]["games"][0]["disputed"]
    assert [(alert.kind, alert.table) for alert in Alert.objects.all()] == [("call", 1), ("dispute", 1)]


def test_twenty_clients_racing_on_one_game_leave_a_gapless_correct_sheet(transactional_db):
    game = builders.first_game(options={"target": 5000})
    together, hands = Barrier(20), 3

    def race(pad_and_points):
        pad, points = pad_and_points
        answers = []
        for number in range(1, hands + 1):
            together.wait(60)
            answers.append(
                (number, points, pad.hand(game, number, "home", points, key=f"{number}/{points}").status_code)
            )
        assert pad.send_again().status_code == 200
        connection.close()
        return answers

    with ThreadPoolExecutor(20) as pool:
        answers = [each for own in pool.map(race, [(Pad(), points) for points in range(1, 21)]) for each in own]
    winners = sorted((number, points) for number, points, status in answers if status == 201)
    assert [number for number, _points in winners] == [1, 2, 3]
    assert [(hand.number, hand.home_points) for hand in game.hands.all()] == winners
    assert fresh(game).score == (sum(points for _number, points in winners), 0)
    assert Alert.objects.count() == sum(status == 202 for *_sent, status in answers) == 19 * hands
    facts = Facts.of(with_facts(Game.objects.filter(pk=game.pk)).get())
    assert list(stale_totals(facts, facts.sheet())) == []
