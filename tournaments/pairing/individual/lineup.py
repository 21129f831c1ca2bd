"""The players of one round, by their place in its order from 0, and what the earlier rounds say about them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from django.utils.translation import gettext as _

from common.refusals import Conflict
from tournaments.pairing.history import Meeting, Pairing, PastTables, check_field, meeting
from tournaments.pairing.reasons import Why

SEATS = 4

# The home pair and the away pair.
Table = tuple[Meeting, Meeting]


def check_players(players: Sequence[int]) -> None:
    if len(players) < SEATS:
        raise Conflict(_("A round needs at least four players."), code="too_few_teams")
    check_field(players)


def pairs_of(tables: Sequence[Table]) -> list[Meeting]:
    return [pair for table in tables for pair in table]


def opponents_at(table: Table) -> list[Meeting]:
    home, away = table
    return [meeting(one, other) for one in home for other in away]


class Lineup:
    def __init__(self, players: Sequence[int], past: PastTables) -> None:
        self.players = players
        self.places = range(len(players))
        self.partnered = self._by_place(past.partnered)
        self.opposed = self._by_place(past.opposed)
        self.rests = [past.rests[player] for player in players]

    def _by_place(self, times: Mapping[Meeting, int]) -> Counter[Meeting]:
        place_of = {player: place for place, player in enumerate(self.players)}
        here = ((one, other) for one, other in times if one in place_of and other in place_of)
        return Counter({meeting(place_of[one], place_of[other]): times[one, other] for one, other in here})

    def due_to_rest(self, rests: Sequence[int]) -> list[int]:
        """Picks the lowest of those who have the fewest `rests`."""
        return self._queue(rests)[: len(self.places) % SEATS]

    def ways_to_rest(self) -> Iterator[list[int]]:
        """Yields every choice of resting players that keeps the rests even, the lowest players first."""
        due = self.due_to_rest(self.rests)
        most = max((self.rests[place] for place in due), default=-1)
        behind = [place for place in due if self.rests[place] < most]
        level = [place for place in self._queue(self.rests) if self.rests[place] == most]
        for chosen in combinations(level, len(due) - len(behind)):
            yield [*behind, *chosen]

    def _queue(self, rests: Sequence[int]) -> list[int]:
        return sorted(self.places, key=lambda place: (rests[place], -place))

    def without(self, resting: Sequence[int]) -> list[int]:
        return [place for place in self.places if place not in resting]

    def repeats(self, pairs: Sequence[Meeting]) -> int:
        return sum(self.partnered[pair] for pair in pairs)

    def table(self, table: Table, why: Why) -> Pairing:
        home, home_partner, away, away_partner = (self.players[place] for pair in table for place in pair)
        return Pairing(home, away, why, home_partner, away_partner)

    def rest(self, place: int, why: Why) -> Pairing:
        return Pairing(self.players[place], None, why)
