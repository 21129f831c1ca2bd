"""What a ranking is worked out from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal


@dataclass(frozen=True, slots=True)
class Scale:
    place_points: Sequence[int]
    win_points: int = 0
    attendance_points: int = 0
    best: int | None = None

    def for_place(self, place: int | None) -> int:
        return self.place_points[place - 1] if place and place <= len(self.place_points) else 0


@dataclass(frozen=True, slots=True)
class Performance:
    """What one player did for one entrant. Only those who sat in a game have one."""

    player_id: int
    team_id: int
    team_name: str
    club: str
    # None for an entrant that was disqualified, or whose matches were annulled.
    place: int | None
    games: int
    games_won: int
    # The games with each partner, by player id.
    partners: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class EventResult:
    has_places: bool = False
    performances: Sequence[Performance] = ()
    champions: Sequence[str] = ()
    # Their result is in games alone, so nobody is known to have sat in them.
    matches_without_sheets: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class RankedEvent:
    slug: str
    name: str
    weight: Decimal
    result: EventResult
