"""A full hall watches while hands come in. Runs the real `serve` on loopback; needs Linux, for /proc.

python -m benchmarks.viewers [--viewers 1000] [--teams 120] [--rounds 9] [--rate 20] [--seconds 30]
"""

import argparse
import json
import multiprocessing
import os
import re
import resource
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.audience import Phone, watch

PAGES = {"standings": 35, "round": 15, "team": 50}
LANGUAGES = {"es": 70, "en": 20, "pl": 10}
TARGET = 200
SETTLING_SECONDS = 8


@dataclass
class Game:
    id: int
    match: int
    teams: tuple[int, int]
    hands: int
    score: list[int]


@dataclass(frozen=True)
class Hand:
    """`account` and `match_total` are what a page that shows this hand has at least."""

    game: Game
    body: dict[str, object]
    team: int
    account: int
    match_total: int


class Hall:
    """A Swiss in its last round, with every table somewhere in its first game."""

    def __init__(self, teams: int, rounds: int, chance: Random) -> None:
        from django.db import transaction

        from scoring.standings import standings_as_data
        from tests import builders
        from tournaments.accounts import issue_token

        self.chance, self.rounds, self.token = chance, rounds, issue_token(builders.DIRECTOR)
        with transaction.atomic():
            cup = builders.tournament(teams, system="swiss", rounds=rounds, seed=1)
            for _number in range(1, rounds):
                for game in builders.games_of(builders.next_round(cup)):
                    builders.result(game, *chance.sample([chance.randint(200, 240), chance.randint(0, 199)], 2))
            self.tables: dict[int, list[Game]] = defaultdict(list)
            for game in builders.games_of(builders.next_round(cup)):
                for _hand in range(chance.randint(0, 6) if game.rotation == 1 else 0):
                    builders.hand(game, chance.choice(["home", "away"]), chance.randint(15, 33))
                sides = game.match.home_id, game.match.away_id
                self.tables[game.table].append(Game(game.pk, game.match_id, sides, game.hands.count(), [*game.score]))
        self.accounts = {row["team"]: row["points"] + row["live_points"] for row in standings_as_data(cup)}
        self.match_totals: Counter[int] = Counter()
        for games in self.tables.values():
            self.match_totals[games[0].match] += sum(games[0].score)
        self.turns = cycle(chance.sample(list(self.tables), len(self.tables)))

    def next_hand(self) -> Hand:
        games = [game for game in self.tables[next(self.turns)] if max(game.score) < TARGET]
        if not games:
            sys.exit("The round was played out before the end. Choose more teams, or fewer hands.")
        game, side, points = games[0], self.chance.randrange(2), self.chance.randint(15, 60)
        game.hands += 1
        game.score[side] += points
        team = game.teams[side]
        self.accounts[team] += points
        self.match_totals[game.match] += points
        winner = ("home", "away")[side]
        body = {"key": str(game.hands), "number": game.hands, "end": "domino", "winner": winner, "points": points}
        return Hand(game, body, team, self.accounts[team], self.match_totals[game.match])

    def phones(self, count: int) -> list[Phone]:
        paths = {"standings": "/t/cup/", "round": f"/t/cup/rounds/{self.rounds}/"}
        kinds = self.chance.choices(list(PAGES), list(PAGES.values()), k=count)
        languages = self.chance.choices(list(LANGUAGES), list(LANGUAGES.values()), k=count)
        teams = cycle(self.accounts)
        return [
            Phone(paths.get(kind) or f"/t/cup/teams/{next(teams)}/", language)
            for kind, language in zip(kinds, languages, strict=True)
        ]


Saved = list[tuple[Hand, float, float]]


def play(hall: Hall, address: str, rate: int, seconds: int) -> Saved:
    """Each hand is sent on time, whether or not the last was answered. Returns when each was sent and answered."""
    headers = {"Authorization": f"Token {hall.token}", "Content-Type": "application/json"}
    opener = build_opener(ProxyHandler({}))

    def save(hand: Hand) -> tuple[Hand, float, float]:
        sent = time.monotonic()
        request = Request(f"{address}/api/v1/games/{hand.game.id}/hands/", json.dumps(hand.body).encode(), headers)
        with opener.open(request, timeout=60) as answer:
            answer.read()
        return hand, sent, time.monotonic()

    start, saves = time.monotonic(), []
    with ThreadPoolExecutor(64) as referees:
        for number in range(rate * seconds):
            time.sleep(max(0, start + number / rate - time.monotonic()))
            saves.append(referees.submit(save, hall.next_hand()))
    return [each.result() for each in saves]


