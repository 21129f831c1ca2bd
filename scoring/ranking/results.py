"""What standings are worked out from. Teams, players, matches and games are known by their ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from domino import Side
from tournaments.choices import Absent, Bye, MatchBy

Partners = tuple[int | None, int | None]


class GameState(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    PENDING = "pending"  # finished, but not yet confirmed
    OFFICIAL = "official"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The settings of a tournament that bear on its standings."""

    ranking: Sequence[str] = ("points", "match_points", "games_won", "difference", "head_to_head")
    cap: bool = False
    match_by: MatchBy = MatchBy.POINTS
    match_points: tuple[int, int, int] = (2, 1, 0)
    bye: Bye = Bye.REST
    walkover_score: tuple[int, int] | None = None  # None: the round's target to nil
    stop_when_decided: bool = False
    pairs_per_team: int = 3
    rotations: int = 3
    legs: int = 1
    all_meet: bool = False  # a round robin, where nobody's opponents depend on results
    entrants_per_side: int = 1  # 2 where partners change

    @property
    def scored_in_games(self) -> bool:
        """How a match's score is told. One of a single game would stand at 0–0 until it ends 1–0."""
        return self.match_by == MatchBy.GAMES and self.pairs_per_team * self.rotations > 1


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    group: int | None = None
    has_left: bool = False  # withdrawn or disqualified
    disqualified: bool = False
    annulled: bool = False  # none of its matches counts, for it or for its opponents

    @property
    def placed(self) -> bool:
        return not (self.disqualified or self.annulled)


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """A walkover carries its score like any other game. A finished game that nobody won or missed is drawn."""

    id: int
    rotation: int
    home_pair: int
    away_pair: int
    state: GameState
    score: tuple[int, int] = (0, 0)
    winner: Side | None = None
    absent: Absent | None = None
    home_players: Partners = (None, None)
    away_players: Partners = (None, None)
    deciding: bool = False  # settles a level knockout match-up, and counts for nothing else


@dataclass(frozen=True, slots=True)
class GamesResult:
    """A match's result in games alone. It counts in place of a sheet that has not reached it."""

    games: tuple[int, int]
    official: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    id: int
    round: int
    target: int
    home: int
    away: int | None  # None: a bye
    games: Sequence[Game] = ()
    result: GamesResult | None = None
    awarded_to: Side | None = None
    # Only where partners change.
    home_partner: int | None = None
    away_partner: int | None = None
    no_fourth: bool = False  # the rest of one who came to play, and whose table was broken up

    @property
    def is_settled(self) -> bool:
        """Says whether it counts in full, whatever its games say."""
        return bool(self.awarded_to or (self.result and self.result.official))

    @property
    def sides(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Gives the teams at home and those away."""
        home = (self.home,) if self.home_partner is None else (self.home, self.home_partner)
        if self.away is None:
            return home, ()
        return home, (self.away,) if self.away_partner is None else (self.away, self.away_partner)


@dataclass(frozen=True, slots=True, kw_only=True)
class Adjustment:
    team: int
    round: int  # 0: before the first round
    points: int = 0
    match_points: int = 0
    id: int | None = None


@dataclass(frozen=True, slots=True)
class Results:
    """One phase of a tournament. Teams that share a rank are listed in the order of `teams`."""

    settings: Settings
    teams: Sequence[Team]
    matches: Sequence[Match] = ()
    adjustments: Sequence[Adjustment] = ()

    @property
    def annulled_matches(self) -> set[int]:
        teams = {team.id for team in self.teams if team.annulled}
        return {match.id for match in self.matches if not all(map(teams.isdisjoint, match.sides))} if teams else set()
