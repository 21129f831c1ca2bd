"""A tournament in full swing on a real server: pads that send hands, and a director who publishes rounds.

The pads keep their own sheets, so what must be stored is known without asking the server.
"""

import itertools
import math
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from uuid import UUID

from tests.faults.calls import Caller
from tests.server.services import wait_for

PADS = 4
TARGET = 200
GAMES_IN_A_MATCH = 9

OF_TOURNAMENT = """
    JOIN tournaments_round AS r ON r.id = m.round_id JOIN tournaments_tournament AS t ON t.id = r.tournament_id
    WHERE t.slug = '{slug}'"""
HANDS = f"""
    SELECT g.uuid, h.key, h.number, h.home_points, h.away_points FROM gameplay_hand AS h
    JOIN gameplay_game AS g ON g.id = h.game_id JOIN tournaments_match AS m ON m.id = g.match_id {OF_TOURNAMENT}"""
ROUNDS = """
    SELECT r.number, r.published_at IS NOT NULL, count(DISTINCT m.id), count(g.id) FROM tournaments_round AS r
    JOIN tournaments_tournament AS t ON t.id = r.tournament_id LEFT JOIN tournaments_match AS m ON m.round_id = r.id
    LEFT JOIN gameplay_game AS g ON g.match_id = m.id WHERE t.slug = '{slug}' GROUP BY r.id ORDER BY r.number"""

_numbers = itertools.count(1)


@dataclass
class Sheet:
    """A game as its pad knows it: only the hands that were acknowledged."""

    game: UUID
    teams: list
    hands: list = field(default_factory=list)

    @property
    def score(self):
        return [sum(hand[side] for hand in self.hands) for side in (-2, -1)]


