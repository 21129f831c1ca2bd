"""A full hall watches while hands come in.

python -m benchmarks.viewers [--set-up laptop|server] [--viewers 1000] [--events 1] [--teams 120] [--rounds 9]
                             [--rate 20] [--seconds 30] [--sender api|pad]
"""

import argparse
import asyncio
import multiprocessing
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks.audience import Phone, watch
from benchmarks.hall import SENDERS, Hall, Hand
from benchmarks.senders import Post, Senders, Timed, high
from benchmarks.set_ups import SET_UPS, Running, running

PAGES = {"standings": 35, "round": 15, "team": 50}
LANGUAGES = {"es": 70, "en": 20, "pl": 10}
SETTLING_SECONDS = 8

Saved = list[tuple[Hand, Timed]]
Shown = list[dict[tuple[str, int], int]]


def phones_in(hall: Hall, count: int) -> list[Phone]:
    chance, teams = Random(hall.slug), cycle(hall.accounts)
    paths = {"standings": "", "round": f"rounds/{hall.rounds}/"}
    kinds = chance.choices(list(PAGES), list(PAGES.values()), k=count)
    languages = chance.choices(list(LANGUAGES), list(LANGUAGES.values()), k=count)
    return [
        Phone(f"/t/{hall.slug}/" + (paths[kind] if kind in paths else f"teams/{next(teams)}/"), language)
        for kind, language in zip(kinds, languages, strict=True)
    ]


def play(site: Running, sender: str, rate: int, seconds: int) -> Saved:
    hands = [hall.next_hand(sender) for hall in islice(cycle(site.halls), rate * seconds)]
    posts = [Post(hand.path, hand.body, hand.game.id) for hand in hands]
    times = asyncio.run(Senders(site.port, site.halls[0].token).on_time(rate, posts))
    return list(zip(hands, times, strict=True))


def figures_in(event: str) -> dict[tuple[str, int], int]:
    """What an event shows: each team's points with those still live, and the sum of each match's score."""
    html = event.replace('\\"', '"')
    figures = {}
    for team, row in re.findall(r'<tr id="team-(\d+)"(.*?)</tr>', html):
        figures["team", int(team)] = sum(map(int, re.findall(r'(?:live-points">\D*|totals/">)(\d+)', row)))
    for match, score in re.findall(r'id="match-(\d+)".*?class="scoreline">(.*?)</p>', html):
        figures["match", int(match)] = sum(map(int, re.findall(r">(\d+)</b>", score)))
    return figures


def delays(phone: Phone, saved: Saved, shown: Shown) -> list[float]:
    """From the sending of each hand that the page shows, to the first event that has it. Never is infinite."""
    events = [(when, shown[text]) for when, _size, text in phone.events]
    team, slug = re.search(r"teams/(\d+)", phone.path), phone.path.split("/")[2]
    on_a_card = kind_of(phone) != "standings"
    found = []
    for hand, (sent, _answered) in saved:
        if hand.slug != slug or (team and int(team[1]) not in hand.game.teams):
            continue
        key, least = (
            (("match", hand.game.match), hand.match_total) if on_a_card else (("team", hand.team), hand.account)
        )
        found.append(next((when - sent for when, figures in events if figures.get(key, -1) >= least), float("inf")))
    return found


def kind_of(phone: Phone) -> str:
    return "team" if "/teams/" in phone.path else "round" if "/rounds/" in phone.path else "standings"


def measure(site: Running, options: argparse.Namespace) -> None:
    hands = site, options.sender, options.rate, options.seconds
    play(site, options.sender, options.rate, 1)
    used = [site.processor_seconds()]
    alone = play(*hands)
    used.append(site.processor_seconds())
    phones = [phone for hall in site.halls for phone in phones_in(hall, options.viewers // options.events)]
    pipe, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(target=watch, args=[site.port, phones, theirs], daemon=True).start()
    pipe.recv()
    time.sleep(SETTLING_SECONDS)
    used.append(site.processor_seconds())
    with ThreadPoolExecutor(1) as background:
        playing, threads = background.submit(play, *hands), 0
        while not playing.done():
            threads = max(threads, site.threads())
            time.sleep(1)
    time.sleep(SETTLING_SECONDS)
    used.append(site.processor_seconds())
    megabytes = site.peak_megabytes()
    pipe.send("stop")
    phones, texts = pipe.recv()
    report_viewers(phones, [figures_in(text) for text in texts], playing.result(), options.seconds)
    report_saves(alone, playing.result())
    idle, busy = ((end - start) * 1000 / len(alone) for start, end in (used[:2], used[2:]))
    print(f"| the server's processor time for each | {idle:.0f} ms | {busy:.0f} ms | {busy / idle:.1f} |")
    dropped = sum(phone.dropped for phone in phones)
    print(f"\nThe server at its peak: {megabytes:.0f} MB and {threads} threads. Streams dropped: {dropped}.")


def report_viewers(phones: list[Phone], shown: Shown, saved: Saved, seconds: int) -> None:
    print("| Page | Viewers | Median delay | 95% within | Most sent to one viewer |\n|---|--:|--:|--:|--:|")
    waited, start = {id(phone): delays(phone, saved, shown) for phone in phones}, saved[0][1].sent
    for kind in [*PAGES, "all"]:
        some = [phone for phone in phones if kind in (kind_of(phone), "all")]
        waits = [delay for phone in some for delay in waited[id(phone)]]
        sent = max(sum(size for when, size, _ in phone.events if when > start) for phone in some) / seconds
        print(f"| {kind} | {len(some)} | {median(waits):.2f} s | {high(waits):.2f} s | {sent / 1000:.1f} kB/s |")


def report_saves(alone: Saved, watched: Saved) -> None:
    print("\n| Saving a hand | No viewers | With viewers | Ratio |\n|---|--:|--:|--:|")
    for name, figure in ("median", median), ("95th percentile", high):
        before, after = (figure([timed.milliseconds for _hand, timed in saves]) for saves in (alone, watched))
        print(f"| {name} | {before:.0f} ms | {after:.0f} ms | {after / before:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set-up", choices=SET_UPS, default="laptop")
    parser.add_argument("--sender", choices=SENDERS, default="api")
    for name, default in {"viewers": 1000, "events": 1, "teams": 120, "rounds": 9, "rate": 20, "seconds": 30}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with running(options.set_up, options.teams, options.rounds, options.events) as site:
        measure(site, options)


if __name__ == "__main__":
    main()
