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


History = Sequence[Sequence[Pairing]]


def meeting(one: int, other: int) -> Meeting:
    """Two teams, whichever is at home."""
    return (one, other) if one < other else (other, one)


def meetings_in(pairings: Iterable[Pairing]) -> set[Meeting]:
    return {meeting(pairing.home, pairing.away) for pairing in pairings if pairing.away is not None}


def check_field(teams: Sequence[int]) -> None:
    if len(teams) < 2:
        raise Refusal(_("A round needs at least two teams."), code="too_few_teams")
    if len(set(teams)) < len(teams):
        raise Refusal(_("A team is listed twice."), code="team_twice")


class Past:
    """The earlier rounds, counted."""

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
        """The sides as given, unless that is how these two last met."""
        return (away, home) if self.last_host.get(meeting(home, away)) == home else (home, away)


def rematches(pairings: Iterable[Pairing], history: History, *, cycles: int = 1) -> tuple[Pairing, ...]:
    """The pairings that repeat a match, or a bye, more often than the `cycles` times that it is due."""
    past = Past(history)
    return tuple(
        pairing
        for pairing in pairings
        if (past.byes[pairing.home] if pairing.away is None else past.met[meeting(pairing.home, pairing.away)])
        >= cycles
    )
