"""How many hands a second are stored from 50 clients at once, and whether a save slows down in a large event.

python -m benchmarks.saving rush|size [--set-up laptop|server]
"""

import argparse
import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmarks.hall import SENDERS
from benchmarks.senders import Post, Senders, Timed, high
from benchmarks.set_ups import SET_UPS, Running, running

CLIENTS = 50
LAPS = 3
POSTS_A_LAP = {"bare": 1000, "api": 600, "pad": 300}
SIZES = (10, 1000)
ROUNDS_PLAYED = 9
SAVES_OF_EACH_SIZE = 100
WARMING_UP = 20


def posts(site: Running, sender: str, count: int) -> Iterator[Post]:
    for number in range(count):
        if sender == "bare":
            yield Post("/bare/", {"key": "1"}, ("bare", number))
        else:
            hand = site.halls[0].next_hand(sender)
            yield Post(hand.path, hand.body, hand.game.id)


async def rush(site: Running) -> None:
    """In laps, so that a slow spell of the machine falls on all three alike."""
    senders = Senders(site.port, site.halls[0].token)
    saves: dict[str, list[Timed]] = defaultdict(list)
    seconds: dict[str, float] = defaultdict(float)
    for sender in POSTS_A_LAP:
        await senders.at_once(CLIENTS, posts(site, sender, 2 * CLIENTS))
    for _lap in range(LAPS):
        for sender, count in POSTS_A_LAP.items():
            start = time.monotonic()
            saves[sender] += await senders.at_once(CLIENTS, posts(site, sender, count))
            seconds[sender] += time.monotonic() - start
    rates = {sender: len(saves[sender]) / seconds[sender] for sender in saves}
    print("| Sent to | Stored a second | Of the bare view | 95% answered within |\n|---|--:|--:|--:|")
    for sender, rate in rates.items():
        slow = high(each.milliseconds for each in saves[sender])
        print(f"| {sender} | {rate:.0f} | {rate / rates['bare']:.2f} | {slow:.0f} ms |")


async def size(small: Running, large: Running) -> None:
    """One save at a time, to the two installations in turn."""
    print(f"| Sent to | {SIZES[0]} teams | {SIZES[1]:,} teams | Ratio |\n|---|--:|--:|--:|")
    senders = {site.port: Senders(site.port, site.halls[0].token) for site in (small, large)}
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for _save in range(WARMING_UP + SAVES_OF_EACH_SIZE):
        for sender in SENDERS:
            for site in small, large:
                saved = await senders[site.port].send(next(posts(site, sender, 1)))
                times[sender, site.port].append(saved.milliseconds)
    for sender in SENDERS:
        few, many = (median(times[sender, site.port][WARMING_UP:]) for site in (small, large))
        print(f"| {sender} | {few:.1f} ms | {many:.1f} ms | {many / few:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=["rush", "size"])
    parser.add_argument("--set-up", choices=SET_UPS, default="laptop")
    options = parser.parse_args()
    if options.figure == "rush":
        with running(options.set_up, teams=120, rounds=9) as site:
            asyncio.run(rush(site))
    else:
        small, large = (running(options.set_up, teams, ROUNDS_PLAYED + 1) for teams in SIZES)
        with large as large_site, small as small_site:
            asyncio.run(size(small_site, large_site))


if __name__ == "__main__":
    main()
