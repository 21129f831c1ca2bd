"""A pad saves hands while another, large event on the same server is visited, exported and paired.

python -m benchmarks.crowd [--teams 600] [--visitors 12] [--rate 10] [--seconds 15] [--keep FOLDER]
"""

import argparse
import asyncio
import json
import shutil
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path
from statistics import median
from typing import Any, TypeVar
from urllib.request import Request, urlopen

from benchmarks.hall import Hall
from benchmarks.large_event import LARGE, ROUNDS_PLAYED, built_in
from benchmarks.senders import Post, Senders, high
from benchmarks.visitors import API, PAGES, Visitor, crowd
from tests.installation import Installation

T = TypeVar("T")

LARGE_EVENT_HANDS_A_SECOND = 5
REPEATS = 200
REPEATED = [f"{API}/rounds/{ROUNDS_PLAYED}/", f"{API}/standings/players/", f"{PAGES}/", f"{PAGES}/crosstable/"]


class Trial:
    def __init__(self, port: int, small: Hall, options: argparse.Namespace) -> None:
        self.port, self.small, self.options = port, small, options
        # A pad has its table's code and no token.
        self.pads = Senders(port, token="")
        self.idle = 0.0

    async def run(self) -> None:
        seconds, size = self.options.seconds, self.options.visitors
        await self.saves_during(asyncio.sleep(2))
        print("| A pad's save | Saves | Median | 95th percentile | To an idle server's |\n|---|--:|--:|--:|--:|")
        await self.report("Idle", asyncio.sleep(seconds))
        with crowd(self.port, size) as quiet:
            await self.report(f"{size} visitors", asyncio.sleep(seconds))
        await self.report("The workbook is made", asyncio.to_thread(self.call, "files/tournament.xlsx"))
        publishing = asyncio.to_thread(self.call, "rounds/", {"number": ROUNDS_PLAYED + 1})
        round = json.loads(await self.report("A round is published", publishing))
        with crowd(self.port, size) as playing:
            await self.report(f"{size} visitors, while that round is played", self.play(round, seconds))
        print(f"\nThe visitors' answers by status: {dict(quiet)}, and during play {dict(playing)}.")
        await self.report_repeats()

    async def saves_during(self, work: Awaitable[T]) -> tuple[list[float], T]:
        """Each hand is sent when it is due, whether or not the last was answered."""
        working, start = asyncio.ensure_future(work), time.monotonic()
        sending: list[asyncio.Task[Any]] = []
        while not working.done():
            hand = self.small.next_hand("pad")
            sending.append(asyncio.create_task(self.pads.send(Post(hand.path, hand.body, hand.game.id))))
            await asyncio.sleep(start + len(sending) / self.options.rate - time.monotonic())
        return [timed.milliseconds for timed in await asyncio.gather(*sending)], working.result()

    async def report(self, name: str, work: Awaitable[T]) -> T:
        times, result = await self.saves_during(work)
        self.idle = self.idle or high(times)
        figures = f"{median(times):.0f} ms | {high(times):.0f} ms | {high(times) / self.idle:.1f}"
        print(f"| {name} | {len(times)} | {figures} |", flush=True)
        return result

    def call(self, path: str, body: object = None) -> bytes:
        headers = {"Authorization": f"Token {self.small.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(f"http://127.0.0.1:{self.port}{API}/{path}", data, headers)) as answer:
            return bytes(answer.read())

    async def play(self, round: dict[str, Any], seconds: int) -> None:
        """Each hand makes every answer about the large event out of date."""
        games = [game["id"] for match in round["matches"] for game in match["games"] if game["rotation"] == 1]
        hand: dict[str, object] = {"key": "1", "number": 1, "end": "domino", "winner": "home", "points": 30}
        posts = [Post(f"/api/v1/games/{game}/hands/", hand, game) for game in games]
        rate = LARGE_EVENT_HANDS_A_SECOND
        await Senders(self.port, self.small.token).on_time(rate, posts[: rate * seconds])

    async def report_repeats(self) -> None:
        print("\n| Asked again | Median | `/healthz` | Ratio |\n|---|--:|--:|--:|")
        visitor = Visitor(self.port)
        for path in REPEATED:
            await visitor.milliseconds(path)
            pairs = [(await visitor.milliseconds(path), await visitor.milliseconds("/healthz")) for _ in range(REPEATS)]
            answer, health = map(median, zip(*pairs, strict=True))
            print(f"| `{path.replace(LARGE, 'SLUG')}` | {answer:.1f} ms | {health:.1f} ms | {answer / health:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"teams": 600, "visitors": 12, "rate": 10, "seconds": 15}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--keep", type=Path, help="a folder in which the events are kept for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        built, small = built_in(options.keep or Path(scratch), options.teams)
        with Installation(shutil.copytree(built, Path(scratch) / "home")) as site:
            site.serve()
            asyncio.run(Trial(site.port, small, options).run())


if __name__ == "__main__":
    main()
