"""A pairing, and what the earlier rounds say about who has met, rested and played at home."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.pairing.reasons import BY_HAND, Why

Meeting = tuple[int, int]


@dataclass(frozen=True)
class Pairing:
    """A match, or a bye if there is no away team. The reason takes no part in comparisons."""

    home: int
    away: int | None
    why: Why = field(default_factory=BY_HAND.copy, compare=False)
    # Only where partners change.
    home_partner: int | None = None
    away_partner: int | None = None

    @property
    def teams(self) -> tuple[int, ...]:
        seats = self.home, self.home_partner, self.away, self.away_partner
        return tuple(team for team in seats if team is not None)

    @property
    def partnerships(self) -> tuple[Meeting, ...]:
        """Gives the two pairs of a table of individuals, and nothing for any other pairing."""
        sides = (self.home, self.home_partner), (self.away, self.away_partner)
        return tuple(meeting(one, other) for one, other in sides if one is not None and other is not None)


History = Sequence[Sequence[Pairing]]


def meeting(one: int, other: int) -> Meeting:
    """Names two entrants in one way, whichever comes first."""
    return (one, other) if one < other else (other, one)


def meetings_in(pairings: Iterable[Pairing]) -> set[Meeting]:
    return {meeting(pairing.home, pairing.away) for pairing in pairings if pairing.away is not None}


def check_field(teams: Sequence[int]) -> None:
    if len(teams) < 2:
        raise Refusal(_("A round needs at least two teams."), code="too_few_teams")
    if len(set(teams)) < len(teams):
        raise Refusal(_("A team is listed twice."), code="team_twice")


class Past:
    """Counts the earlier rounds of teams or pairs."""

    def __init__(self, history: History) -> None:
        self.met: Counter[Meeting] = Counter()
        self.byes: Counter[int] = Counter()
        self.home_surplus: Counter[int] = Counter()
        self.last_side: dict[int, int] = {}
        self.last_host: dict[Meeting, int] = {}
        for pairings in history:
            for pairing in pairings:
                if pairing.away is None:
                    self.byes[pairing.home] += 1
                    continue
                both = meeting(pairing.home, pairing.away)
                self.met[both] += 1
                self.last_host[both] = pairing.home
                for team, side in ((pairing.home, 1), (pairing.away, -1)):
                    self.home_surplus[team] += side
                    self.last_side[team] = side

    def sides(self, one: int, other: int) -> tuple[int, int]:
        """Home and away. Teams that meet again swap; else home is owed to who had it less, then less lately."""
        if meeting(one, other) in self.last_host:
            return self.return_sides(one, other)
        home, away = sorted((one, other), key=lambda team: (self.home_surplus[team], self.last_side.get(team, 0)))
        return home, away

    def return_sides(self, home: int, away: int) -> tuple[int, int]:
        """Returns the sides as given, unless that is how these two last met."""
        return (away, home) if self.last_host.get(meeting(home, away)) == home else (home, away)


class PastTables:
    """Counts the earlier rounds of individuals."""

    def __init__(self, history: History) -> None:
        self.partnered: Counter[Meeting] = Counter()
        self.opposed: Counter[Meeting] = Counter()
        self.rests: Counter[int] = Counter()
        for pairings in history:
            self.add(pairings)

    def add(self, pairings: Sequence[Pairing]) -> None:
        tables = [pairs for pairing in pairings if len(pairs := pairing.partnerships) == 2]
        self.partnered.update(pair for pairs in tables for pair in pairs)
        self.opposed.update(meeting(one, other) for home, away in tables for one in home for other in away)
        self.rests.update(pairing.home for pairing in pairings if pairing.away is None)


def rematches(pairings: Iterable[Pairing], history: History, *, cycles: int = 1) -> tuple[Pairing, ...]:
    """Picks the pairings that repeat a match, a partner or a bye more often than the `cycles` times that it is due."""
    past, partnered = Past(history), PastTables(history).partnered

    def times(pairing: Pairing) -> int:
        if pairing.away is None:
            return past.byes[pairing.home]
        return max((partnered[pair] for pair in pairing.partnerships), default=past.met[meeting(*pairing.teams[:2])])

    return tuple(pairing for pairing in pairings if times(pairing) >= cycles)
