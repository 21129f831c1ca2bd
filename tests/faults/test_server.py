"""Each part of the server set-up fails in mid-play."""

import json
import os
import signal
from contextlib import contextmanager, suppress
from urllib.request import urlopen

from tests.faults.hall import Hall
from tests.faults.killing import kill_again_and_again

GAMES, HANDS_A_GAME = 144, 25


@contextmanager
def in_mid_round(hall):
    """The round's matches are written, its games are not, and the pads wait behind it."""
    with hall.site.trap("INSERT", "gameplay_game") as sprung:
        hall.publish()
        sprung()
        yield


def test_killed(server, kills):
    kill_again_and_again(server, kills, lambda: server.kill(everything=True), in_mid_round)


def test_postgresql_stops_in_each_way_and_comes_back(server):
    postgresql, web = server.postgresql, server.pids("web")

    def is_down_and_then_back():
        refused = hall.troubles["database_down"]
        hall.wait_for(lambda: hall.troubles["database_down"] > refused, "a pad to be refused")
        status, headers, page = hall.director.once("GET", f"/t/{hall.slug}/")
        assert (status, headers["Retry-After"], "The database does not answer" in page) == (503, "5", True)
        postgresql.start()
        hall.goes_on()
        hall.check_stored()

    with Hall(server) as hall:
        with in_mid_round(hall):
            postgresql.stop()
        is_down_and_then_back()

        with in_mid_round(hall):
            server.stop_postgresql_at_once()
        is_down_and_then_back()

        # With no room for its log, PostgreSQL ends itself.
        server.fill_postgresqls_disk()
        hall.publish()
        hall.wait_for(lambda: not postgresql.running, "PostgreSQL to give up")
        is_down_and_then_back()

        bots_move_on(hall, bots_at_a_table(hall))
        # PostgreSQL calls a refused write a failure, and one that is cut short a full disk.
        hall.check("database_down", "disk_failed", "disk_full")
    assert server.pids("web") == web
    assert (postgresql.folder / "log").read_text().count("automatic recovery in progress") >= 2


def bots_at_a_table(hall):
    """In a tournament of their own. Returns the game, which lasts longer than any test."""
    slug = f"{hall.slug}-bots"
    hall.director("POST", "tournaments/", {"slug": slug, "name": "Bots", "options": {"target": 1000}})
    for name in "North", "South":
        hall.director("POST", f"tournaments/{slug}/teams/", {"name": name})
    game = hall.director("POST", f"tournaments/{slug}/rounds/", {"number": 1})[1]["matches"][0]["games"][0]["id"]
    hall.director("POST", f"games/{game}/online/", {"bots": [0, 1, 2, 3], "bot": "master"})
    return game


def bots_move_on(hall, game, then_stop=True):
    def step():
        return hall.director("GET", f"games/{game}/table/")[1]["step"]

    before = step()
    hall.wait_for(lambda: step() > before, "a bot to move")
    if then_stop:
        hall.director("DELETE", f"games/{game}/online/")


def tasks_done_by_workers(server):
    return len(server.log(message="task"))


def test_redis_goes_and_comes_back(server):
    def viewer_catches_up():
        ((revision,),) = server.query(f"SELECT revision FROM tournaments_tournament WHERE slug = '{hall.slug}'")
        seen = (json.loads(line[5:])["revision"] for line in stream if line.startswith(b"data:"))
        assert any(each >= revision for each in seen), "the stream has ended"

    with Hall(server) as hall, urlopen(f"{server.address}/api/v1/tournaments/{hall.slug}/events/", None, 60) as stream:
        game = bots_at_a_table(hall)
        bots_move_on(hall, game, then_stop=False)
        hall.publish()
        server.redis.kill()
        server.wait_until(database="up", redis="down")
        hall.goes_on()
        viewer_catches_up()
        bots_move_on(hall, game, then_stop=False)

        done = tasks_done_by_workers(server)
        server.redis.start()
        hall.publish()
        hall.wait_for(lambda: tasks_done_by_workers(server) > done + 2, "the worker to take tasks again")
        bots_move_on(hall, game)
        viewer_catches_up()
        hall.check()


def kill_workers(server, kinds):
    for pid in [pid for kind in kinds for pid in server.pids(kind)]:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def test_a_workers_processes_are_killed_in_a_bots_turn(server):
    with Hall(server) as hall:
        game = bots_at_a_table(hall)
        with server.trap("UPDATE", "online_onlinetable", f"NEW.game_id = {game}") as sprung:
            sprung()
            hall.publish()
            kill_workers(server, ["pool"])
        bots_move_on(hall, game)
        hall.check()
    assert server.run("recount", f"{hall.slug}-bots").returncode == 0


def sheets():
    """Four rounds of eight teams. The home pair wins every game by 200 to 0, in hands of 8."""
    rows = ["round,rotation,home_team,home_pair,away_team,away_pair,hand,end,winner,home_pips,away_pips"]
    for game in range(GAMES):
        round, match, rotation, pair = game // 36, game // 9 % 4, game // 3 % 3, game % 3
        away = f"Team {4 + (match + round) % 4},{(pair - rotation) % 3 + 1}"
        seating = f"{round + 1},{rotation + 1},Team {match},{pair + 1},{away}"
        rows += [f"{seating},{hand + 1},domino,home,3,5" for hand in range(HANDS_A_GAME)]
    return "\n".join(rows).encode()


def test_the_worker_is_killed_in_a_large_import(server):
    with Hall(server) as hall:
        cup = f"tournaments/{hall.slug}-sheets/"
        settings = {"slug": f"{hall.slug}-sheets", "name": "Sheets"}
        hall.director("POST", "tournaments/", settings)
        for number in range(8):
            hall.director("POST", f"{cup}teams/", {"name": f"Team {number}"})
        ((cup_id,),) = server.query(f"SELECT id FROM tournaments_tournament WHERE slug = '{settings['slug']}'")
        of_the_import = f"NEW.tournament_id = {cup_id} AND NEW.round_number = 4"

        with server.trap("INSERT", "tournaments_logentry", of_the_import) as sprung:
            status, upload = hall.director("POST", f"{cup}sheets/", sheets())
            assert status == 202
            sprung()
            hall.publish()
            kill_workers(server, ["worker", "pool"])
        assert hall.director("GET", f"{cup}rounds/")[1] == []

        # In place of the three minutes after which an import that has gone silent is due again.
        server.query("UPDATE desk_upload SET due_at = due_at - interval '3 minutes'")
        hall.goes_on()
        hall.wait_for(lambda: hall.director("GET", f"{cup}sheets/{upload['id']}/")[1]["state"] == "stored", "its end")
        hall.check()

    agreed = f"All agrees. Rounds: 4; games: {GAMES}; hands: {GAMES * HANDS_A_GAME}.\n"
    assert server.run("recount", settings["slug"]).stdout == agreed
    assert [row["points"] for row in hall.director("GET", f"{cup}standings/")[1]] == [4 * 9 * 200] * 4 + [0] * 4
