"""How soon a hand shows on a mirror, what it costs on the wire, and whether a pad feels the mirror's troubles.

python -m benchmarks.mirror [--teams 120] [--rounds 9] [--hands 100] [--saves 100]
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import Request, urlopen

from benchmarks.senders import Post, Senders, high
from benchmarks.set_ups import Running, running
from tests.installation import Installation

SLOW_SECONDS = 3
LAPS = 2
# A hall of 120 teams sends about one hand a second.
HANDS_A_SECOND = 2
SAVES_A_SECOND = 5


class Relay:
    """Stands between the two installations. It counts the bytes both ways, and can be "up", "slow" or "gone"."""

    def __init__(self, far_port: int) -> None:
        self.far_port, self.state, self.bytes = far_port, "up", 0

    async def start(self) -> str:
        self.server = await asyncio.start_server(self.join, "127.0.0.1", 0)
        return f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    async def join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.far_port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self.pass_on(reader, far_writer), self.pass_on(far_reader, writer))

    async def pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                await asyncio.sleep(SLOW_SECONDS * (self.state == "slow"))
                # As when a hotspot drops out: nothing arrives, and nobody is told.
                if self.state != "gone":
                    self.bytes += len(data)
                    writer.write(data)
        writer.close()


class Trial:
    def __init__(self, laptop: Running, far: Installation) -> None:
        self.laptop, self.far, self.hall = laptop, far, laptop.halls[0]
        self.relay, self.senders = Relay(far.port), Senders(laptop.port, "")

    async def call(self, port: int, path: str, method: str = "GET", body: object = None) -> Any:
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Token {self.hall.token}"} if port == self.laptop.port else {}
        url = f"http://127.0.0.1:{port}/api/v1/tournaments/{self.hall.slug}/{path}"
        request = Request(url, json.dumps(body).encode() if body else None, headers, method=method)
        return await asyncio.to_thread(lambda: json.load(urlopen(request, timeout=60)))

    async def mirror(self, method: str = "GET", **body: object) -> Any:
        return await self.call(self.laptop.port, "mirror/", method, body)

    async def shown(self) -> dict[str, int]:
        """Each team's points as the mirror's public standings have them, by the team's name."""
        rows = await self.call(self.far.port, "standings/")
        return {row["name"]: row["points"] + row["live_points"] for row in rows}

    async def seconds_to_catch_up(self) -> float:
        start = time.monotonic()
        while not (await self.mirror())["up_to_date"]:
            await asyncio.sleep(0.2)
        took = time.monotonic() - start
        assert await self.shown() == {self.names[team]: points for team, points in self.hall.accounts.items()}
        return took

    async def save(self) -> tuple[Any, float, float]:
        hand = self.hall.next_hand("pad")
        timed = await self.senders.send(Post(hand.path, hand.body, hand.game.id))
        return hand, timed.sent, timed.milliseconds

    async def delays(self, hands: int) -> list[float]:
        """From a pad's sending to the first answer of the mirror that counts the hand."""
        waiting, delays = [], []

        async def send() -> None:
            for _hand in range(hands):
                waiting.append((await self.save())[:2])
                await asyncio.sleep(1 / HANDS_A_SECOND)

        sending = asyncio.create_task(send())
        while waiting or not sending.done():
            shown = await self.shown()
            for hand, sent in [each for each in waiting if shown[self.names[each[0].team]] >= each[0].account]:
                waiting.remove((hand, sent))
                delays.append(time.monotonic() - sent)
            await asyncio.sleep(0.2)
        await sending
        return delays

    async def bytes_of_one_hand(self) -> int:
        before = self.relay.bytes
        await self.save()
        await self.seconds_to_catch_up()
        return self.relay.bytes - before

    async def saves(self, count: int) -> tuple[dict[str, list[float]], list[float]]:
        """In laps, so that a slow spell of the machine falls on all states alike. Also gives each time to come back."""
        times, returns = defaultdict(list), []
        for _lap in range(LAPS):
            for state in "stopped", "up", "slow", "gone":
                await self.mirror("PATCH", stopped=state == "stopped")
                self.relay.state = state
                for _save in range(count // LAPS):
                    times[state].append((await self.save())[2])
                    await asyncio.sleep(1 / SAVES_A_SECOND)
            self.relay.state = "up"
            returns.append(await self.seconds_to_catch_up())
        return times, returns

    async def run(self, token: str, hands: int, saves: int) -> None:
        self.names = {row["team"]: row["name"] for row in await self.call(self.laptop.port, "standings/")}
        await self.mirror("PUT", url=await self.relay.start(), token=token)
        first = await self.seconds_to_catch_up()
        print(f"| Figure | Measured |\n|---|--:|\n| The first sending | {first:.0f} s, {self.relay.bytes // 1000} kB |")
        before, delays = self.relay.bytes, await self.delays(hands)
        print(f"| 95% of hands show within | {high(delays):.1f} s |")
        print(f"| A hand among others | {(self.relay.bytes - before) / hands / 1000:.1f} kB |")
        print(f"| A hand alone | {median([await self.bytes_of_one_hand() for _hand in range(5)]) / 1000:.1f} kB |")
        times, returns = await self.saves(saves)
        stopped = times.pop("stopped")
        print(f"| A save with the mirror stopped: median, 95% | {median(stopped):.1f} ms, {high(stopped):.1f} ms |")
        for state, each in times.items():
            ratios = f"{median(each) / median(stopped):.2f}, {high(each) / high(stopped):.2f}"
            print(f"| The same with the mirror {state}, as ratios | {ratios} |")
        print(f"| Caught up after coming back, at worst | {max(returns):.0f} s |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in ("teams", 120), ("rounds", 9), ("hands", 100), ("saves", 100):
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder) / "home") as far:
        token = far.run("token", "Federation").stdout.split()[-1]
        far.serve()
        with running("laptop", options.teams, options.rounds) as laptop:
            asyncio.run(Trial(laptop, far).run(token, options.hands, options.saves))


if __name__ == "__main__":
    main()
