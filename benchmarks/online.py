"""How soon a play reaches the other seats, with 50 tables playing at once: `python -m benchmarks.online`."""

import asyncio
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

TABLES, WITH_MASTER = 50, 5
SECONDS, SECONDS_BETWEEN_PLAYS = 120, 3.0
SECONDS_ALONE, SECONDS_BETWEEN_PLAYS_ALONE = 15, 0.25
TARGET_MS = 300
MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]


@dataclass(frozen=True)
class Server:
    port: int
    token: str

    async def ask(self, method: str, path: str, body: Any = None, headers: str = "") -> Any:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        sent = b"" if body is None else json.dumps(body).encode()
        head = f"{method} /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n{headers}"
        writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(sent)}\r\n\r\n".encode() + sent)
        return reader, writer

    async def post(self, path: str, body: Any, *, as_director: bool = True) -> Any:
        reader, writer = await self.ask("POST", path, body, f"Authorization: Token {self.token}\r\n" * as_director)
        head, _blank, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path}: {answer.decode()}")
        return json.loads(answer)


@dataclass
class Table:
    server: Server
    keys: dict[int, str]
    views: dict[int, dict[str, Any]] = field(default_factory=dict)
    arrivals: dict[int, list[tuple[int, float]]] = field(default_factory=dict)
    plays: list[tuple[int, int, float]] = field(default_factory=list)

    async def listen(self, seat: int) -> None:
        path = f"seats/{self.keys[seat]}/events/"
        reader, writer = await self.server.ask("GET", path, headers="Accept: text/event-stream\r\n")
        try:
            async for line in reader:
                if line.startswith(b"data: "):
                    self.views[seat] = view = json.loads(line[6:])
                    self.arrivals.setdefault(seat, []).append((view["step"], perf_counter()))
        finally:
            writer.close()

    async def play(self, seconds: float, between: float, first_in: float) -> None:
        start = perf_counter() + first_in
        for number in range(int(seconds / between)):
            await asyncio.sleep(start + number * between - perf_counter())
            while (turn := self._turn()) is None:
                await asyncio.sleep(0.02)
            view = self.views[turn]
            self.plays.append((turn, view["step"], perf_counter()))
            body = {"play": view["legal"][0], "step": view["step"]}
            await self.server.post(f"seats/{self.keys[turn]}/plays/", body, as_director=False)

    def _turn(self) -> int | None:
        last = self.plays[-1][1] if self.plays else -1
        return next((seat for seat, view in self.views.items() if view["legal"] and view["step"] > last), None)

    def delays(self) -> Iterator[float]:
        """In milliseconds, from sending each play until the last of the other seats has it."""
        for player, step, sent in self.plays:
            others = (arrivals for seat, arrivals in self.arrivals.items() if seat != player)
            reached = (next((at for seen, at in arrivals if seen > step), float("inf")) for arrivals in others)
            yield 1000 * (max(reached) - sent)


async def seat_tables(server: Server, slug: str, tables: int, with_master: int) -> list[Table]:
    settings = {"system": "swiss", "rounds": 1, "pairs_per_team": 1, "options": {"target": 5000}}
    await server.post("tournaments/", {"slug": slug, "name": slug, **settings})
    for number in range(2 * tables):
        await server.post(f"tournaments/{slug}/teams/", {"name": f"Team {number}", "players": ["A", "B"]})
    round = await server.post(f"tournaments/{slug}/rounds/", {"number": 1})
    seated = []
    for number, match in enumerate(round["matches"]):
        arrangement = {"bots": [1, 3] if number < with_master else [], "bot": "master", "turn_seconds": 60}
        answer = await server.post(f"games/{match['games'][0]['id']}/online/", arrangement)
        seated.append(Table(server, {link["seat"]: link["key"] for link in answer["seats"]}))
    return seated


async def measure(tables: list[Table], seconds: float, between: float) -> list[float]:
    listeners = [asyncio.create_task(table.listen(seat)) for table in tables for seat in table.keys]
    async with asyncio.timeout(seconds + 120):
        while any(len(table.views) < len(table.keys) for table in tables):
            await asyncio.sleep(0.1)
        chance = Random(1)
        await asyncio.gather(*(table.play(seconds, between, chance.random() * between) for table in tables))
    await asyncio.sleep(3)
    for listener in listeners:
        listener.cancel()
    return [delay for table in tables for delay in table.delays()]


async def compare(server: Server) -> bool:
    alone = await measure(await seat_tables(server, "alone", 1, 0), SECONDS_ALONE, SECONDS_BETWEEN_PLAYS_ALONE)
    hall = await seat_tables(server, "hall", TABLES, WITH_MASTER)
    busy = await measure(hall, SECONDS, SECONDS_BETWEEN_PLAYS)
    print(f"| Tables | Plays | Median | 95th percentile | Times that of one table | Slowest | Within {TARGET_MS} ms |")
    print("|---|---|---|---|---|---|---|")
    for tables, delays in (1, alone), (TABLES, busy):
        cuts, base = quantiles(delays, n=20, method="inclusive"), quantiles(alone, n=20, method="inclusive")[18]
        times = f"{cuts[9]:.0f} ms | {cuts[18]:.0f} ms | {cuts[18] / base:.1f} | {max(delays):.0f} ms"
        print(f"| {tables} | {len(delays):,} | {times} | {share_in_time(delays):.1%} |")
    hands = sum(len(next(iter(table.views.values()))["hands"]) for table in hall)
    print(f"\nHands that ended at the {TABLES} tables: {hands}.")
    return share_in_time(busy) >= 0.95


def share_in_time(delays: list[float]) -> float:
    return sum(delay <= TARGET_MS for delay in delays) / len(delays)


@contextmanager
def serving(home: str) -> Iterator[Server]:
    # It must never write into a real server's database, nor open a browser.
    unset = ("DATABASE_URL", "REDIS_URL", "DISPLAY", "WAYLAND_DISPLAY")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment |= {"CAPICUA_HOME": home, "BROWSER": "true", "PYTHONUNBUFFERED": "1"}
    token = subprocess.check_output([*MANAGE, "token", "director"], env=environment, text=True).strip()
    with subprocess.Popen([*MANAGE, "serve", "--port", "0"], env=environment, stdout=subprocess.PIPE, text=True) as run:
        try:
            found = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in run.stdout or ())
            yield Server(int(next(filter(None, found))[1]), token)
        finally:
            run.terminate()


def main() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, serving(home) as server:
        met = asyncio.run(compare(server))
    if not met:
        sys.exit("A figure was missed.")


if __name__ == "__main__":
    main()
