"""What an archive holds. Every key is public: to add one is to raise `VERSION`, and none is ever renamed.

A key that is added must have a default, so that older archives still open.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.db.models import Model

from gameplay.models import (
    SEATS,
    Alert,
    Award,
    Clock,
    FinalScore,
    Game,
    Hand,
    MatchClock,
    MatchResult,
    Penalty,
    Receipt,
)
from tournaments import limits
from tournaments.models import (
    MATCH_TEAMS,
    Adjustment,
    Announcement,
    LogEntry,
    Logo,
    Match,
    Player,
    Round,
    Suspension,
    Table,
    Team,
    Tournament,
)

FORMAT = "capicua-archive"
VERSION = 2


class Link(StrEnum):
    """How one part names another, since database ids mean nothing elsewhere."""

    TEAM = "team"
    PLAYER = "player"
    GAME = "game"


@dataclass(frozen=True, eq=False)
class Part:
    """Says how the rows of one model stand in an archive. Each key is the model's field of the same name."""

    model: type[Model]
    keys: tuple[str, ...]
    # The foreign key to the part that holds it.
    parent: str = "tournament"
    order: tuple[str, ...] = ("pk",)
    most: int | None = None
    links: Mapping[str, Link] = field(default_factory=dict)
    children: Mapping[str, "Part"] = field(default_factory=dict)

    def field_of(self, key: str) -> Any:
        return self.model._meta.get_field(key)

    def with_all_below(self) -> Iterator["Part"]:
        """A part comes after all that it links to."""
        yield self
        for child in self.children.values():
            yield from child.with_all_below()


def _keys(listed: str) -> tuple[str, ...]:
    return tuple(listed.split())


VERSIONED = " entered_by entered_at reason replaced_by replaced_at"
BY_NUMBER = ("number",)

HAND = Part(
    Hand,
    _keys("number key entry time_up seed timed_out end winner home_points away_points counted" + VERSIONED),
    "game",
)
FINAL_SCORE = Part(FinalScore, _keys("score time_up absent" + VERSIONED), "game")
PENALTY = Part(Penalty, _keys("key hand_number against points card" + VERSIONED), "game", links={"player": Link.PLAYER})
GAME = Part(
    Game,
    _keys(
        "uuid rotation table home_pair away_pair deciding home_named away_named confirmed_at disputed reported_by "
        "changed_at state home_points away_points winner absent"
    ),
    "match",
    order=("rotation", "home_pair"),
    most=limits.ROTATIONS * limits.PAIRS_PER_TEAM + 1,
    links=dict.fromkeys(SEATS, Link.PLAYER),
    children={"hands": HAND, "final_scores": FINAL_SCORE, "penalties": PENALTY},
)
MATCH_CLOCK = Part(MatchClock, _keys("rotation started_at ends_at paused_at"), "match")
MATCH_RESULT = Part(MatchResult, _keys("home_games away_games confirmed_at disputed note" + VERSIONED), "match")
AWARD = Part(Award, _keys("winner" + VERSIONED), "match")
MATCH = Part(
    Match,
    _keys("number first_table sitting why starts_at venue postponed left_behind"),
    "round",
    order=("number", "pk"),
    most=limits.TEAMS,
    links=dict.fromkeys(MATCH_TEAMS, Link.TEAM),
    children={"games": GAME, "clocks": MATCH_CLOCK, "results": MATCH_RESULT, "awards": AWARD},
)
CLOCK = Part(Clock, _keys("sitting rotation started_at ends_at paused_at"), "round")
ROUND = Part(
    Round,
    _keys("number knockout seeds target time_limit starts_at published_at"),
    order=BY_NUMBER,
    most=limits.ROUNDS,
    children={"matches": MATCH, "clocks": CLOCK},
)
SUSPENSION = Part(Suspension, _keys("from_round to_round" + VERSIONED), "player")
PLAYER = Part(
    Player, _keys("number position name licence tags"), "team", order=BY_NUMBER, children={"suspensions": SUSPENSION}
)
ADJUSTMENT = Part(Adjustment, _keys("round_number points match_points" + VERSIONED), "team")
TEAM = Part(
    Team,
    _keys("number name club tags seed group status annulled checked_in pinned_table venue usual_day usual_time"),
    order=BY_NUMBER,
    most=limits.TEAMS,
    children={"players": PLAYER, "adjustments": ADJUSTMENT},
)
TABLE = Part(Table, ("number",), order=BY_NUMBER)
ANNOUNCEMENT = Part(Announcement, _keys("text made_at"))
LOGO = Part(Logo, _keys("uuid sponsor name position jpeg"), order=("position", "pk"), most=limits.SPONSORS + 1)
ALERT = Part(
    Alert,
    _keys("kind key table raised_by raised_at note cause sent settled_at settled_by outcome"),
    links={"game": Link.GAME},
)
RECEIPT = Part(Receipt, _keys("game_uuid key"))
LOG = Part(LogEntry, _keys("at actor action round_number team_number game_uuid before after reason"))
TOURNAMENT = Part(
    Tournament,
    _keys(
        "uuid slug name venue time_zone public demo rules options system rounds groups playoff legs third_place "
        "clubs_apart seed pairs_per_team rotations tables cap stop_when_decided match_by match_points ranking bye "
        "walkover_score time_limit hands_after_time level_at_time confirmation partners club_best "
        "created_at finished_at seeded_start sign_up most_teams league single_match"
    ),
)
# What stands beside `tournament` in the document.
LISTS = {
    "teams": TEAM,
    "tables": TABLE,
    "rounds": ROUND,
    "announcements": ANNOUNCEMENT,
    "logos": LOGO,
    "alerts": ALERT,
    "receipts": RECEIPT,
    "log": LOG,
}
PARTS = [part for listed in LISTS.values() for part in listed.with_all_below()]

# These name who did something. A user is written without their id, which means nothing elsewhere.
ACTOR_KEYS = frozenset({"actor", "entered_by", "replaced_by", "raised_by", "settled_by"})

# A test fails for any model or field of a tournament that is neither above nor here.
LEFT_OUT = {
    "tournaments.Tournament.revision": "It counts changes in one database.",
    "gameplay.Game.revision": "It counts changes in one database.",
    "tournaments.Team.name_key": "It follows from the name.",
    "tournaments.Team.link_key": "A secret.",
    "tournaments.Table.code": "A secret.",
    "tournaments.Round.basis": "A digest of database ids. Without it, a draft asks to be checked.",
    "tournaments.Role": "Accounts belong to an installation.",
    "tournaments.Invitation": "A secret.",
    "desk.SignUp": "It holds a contact and a secret link. One that was accepted is in the archive as its team.",
    "tournaments.Tournament.is_mirror": "A mirror's archive opens as an ordinary tournament.",
    "tournaments.Tournament.links_lead_to": "A copy has no mirror.",
    "desk.Upload": "A file on its way in.",
    "desk.Unclaimed": "Accounts belong to an installation.",
}
