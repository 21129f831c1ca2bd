"""A made-up tournament in its last round, and the hands that its tables will send."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

TARGET = 200
SIDES = ("home", "away")
# A director's script, which is answered with the game; or a table's pad, which is answered with all that it shows.
SENDERS = ("api", "pad")


@dataclass
class Game:
    id: int
    uuid: str
    match: int
    teams: tuple[int, int]
    hands: int
    score: list[int]


@dataclass(frozen=True)
class Hand:
    """`account` and `match_total` are what a page that shows this hand has at least."""

    slug: str
    game: Game
    path: str
    body: dict[str, object]
    team: int
    account: int
    match_total: int


class Hall:
    """Every earlier game was played hand by hand, and every table is somewhere in its first game. Needs Django."""

    def __init__(self, slug: str, teams: int, rounds: int) -> None:
        from scoring.standings import standings_as_data
        from tests import builders
        from tournaments.accounts.credentials import issue_token

        self.slug, self.rounds, self.chance, self.token = slug, rounds, Random(slug), issue_token(builders.DIRECTOR)
        system = "swiss" if teams > rounds else "double_round_robin"
        cup = builders.tournament(teams, slug=slug, system=system, rounds=rounds, seed=1)
        for number in range(1, rounds + 1):
            round = builders.next_round(cup)
            self.play(round, only_begun=number == rounds)
        self.codes = dict(cup.table_set.values_list("number", "code"))
        self.tables: dict[int, list[Game]] = defaultdict(list)
        self.match_totals: Counter[int] = Counter()
        for game in builders.games_of(round):
            sides = game.match.home_id, game.match.away_id
            hands = game.hands.count()
            self.tables[game.table].append(Game(game.pk, str(game.uuid), game.match_id, sides, hands, [*game.score]))
            self.match_totals[game.match_id] += sum(game.score)
        self.accounts = {row["team"]: row["points"] + row["live_points"] for row in standings_as_data(cup)}
        self.turns = self.chance.sample(list(self.tables), len(self.tables))

    def play(self, round: Any, only_begun: bool) -> None:
        from files.reading import HandRow, Sheets
        from files.sheets.importing import store_sheets
        from gameplay.models import Game as StoredGame
        from tournaments.actors import PROGRAM

        rows = []
        for game in StoredGame.objects.filter(match__round=round).select_related("match__home", "match__away"):
            seating = game.rotation, str(game.match.home), game.home_pair, str(game.match.away), game.away_pair
            hands = list(self._whole_game())
            if only_begun:
                hands = hands[: self.chance.randint(0, 3) if game.rotation == 1 else 0]
            for number, told in enumerate(hands, 1):
                rows.append(HandRow(number, round.number, *seating, game.table, json.dumps(told), number))
        store_sheets(round.tournament_id, Sheets(tuple(rows), (), ()), PROGRAM)

    def _whole_game(self) -> Iterator[dict[str, object]]:
        score = [0, 0]
        while max(score) < TARGET:
            yield self._won(score)[1]

    def _won(self, score: list[int]) -> tuple[int, dict[str, Any]]:
        side, points = self.chance.randrange(2), self.chance.randint(15, 60)
        score[side] += points
        return side, {"end": "domino", "winner": SIDES[side], "points": points}

    def next_hand(self, sender: str) -> Hand:
        """From the tables in turn."""
        game, table = self._next_game()
        side, told = self._won(game.score)
        game.hands += 1
        team = game.teams[side]
        self.accounts[team] += told["points"]
        self.match_totals[game.match] += told["points"]
        path, body = f"/api/v1/games/{game.id}/hands/", {"key": str(game.hands), "number": game.hands, **told}
        if sender == "pad":
            path, body = f"/api/v1/pads/{self.codes[table]}/entries/", body | {"kind": "hand", "game": game.uuid}
        return Hand(self.slug, game, path, body, team, self.accounts[team], self.match_totals[game.match])

    def _next_game(self) -> tuple[Game, int]:
        while self.turns:
            table = self.turns.pop(0)
            if games := [game for game in self.tables[table] if max(game.score) < TARGET]:
                self.turns.append(table)
                return games[0], table
        sys.exit("The round was played out before the end. Choose more teams, or fewer hands.")
