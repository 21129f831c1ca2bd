"""What the desk and the pad do to a game while it is played on screen."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from desk.rounds.match_changes import plan_match
from desk.teams.withdrawals import withdraw_team
from gameplay.clocks import start_clock
from gameplay.hands import HandEntry, correct_hand, undo_hand
from gameplay.mixups import swap_sides
from gameplay.models import Alert, Clock
from gameplay.online.models import OnlineTable
from gameplay.penalties import PenaltyEntry, give_penalty
from gameplay.results import ResultEntry, clear_result, enter_result
from tests import builders
from tests.gameplay.online.seats import Screen, long_game, run_what_is_due, short_game
from tests.gameplay.pad.pads import Pad
from tournaments.models import LogEntry


@pytest.fixture
def screen():
    """In the second hand, after one on wooden tiles."""
    game = long_game(time_limit=30)
    builders.hand(game, "home", 30)
    screen = Screen(game)
    screen.play()
    return screen


def deal(screen):
    view = screen.chairs[0].view()
    return view["number"], view["hash"], view["tiles"], view["plays"]


def test_a_game_goes_on_screen_from_where_its_sheet_stands(screen):
    view = screen.watch()
    assert (view["number"], view["score"], view["opener"] in (0, 2)) == (2, [30, 0], True)


def test_a_correction_or_a_penalty_changes_the_score_and_leaves_the_tiles(screen):
    was = deal(screen)
    correct_hand(screen.game.pk, HandEntry(1, {"end": "domino", "winner": "away", "points": 12}), builders.director())
    give_penalty(screen.game.pk, PenaltyEntry("away", 40, "Talked"), builders.director())
    assert (deal(screen), screen.watch()["score"]) == (was, [40, 12])


def test_a_penalty_past_the_target_ends_the_game_with_the_hand():
    screen = Screen(builders.first_game(pairs_per_team=1))
    give_penalty(screen.game.pk, PenaltyEntry("away", 400, "Talked"), builders.director())
    assert not screen.watch()["finished"]
    screen.play_hand()
    assert (screen.watch()["finished"], screen.game.winner) == (True, "home")


@pytest.mark.parametrize(("undo", "number"), [(True, 1), (False, 3)])
def test_a_hand_that_the_desk_undoes_or_enters_brings_a_new_deal_and_the_log_has_the_old_seed(screen, undo, number):
    was = screen.table.seed
    if undo:
        undo_hand(screen.game.pk, 1, builders.director())
    else:
        builders.hand(screen.game, "away", 20)
    assert (screen.watch()["number"], screen.watch()["plays"]) == (number, [])
    assert LogEntry.objects.get(action="online.set_aside").after == {"hand": 2, "deal": was}
    assert screen.table.seed != was


def test_a_walkover_ends_the_table_and_taking_it_back_returns_the_same_tiles(screen):
    was = deal(screen)
    enter_result(screen.game.pk, ResultEntry(absent="away"), builders.director())
    view = screen.chairs[0].view()
    assert (view["finished"], view["winner"], view["tiles"], view["legal"]) == (True, "home", [], [])
    assert view["cut_short"]
    clear_result(screen.game.pk, builders.director())
    assert deal(screen) == was


def test_a_withdrawal_ends_the_table(screen):
    withdraw_team(screen.game.tournament.pk, screen.game.match.home_id, builders.director())
    assert (screen.watch()["finished"], screen.watch()["winner"]) == (True, "away")


def test_an_imported_sheet_ends_the_table(tmp_path):
    screen = Screen(builders.first_game(pairs_per_team=1))
    path = tmp_path / "sheet.csv"
    path.write_text("round,home,away,rotation,home_pair,away_pair,home_points,away_points\n1,T1,T2,1,1,1,210,90\n")
    call_command("import_results", str(path), "--into", "cup")
    assert (screen.watch()["finished"], screen.watch()["score"]) == (True, [210, 90])


def test_a_game_that_the_match_no_longer_needs_stops_and_a_correction_brings_it_back():
    cup = builders.tournament(2, pairs_per_team=1, rotations=3, match_by="games", stop_when_decided=True)
    first, second, third = builders.games_of(builders.next_round(cup))
    screen = Screen(third)
    builders.result(first, 200, 0)
    builders.result(second, 200, 0)
    assert screen.watch()["state"] == "stopped"
    builders.result(second, 0, 200)
    assert screen.watch()["state"] == "playing"


def test_new_rules_before_the_first_hand_ends_deal_the_right_set(api):
    screen = Screen(builders.first_game(pairs_per_team=1))
    assert api.patch("/api/v1/tournaments/cup/", {"rules": "cubano"}).status_code == 200
    assert len(screen.chairs[0].view()["tiles"]) == 10


def test_a_pads_hand_or_undo_is_kept_for_the_desk_and_the_deal_stands(screen):
    was, pad = deal(screen), Pad()
    assert pad.hand(screen.game, 2, "home", 20).status_code == 202
    assert pad.send("undo", screen.game, number=1, was=[30, 0]).status_code == 202
    assert pad.send("penalty", screen.game, against="home", points=10, reason="Talked").status_code == 201
    assert [alert.cause for alert in Alert.objects.all()] == ["on_screen"] * 2
    assert (deal(screen), screen.watch()["score"]) == (was, [30, 10])


def test_back_on_wood_the_sheet_stays_the_links_stop_and_the_pad_goes_on(screen, client):
    screen.play_hand()
    assert screen.desk.delete(screen.api).status_code == 204
    assert client.get(screen.chairs[0].api).status_code == 404
    assert not OnlineTable.objects.exists()
    assert Pad().hand(screen.game, 3, "home", 20).status_code == 201
    assert client.get(f"/t/cup/games/{screen.game.pk}/hands/2/").status_code == 200
    assert screen.desk.delete(screen.api).status_code == 409


def test_when_the_rounds_clock_runs_out_the_hand_is_played_out_and_ends_the_game():
    game = long_game(time_limit=30)
    builders.hand(game, "home", 100)
    builders.hand(game, "home", 100)
    screen = Screen(game)
    start_clock(game.match.round, builders.director())
    Clock.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    assert screen.watch()["game_ends_at"] < timezone.now().timestamp() * 1000
    screen.play_hand()
    assert (screen.watch()["finished"], game.state, game.hands.get(number=3).time_up) == (True, "official", True)


def test_a_match_that_is_put_off_is_not_ended_by_its_rounds_clock():
    game = long_game(time_limit=30)
    start_clock(game.match.round, builders.director())
    plan_match(game.tournament.pk, game.match_id, {"postponed": True}, builders.director())
    Clock.objects.update(ends_at=timezone.now() - timedelta(days=3))
    screen = Screen(game)
    assert screen.watch()["game_ends_at"] is None
    screen.play_hand()
    assert (screen.watch()["finished"], game.hands.get().time_up) == (False, False)


@pytest.mark.parametrize(
    ("confirmation", "state"), [("off", "official"), ("opponents", "pending"), ("desk", "pending")]
)
def test_a_game_on_screen_awaits_confirmation_as_any_tables_does(confirmation, state):
    screen = Screen(short_game(confirmation=confirmation), bots=[0, 1, 2, 3])
    run_what_is_due()
    screen.game.refresh_from_db()
    assert screen.game.state == state


def test_swapped_sides_keep_the_record_and_drop_the_seed_that_no_longer_fits(screen, client):
    screen.play_hand()
    score = screen.watch()["score"]
    swap_sides(screen.game.pk, builders.director())
    hand = client.get(f"/api/v1/games/{screen.game.pk}/hands/2/replay/").json()
    assert (screen.watch()["score"], hand["seed"], len(hand["deal"])) == (score[::-1], None, 4)
