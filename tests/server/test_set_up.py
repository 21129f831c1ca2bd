"""The documented command, on a real PostgreSQL and a real Redis."""

import csv
import json
import os
import signal
import subprocess
from urllib.parse import urlsplit

import psycopg
from redis import Redis

from tests.paths import CASES
from tests.server.client import Client
from tests.server.services import ALL_UP, Site, family_of, is_alive, postgresql_programs, wait_for

CASE = CASES / "internacional"


def test_every_part_runs(site):
    assert site.health() == (200, ALL_UP)
    assert [len(site.pids(kind)) for kind in ("web", "worker", "beat")] == [2, 1, 1]


def test_a_hand_saved_through_one_web_process_reaches_a_viewer_on_the_other(site, director):
    game = director.first_game("across")
    with Client(site.port).watching("tournaments/across/events/") as events:
        next(events)
        viewers = site.log(route="/api/v1/tournaments/<slug:slug>/events/")[-1]["pid"]
        # The system chooses the process for each connection, so hands are entered until the other has taken one.
        for number in range(1, 60):
            hand = {"key": f"{number}", "number": number, "end": "domino", "winner": "home", "points": 1}
            director.api(f"games/{game}/hands/", hand)
            if site.log(method="POST", status=201)[-1]["pid"] != viewers:
                break
        else:
            raise AssertionError("one process took every connection")
        with psycopg.connect(site.postgresql.url) as database:
            (stored,) = database.execute("SELECT revision FROM tournaments_tournament WHERE slug = 'across'").fetchone()
        assert {"revision": stored} in events


def test_the_worker_plays_for_the_bots_and_the_seat_is_told(site, director):
    game = director.first_game("bots")
    with Redis.from_url(site.redis.url).pubsub(ignore_subscribe_messages=True) as news:
        news.subscribe("capicua:news")
        (seat,) = director.api(f"games/{game}/online/", {"bots": [1, 2, 3]})["seats"]
        player = Client(site.port)
        with player.watching(f"seats/{seat['key']}/events/") as views:
            mine = next(view for view in views if view["legal"])
            played = len(player.api(f"seats/{seat['key']}/plays/", {"play": mine["legal"][0]})["plays"])
            assert next(view for view in views if view["legal"] and len(view["plays"]) > played)
        assert wait_for(lambda: news.get_message(timeout=1), "news")

    tasks = wait_for(lambda: [line for line in site.log(message="task") if line["task"].endswith("_turn")], "a turn")
    assert tasks[0]["pid"] in site.pids("pool")


def test_the_worker_imports_a_large_file(site, director):
    director.api("tournaments/", {"slug": "large", "name": "Large"})
    assert director.ask("/api/v1/tournaments/large/roster/", (CASE / "roster.csv").read_bytes()).status == 200
    # In UTF-16 the file is over the size that a request imports by itself.
    sent = director.ask("/api/v1/tournaments/large/sheets/", (CASE / "hands.csv").read_text("utf-8").encode("utf-16"))
    assert sent.status == 202

    wait_for(lambda: site.log(task="import_sheets", id=json.loads(sent.text)["id"], part="worker"), "the import")

    with (CASE / "standings.csv").open(encoding="utf-8") as file:
        expected = [(row["name"], int(row["points"])) for row in csv.DictReader(file)]
    assert [(row["name"], row["points"]) for row in director.api("tournaments/large/standings/")] == expected


def test_while_redis_hangs_hands_codes_and_bots_go_on(site, director):
    game, on_screen = director.first_game("hanging"), director.first_game("hanging-bots")
    (seat,) = director.api(f"games/{on_screen}/online/", {"bots": [1, 2, 3]})["seats"]
    anyone, at_the_seat = Client(site.port), f"seats/{seat['key']}/"
    legal = wait_for(lambda: anyone.api(at_the_seat)["legal"], "the first turn")
    site.redis.freeze()
    try:
        played = anyone.api(f"{at_the_seat}plays/", {"play": legal[0]})["plays"]
        assert site.health() == (200, {"database": "up", "redis": "down", "worker": "unknown", "beat": "unknown"})
        assert director.enter_hand(game, 1)["score"] == [25, 0]
        assert json.loads(anyone.ask("/api/v1/pads/33333333/").text)["code"] == "wrong_code"
        wait_for(lambda: anyone.api(at_the_seat)["plays"] != played, "a bot's play")
    finally:
        site.redis.thaw()
    site.wait_until(**ALL_UP)


