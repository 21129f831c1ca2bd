from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.utils import timezone
from rest_framework.test import APIClient

import domino
from capicua.management.commands import serve
from desk.setup.finishing import finish_tournament
from files.archive import import_archive, write_archive
from gameplay.clocks import pause_clock, start_clock
from gameplay.models import Hand
from gameplay.online import bots, tasks
from gameplay.online.models import OnlineTable
from tests import builders
from tests.gameplay.online.seats import Chair, Screen, long_game, run_what_is_due, short_game


def time_runs_out():
    assert OnlineTable.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))


def seated(game, **arrangement):
    screen = Screen(game, turn_seconds=30, **arrangement)
    for chair in screen.chairs.values():
        chair.view()
    return screen


def test_no_turn_is_timed_until_all_have_come_or_the_referee_says_so():
    screen = Screen(long_game(), turn_seconds=30)
    assert [screen.chairs[seat].view()["turn_ends_at"] for seat in range(3)] == [None] * 3
    screen.change(paused=False)
    left = screen.chairs[0].view()["turn_ends_at"] / 1000 - timezone.now().timestamp()
    assert 20 < left <= 30


def test_a_bot_plays_the_one_turn_whose_time_is_up_and_the_sheet_and_the_archive_say_so(client):
    screen = seated(long_game())
    run_what_is_due()
    assert screen.table.hand().plays == ()
    heaviest = max(sum(domino.halves(play)) for play in screen.table.hand().legal)
    time_runs_out()
    for _twice in range(2):
        tasks.play_turn.apply([screen.table.pk], throw=True)
    (laid,) = [play for play in screen.table.hand().plays if play != "pass"]
    assert sum(domino.halves(laid)) == heaviest
    screen.play_hand()
    assert "A bot played 1 turn for a player whose time ran out." in client.get(screen.game.get_absolute_url()).text

    archive, played = write_archive(screen.game.tournament.pk), screen.game.hands.get()
    assert not [secret for secret in (screen.table.seed, *(c.key for c in screen.chairs.values())) if secret in archive]
    copy = Hand.objects.get(game__match__round__tournament=import_archive(archive.encode(), slug="copy"))
    assert (copy.seed, copy.timed_out, OnlineTable.objects.count()) == (played.seed, [1], 1)


def test_a_pause_stops_players_bots_and_clocks():
    screen = seated(long_game())
    chair = screen.in_turn()
    play = chair.view()["legal"][0]
    screen.change(paused=True, bots=[seat for seat in range(4) if screen.chairs[seat] is not chair])
    assert (chair.view()["legal"], screen.table.due_at) == ([], None)
    assert chair.play(play).json()["code"] == "paused"
    screen.change(paused=False)
    assert chair.play(play).status_code == 200


def test_no_turn_times_out_while_the_rounds_clock_is_paused():
    screen = seated(long_game(time_limit=30))
    start_clock(screen.game.match.round, builders.director())
    pause_clock(screen.game.match.round, builders.director())
    time_runs_out()
    run_what_is_due()
    assert screen.table.hand().plays == ()
    assert screen.table.due_at > timezone.now()


def test_a_turn_that_ran_out_while_the_server_was_off_is_given_again():
    screen = seated(long_game())
    OnlineTable.objects.update(due_at=timezone.now() - timedelta(minutes=5))
    run_what_is_due()
    assert screen.table.hand().plays == ()
    assert screen.table.due_at > timezone.now()


def test_a_finished_tournament_stops_its_tables():
    screen = seated(long_game())
    chair = screen.in_turn()
    play = chair.view()["legal"][0]
    finish_tournament(screen.game.tournament.pk, builders.director(), anyway=True)
    time_runs_out()
    run_what_is_due()
    assert (chair.play(play).status_code, chair.view()["state"]) == (409, "stopped")
    assert screen.table.record["plays"] == []


def test_master_thinks_in_the_tournaments_process(thinkers):
    screen = Screen(short_game(), bots=[1, 3], bot="master")
    screen.play_game()
    assert screen.game.finished
    assert set(thinkers) == {"for_tournaments"}


def test_what_master_thought_is_thrown_away_if_the_table_changed_meanwhile(monkeypatch):
    screen = Screen(long_game(), bots=[0, 1, 2, 3], bot="master")

    def pause_meanwhile(function, bot, view):
        screen.change(paused=True)
        return view.legal[0]

    monkeypatch.setattr(bots.for_tournaments, "run", pause_meanwhile)
    run_what_is_due()
    assert (screen.table.paused, screen.table.record["plays"]) == (True, [])


def test_a_start_of_the_server_gives_the_player_a_whole_turn(monkeypatch):
    screen = seated(long_game())
    time_runs_out()
    monkeypatch.setattr(serve.Laptop, "run", lambda laptop: laptop.listener.close())
    monkeypatch.setattr(serve.logs, "log_to_file", lambda home: None)
    call_command("serve", "--port=0", "--no-browser", stdout=StringIO())
    run_what_is_due()
    assert (screen.table.hand().plays, screen.table.timed_out) == ((), [])
    assert screen.table.due_at - timezone.now() > timedelta(seconds=15)


def test_replacing_a_tables_code_ends_the_links_that_it_gave_out_and_no_others(api):
    by_code, by_desk = builders.games_of(builders.next_round(builders.tournament(2)))[:2]
    code = by_code.tournament.table_set.get(number=by_code.table).code
    links = APIClient().post(f"/api/v1/pads/{code}/online/{by_code.uuid}/", {"turn_seconds": 30}).json()["seats"]
    chairs, others = [Chair(link["key"]) for link in links], Screen(by_desk).chairs.values()
    assert [chair.view() for chair in chairs][-1]["turn_ends_at"]
    for game in by_code, by_desk:
        api.post(f"/api/v1/tournaments/cup/tables/{game.table}/code/")

    assert [chair.client.get(chair.api).status_code for chair in (*chairs, *others)] == [404] * 4 + [200] * 4
    assert OnlineTable.objects.get(game=by_code).due_at is None