def figures_in(event: str) -> dict[tuple[str, int], int]:
    """What an event shows: each team's points with those still live, and the sum of each match's score."""
    html = event.replace('\\"', '"')
    figures = {}
    for team, row in re.findall(r'<tr id="team-(\d+)"(.*?)</tr>', html):
        figures["team", int(team)] = sum(map(int, re.findall(r'(?:live-points">\D*|totals/">)(\d+)', row)))
    for match, score in re.findall(r'id="match-(\d+)".*?class="scoreline">(.*?)</p>', html):
        figures["match", int(match)] = sum(map(int, re.findall(r">(\d+)</b>", score)))
    return figures


def delays(phone: Phone, saved: Saved, shown: list[dict[tuple[str, int], int]]) -> list[float]:
    """From the sending of each hand that the page shows, to the first event that has it. Never is infinite."""
    events = [(when, shown[text]) for when, _size, text in phone.events]
    team = re.search(r"teams/(\d+)", phone.path)
    found = []
    for hand, sent, _answered in saved:
        if team and int(team[1]) not in hand.game.teams:
            continue
        on_a_card = kind_of(phone) != "standings"
        key, least = (
            (("match", hand.game.match), hand.match_total) if on_a_card else (("team", hand.team), hand.account)
        )
        found.append(next((when - sent for when, figures in events if figures.get(key, -1) >= least), float("inf")))
    return found


def kind_of(phone: Phone) -> str:
    return "team" if "/teams/" in phone.path else "round" if "/rounds/" in phone.path else "standings"


def process_figure(pid: int, name: str) -> int:
    return int(re.findall(rf"{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def high(values: list[float]) -> float:
    return sorted(values)[len(values) * 95 // 100]


def measure(options: argparse.Namespace, home: Path) -> None:
    from tests.installation import Installation

    hall = Hall(options.teams, options.rounds, Random(1))
    with Installation(home) as site, ThreadPoolExecutor(1) as background:
        site.serve()
        play(hall, site.address, options.rate, 1)
        used = [processor_seconds(site.server.pid)]
        alone = play(hall, site.address, options.rate, options.seconds)
        used.append(processor_seconds(site.server.pid))
        pipe, theirs = multiprocessing.Pipe()
        arguments = site.port, hall.phones(options.viewers), theirs
        multiprocessing.get_context("spawn").Process(target=watch, args=arguments, daemon=True).start()
        pipe.recv()
        time.sleep(SETTLING_SECONDS)
        used.append(processor_seconds(site.server.pid))
        playing, threads = background.submit(play, hall, site.address, options.rate, options.seconds), 0
        while not playing.done():
            threads = max(threads, process_figure(site.server.pid, "Threads"))
            time.sleep(0.05)
        time.sleep(SETTLING_SECONDS)
        used.append(processor_seconds(site.server.pid))
        megabytes = process_figure(site.server.pid, "VmHWM") / 1024
        pipe.send("stop")
        phones, texts = pipe.recv()
    report_viewers(phones, [figures_in(text) for text in texts], playing.result(), options.seconds)
    report_saves(alone, playing.result())
    idle, busy = ((end - start) * 1000 / len(alone) for start, end in (used[:2], used[2:]))
    print(f"| the server's processor time for each | {idle:.0f} ms | {busy:.0f} ms | {busy / idle:.1f} |")
    dropped = sum(phone.dropped for phone in phones)
    print(f"\nThe server at its peak: {megabytes:.0f} MB and {threads} threads. Streams dropped: {dropped}.")


def report_viewers(phones: list[Phone], shown: list[dict[tuple[str, int], int]], saved: Saved, seconds: int) -> None:
    print("| Page | Viewers | Median delay | 95% within | Most sent to one viewer |\n|---|--:|--:|--:|--:|")
    waited = {id(phone): delays(phone, saved, shown) for phone in phones}
    for kind in [*PAGES, "all"]:
        some = [phone for phone in phones if kind in (kind_of(phone), "all")]
        waits = [delay for phone in some for delay in waited[id(phone)]]
        sent = max(sum(size for when, size, _ in phone.events if when > saved[0][1]) for phone in some) / seconds
        print(f"| {kind} | {len(some)} | {median(waits):.2f} s | {high(waits):.2f} s | {sent / 1000:.1f} kB/s |")


def report_saves(alone: Saved, watched: Saved) -> None:
    print("\n| Saving a hand | No viewers | With viewers | Ratio |\n|---|--:|--:|--:|")
    for name, figure in ("median", median), ("95th percentile", high):
        before, after = (figure([(end - start) * 1000 for _, start, end in saves]) for saves in (alone, watched))
        print(f"| {name} | {before:.0f} ms | {after:.0f} ms | {after / before:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"viewers": 1000, "teams": 120, "rounds": 9, "rate": 20, "seconds": 30}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        for name in "DATABASE_URL", "REDIS_URL":
            os.environ.pop(name, None)
        os.environ.update(CAPICUA_HOME=str(home), DJANGO_SETTINGS_MODULE="capicua.settings")
        import django
        from django.core.management import call_command

        django.setup()
        call_command("migrate", verbosity=0)
        measure(options, home)


if __name__ == "__main__":
    main()
