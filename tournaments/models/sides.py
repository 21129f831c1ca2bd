"""The two sides of a match. Code that goes through these does not need to know how many entrants a side has."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q

from tournaments.models.teams import Player, Team
from tournaments.names import pair_name

# A match's columns that name an entrant, and the same as a game reaches them.
MATCH_TEAMS = ("home", "home_partner", "away", "away_partner")
GAME_TEAMS = tuple(f"match__{column}" for column in MATCH_TEAMS)


def any_of(columns: Iterable[str], teams: Iterable[Team | int]) -> Q:
    """Selects the matches or the games of these teams, as in `any_of(GAME_TEAMS, [team])`."""
    return Q(*((f"{column}__in", teams) for column in columns), _connector=Q.OR)


@dataclass(frozen=True)
class MatchSide:
    """The entrants that play together and share a score. A bye's away side has none, and is false."""

    teams: tuple[Team, ...]

    def __bool__(self) -> bool:
        return bool(self.teams)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return pair_name(self.teams)

    @property
    def partner_id(self) -> int | None:
        return self.teams[1].pk if len(self.teams) > 1 else None

    @property
    def lineup(self) -> list[Player]:
        return [player for team in self.teams for player in team.lineup]

    @property
    def is_out(self) -> bool:
        return any(team.is_out for team in self.teams)