class Hall:
    """`site` is running, and has `port`, `token`, `run` and `query`. A pad rests `pause` seconds after each hand."""

    def __init__(self, site, rounds=14, pause=0.05):
        self.pause = pause
        self.site, self.slug = site, f"cup-{next(_numbers)}"
        # An even number, whose double round robin has that many rounds.
        self.teams = 2 * math.ceil((rounds + 2) / 4)
        self.director = Caller(site.port, site.token)
        self.pads = [Caller(site.port) for _pad in range(PADS)]
        self.sheets, self.rounds = [], 0
        # Hands that were stored though their first answer never came.
        self.repeated = []
        self.threads, self.playing, self.publishing = ThreadPoolExecutor(PADS + 1), [], None
        self.stopping = threading.Event()

    def __enter__(self):
        self.director("POST", "tournaments/", {"slug": self.slug, "name": "Cup", "system": "double_round_robin"})
        for number in range(1, self.teams + 1):
            self.call("POST", "teams/", {"name": f"T{number}"})
        self.publish().result()
        codes = [table["code"] for table in self.call("GET", "tables/")]
        self.playing = [self.threads.submit(self._play, pad, codes[n::PADS]) for n, pad in enumerate(self.pads)]
        self.goes_on()
        return self

    def __exit__(self, *error):
        self.stopping.set()
        for caller in (self.director, *self.pads):
            caller.giving_up.set()
        self.threads.shutdown()

    def call(self, method, path, body=None):
        return self.director(method, f"tournaments/{self.slug}/{path}", body)[1]

    def publish(self):
        """Begins to publish the next round, and keeps at it until that is acknowledged."""

        def send(number):
            self.call("POST", "rounds/", {"number": number})
            self.rounds = number

        if self.publishing:
            self.publishing.result()
        self.publishing = self.threads.submit(send, self.rounds + 1)
        return self.publishing

    def _play(self, pad, codes):
        chance = Random(codes[0])
        for code in itertools.cycle(codes):
            games = pad("GET", f"pads/{code}/")[1]["games"]
            if game := next((game for game in games if game["state"] == "waiting"), None):
                self.sheets.append(sheet := Sheet(UUID(game["uuid"]), game["teams"]))
                while max(sheet.score) < TARGET and not self.stopping.wait(self.pause):
                    self._send_hand(pad, code, sheet, chance.choice(["home", "away"]), chance.randint(5, 45))
            if self.stopping.wait(0 if game else 0.05):
                return

    def _send_hand(self, pad, code, sheet, winner, points):
        number = len(sheet.hands) + 1
        key = f"{sheet.game.hex[:8]}-{number}"
        hand = {"key": key, "game": str(sheet.game), "number": number, "winner": winner, "points": points}
        outcome = pad("POST", f"pads/{code}/entries/", hand | {"kind": "hand", "end": "domino"})[1]["outcome"]
        assert outcome in ("stored", "repeated"), f"{hand} was {outcome}"
        if outcome == "repeated":
            self.repeated.append(key)
        sheet.hands.append((sheet.game, key, number, *((points, 0) if winner == "home" else (0, points))))

    @property
    def acknowledged(self):
        return [hand for sheet in list(self.sheets) for hand in list(sheet.hands)]

    @property
    def troubles(self):
        return sum((Counter(dict(pad.troubles)) for pad in self.pads), Counter())

    def wait_for(self, condition, what):
        """Keeps the pads supplied with games meanwhile, and fails at once if one of them has failed."""

        def is_so():
            for pad in self.playing:
                with suppress(TimeoutError):
                    pad.result(timeout=0)
            unplayed = self.rounds * self.teams // 2 * GAMES_IN_A_MATCH - len(self.sheets)
            if unplayed < 2 * PADS and self.publishing.done():
                self.publish()
            return condition()

        return wait_for(is_so, what)

    def goes_on(self, hands=3 * PADS):
        """Waits until the round that was begun, and that many more hands, have been acknowledged."""
        self.publishing.result()
        wanted = len(self.acknowledged) + hands
        self.wait_for(lambda: len(self.acknowledged) >= wanted, "entry to go on")

    def check_stored(self):
        """Holds at any moment, also while the server is dead. Returns the hands and the number of rounds stored."""
        acknowledged, published = self.acknowledged, self.rounds
        hands = [(UUID(str(game)), *rest) for game, *rest in self.site.query(HANDS.format(slug=self.slug))]
        assert set(acknowledged) - set(hands) == set(), "an acknowledged hand is lost"
        assert len({hand[:2] for hand in hands}) == len(hands), "a hand is stored twice"
        rounds, matches = self.site.query(ROUNDS.format(slug=self.slug)), self.teams // 2
        whole = [(number, True, matches, matches * GAMES_IN_A_MATCH) for number in range(1, len(rounds) + 1)]
        assert rounds == whole, "a round is half paired"
        assert len(rounds) >= published, "an acknowledged round is lost"
        return hands, len(rounds)

    def check(self, *expected_troubles):
        """Lets play go on, stops it, and compares everything with the pads' own sheets."""
        self.pause = 0
        self.goes_on()
        # Standings that are all noughts would prove little.
        self.wait_for(lambda: any(max(sheet.score) >= TARGET for sheet in list(self.sheets)), "a game to end")
        self.stopping.set()
        for writer in *self.playing, self.publishing:
            writer.result()
        hands, rounds = self.check_stored()
        assert (sorted(hands), rounds) == (sorted(self.acknowledged), self.rounds)

        points = Counter()
        for sheet in self.sheets:
            if max(sheet.score) >= TARGET:
                points.update(dict(zip(sheet.teams, sheet.score, strict=True)))
        assert Counter({row["name"]: row["points"] for row in self.call("GET", "standings/")}) == points

        recount = self.site.run("recount", self.slug)
        games = rounds * self.teams // 2 * GAMES_IN_A_MATCH
        agreed = f"All agrees. Rounds: {rounds}; games: {games}; hands: {len(hands)}.\n"
        assert (recount.returncode, recount.stdout) == (0, agreed), recount.stderr
        assert set(self.troubles + self.director.troubles) <= set(expected_troubles)


def as_soon_as(condition):
    """For a moment that lasts only milliseconds."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.0005)