def test_health_answers_while_the_database_hangs(site):
    site.postgresql.freeze()
    try:
        status, states = site.health()
    finally:
        site.postgresql.thaw()
    assert (status, states["database"], states["redis"]) == (503, "down", "up")
    site.wait_until(**ALL_UP)


def test_a_web_process_that_dies_is_replaced(site):
    dead, other = site.pids("web")
    os.kill(dead, signal.SIGKILL)

    wait_for(lambda: len(set(site.pids("web")) - {dead, other}) == 1, "another")

    assert site.log(message="ended", child=dead)[0]["status"] == -signal.SIGKILL
    assert [Client(site.port).ask("/").status for _call in range(10)] == [200] * 10


def test_a_task_process_that_dies_is_replaced_and_logged(site):
    before = site.pids("pool")
    os.kill(before[0], signal.SIGKILL)

    wait_for(lambda: set(site.pids("pool")) - set(before), "another")

    assert wait_for(lambda: site.log(logger="multiprocessing", part="worker", level="ERROR"), "the line")


def test_a_second_server_on_the_port_is_refused(site):
    second = site.run("serve", "--port", site.port)

    assert (second.returncode, second.stdout) == (1, "")
    assert f"Port {site.port} is in use" in second.stderr


def test_no_process_outlives_a_supervisor_that_is_killed(site, tmp_path):
    with Site(tmp_path, site.postgresql, site.redis, "--only", "worker") as apart:
        wait_for(lambda: apart.pids("pool"), "the worker's processes")
        assert apart.pids("web") == apart.pids("beat") == []
        family = family_of(apart.server.pid)

        apart.kill()

        assert not any(map(is_alive, family))


def test_two_machines_can_start_on_an_empty_database(site, tmp_path):
    with psycopg.connect(site.postgresql.url, autocommit=True) as database:
        database.execute("CREATE DATABASE empty")
    shared = site.environment | {"DATABASE_URL": site.postgresql.url.removesuffix("postgres") + "empty"}

    machines = [
        subprocess.Popen(site.command("token", name), env=shared | {"CAPICUA_HOME": str(tmp_path / name)})
        for name in ("Ana", "Beto")
    ]

    assert [machine.wait() for machine in machines] == [0, 0]


def test_the_log_is_json_and_the_set_up_link_is_not_in_it(site):
    link = (site.home / "setup-link").read_text().strip()

    assert Client(site.port).ask(urlsplit(link).path).status == 200

    log = site.log_file.read_text("utf-8")
    assert [line for line in log.splitlines() if not line.startswith("{")] == ["Preparing the database…"]
    assert site.log(route="/setup/<str:key>/", status=200, part="web")
    for secret in (link.split("/")[-2], site.token):
        assert secret not in log + site.output_file.read_text("utf-8")


def test_the_servers_own_backup_is_offered_for_an_empty_database_and_restores_the_standings(site, director):
    def after_ten_minutes():
        made = set((site.home / "backups").glob("*.dump"))
        for path in made:
            os.utime(path, (0, 0))
        return made

    director.enter_hand(game := director.first_game("dumped"), 1)
    # No dump is under way once one is there, so the next has all that is written now.
    wait_for(lambda: site.log(message="backup", part="beat"), "the first backup")
    director.enter_hand(game, 2)
    earlier = after_ten_minutes()
    (dump,) = wait_for(lambda: set((site.home / "backups").glob("*.dump")) - earlier, "the next backup")
    copy, programs = site.postgresql.url.removesuffix("postgres") + "restored", postgresql_programs()
    subprocess.run([programs / "createdb", f"--maintenance-db={site.postgresql.url}", "restored"], check=True)

    refused = subprocess.run(
        site.command("serve", "--port", 0),
        env=site.environment | {"DATABASE_URL": copy},
        capture_output=True,
        timeout=120,
    )
    assert (refused.returncode, f'--dbname="$DATABASE_URL" {dump}' in refused.stderr.decode()) == (1, True)
    subprocess.run(
        [programs / "pg_restore", "--single-transaction", "--no-owner", f"--dbname={copy}", dump], check=True
    )

    command, restored = site.command("standings", "dumped", "--format", "json"), {"DATABASE_URL": copy}
    standings = json.loads(subprocess.check_output(command, env=site.environment | restored))

    assert standings == director.api("tournaments/dumped/standings/")
    assert len(standings) == 2
