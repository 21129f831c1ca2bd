"""The players of one round, by their place in its order from 0, and what the earlier rounds say about them."""

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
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


def splits(four: Sequence[int]) -> tuple[Table, Table, Table]:
    """Makes two pairs of four players, with the first as partner of the third, of the fourth and of the second."""
    a, b, c, d = four
    return ((a, c), (b, d)), ((a, d), (b, c)), ((a, b), (c, d))


def ways_to_rest(rests: Sequence[int]) -> Iterator[list[int]]:
    """Yields every choice of resting places among those with the fewest `rests`, the lowest places first."""
    count = len(rests) % SEATS
    queue = sorted(range(len(rests)), key=lambda place: (rests[place], -place))
    most = rests[queue[max(count - 1, 0)]]
    behind = [place for place in queue if rests[place] < most]
    for chosen in combinations([place for place in queue if rests[place] == most], count - len(behind)):
        yield [*behind, *chosen]


def due_to_rest(rests: Sequence[int]) -> list[int]:
    return next(ways_to_rest(rests))


class Lineup:
    def __init__(self, players: Sequence[int], past: PastTables, clubs: Mapping[int, Hashable] | None = None) -> None:
        self.players = players
        self.places = range(len(players))
        self.clubs = [(clubs or {}).get(player) for player in players]
        self.partnered = self._by_place(past.partnered)
        self.opposed = self._by_place(past.opposed)
        self.rests = [past.rests[player] for player in players]

    def _by_place(self, times: Mapping[Meeting, int]) -> Counter[Meeting]:
        place_of = {player: place for place, player in enumerate(self.players)}
        here = ((one, other) for one, other in times if one in place_of and other in place_of)
        return Counter({meeting(place_of[one], place_of[other]): times[one, other] for one, other in here})

    @property
    def has_one_table(self) -> bool:
        return len(self.places) < 2 * SEATS

    def open_pairs(self) -> list[Meeting]:
        return [pair for pair in combinations(self.places, 2) if pair not in self.partnered]

    def are_clubmates(self, one: int, other: int) -> bool:
        return bool(self.clubs[one]) and self.clubs[one] == self.clubs[other]

    def left_out_of(self, tables: Sequence[Table]) -> list[int]:
        return self.without({place for pair in pairs_of(tables) for place in pair})

    def without(self, resting: Container[int]) -> list[int]:
        return [place for place in self.places if place not in resting]

    def repeats(self, pairs: Sequence[Meeting]) -> int:
        return sum(self.partnered[pair] for pair in pairs)

    def table(self, table: Table, why: Why) -> Pairing:
        home, home_partner, away, away_partner = (self.players[place] for pair in table for place in pair)
        return Pairing(home, away, why, home_partner, away_partner)

    def rest(self, place: int, why: Why) -> Pairing:
        return Pairing(self.players[place], None, why)
