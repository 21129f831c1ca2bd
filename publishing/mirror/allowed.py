"""All that a mirror is sent, column by column. A test fails for a model or a column that is not named here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from files.archive import parts
from files.archive.parts import Part
from tournaments.models import Version

# Who entered a fact, and when, is the desk's business. A version that has been replaced is not sent at all.
HISTORY = "entered_by entered_at replaced_by replaced_at"


@dataclass(frozen=True, eq=False)
class Kind:
    """A row of a kind in `KINDS` is a piece, which is sent whole with the rows `inside` it whenever any has changed."""

    # The mirror reads each value as this part of an archive would.
    part: Part
    sent: str
    kept_back: str = ""
    # The column that tells one piece from another, and by which others point at it.
    named_by: str = "id"
    inside: Mapping[str, "Kind"] = field(default_factory=dict)

    @property
    def model(self) -> Any:
        return self.part.model

    @cached_property
    def keys(self) -> list[str]:
        return self.sent.split()

    @cached_property
    def links(self) -> dict[str, "Kind"]:
        """Gives the kind that each foreign key points at."""
        targets = {key: self.part.field_of(key).related_model for key in self.keys}
        return {key: KINDS[target._meta.model_name] for key, target in targets.items() if target}

    def name(self, value: object) -> str:
        return f"{self.model._meta.model_name}/{value}"

    def standing(self, **lookup: Any) -> QuerySet:
        rows: QuerySet = self.model.objects.filter(**lookup).order_by("pk")
        return rows.filter(replaced_at=None) if issubclass(self.model, Version) else rows


TOURNAMENT = Kind(
    parts.TOURNAMENT,
    "uuid slug name venue time_zone demo league single_match rules options system rounds groups playoff legs "
    "third_place clubs_apart seed pairs_per_team partners club_best rotations tables cap stop_when_decided match_by "
    "match_points ranking bye walkover_score time_limit hands_after_time level_at_time confirmation sign_up most_teams "
    "seeded_start created_at finished_at",
    # A mirror is public for as long as it holds this piece.
    kept_back="public revision is_mirror links_lead_to",
    named_by="uuid",
)
TEAM = Kind(
    parts.TEAM,
    "number name club tags group status annulled checked_in pinned_table venue usual_day usual_time",
    kept_back="seed name_key link_key",
    named_by="number",
)
# The public is shown who sits next, which depends on the rounds that a player must miss.
SUSPENSION = Kind(parts.SUSPENSION, "from_round to_round", kept_back=f"reason {HISTORY}")
PLAYER = Kind(parts.PLAYER, "team number position name tags", kept_back="licence", inside={"suspensions": SUSPENSION})
ADJUSTMENT = Kind(parts.ADJUSTMENT, "team round_number points match_points reason", kept_back=HISTORY)
ANNOUNCEMENT = Kind(parts.ANNOUNCEMENT, "text made_at")
LOGO = Kind(parts.LOGO, "uuid sponsor name position jpeg", named_by="uuid")
ROUND = Kind(
    parts.ROUND, "number knockout seeds target time_limit starts_at published_at", kept_back="basis", named_by="number"
)
CLOCK = Kind(parts.CLOCK, "round sitting rotation started_at ends_at paused_at")
MATCH = Kind(
    parts.MATCH,
    "round number home away home_partner away_partner first_table sitting why starts_at venue postponed left_behind",
    inside={
        "clocks": Kind(parts.MATCH_CLOCK, "rotation started_at ends_at paused_at"),
        "results": Kind(
            parts.MATCH_RESULT, "home_games away_games confirmed_at disputed", kept_back=f"note reason {HISTORY}"
        ),
        "awards": Kind(parts.AWARD, "winner reason", kept_back=HISTORY),
    },
)
GAME = Kind(
    parts.GAME,
    "uuid match rotation table home_pair away_pair deciding seat_0 seat_1 seat_2 seat_3 home_named away_named "
    "confirmed_at disputed reported_by changed_at state home_points away_points winner absent",
    kept_back="revision",
    named_by="uuid",
    inside={
        # The seed of a finished hand is shown in its replay.
        "hands": Kind(
            parts.HAND,
            "number entry time_up seed timed_out end winner home_points away_points counted",
            kept_back=f"key reason {HISTORY}",
        ),
        "final_scores": Kind(parts.FINAL_SCORE, "score time_up absent", kept_back=f"reason {HISTORY}"),
        "penalties": Kind(parts.PENALTY, "hand_number against points card player", kept_back=f"key reason {HISTORY}"),
    },
)

# A kind comes after all that it points at.
KINDS = {
    kind.model._meta.model_name: kind
    for kind in (TOURNAMENT, TEAM, PLAYER, ADJUSTMENT, ANNOUNCEMENT, LOGO, ROUND, CLOCK, MATCH, GAME)
}
# These have pages, whose addresses hold the row's id.
WITH_AN_ADDRESS = (TEAM, PLAYER, MATCH, GAME)

KEPT_BACK = {
    "Accounts belong to an installation.": "tournaments.User tournaments.Role tournaments.ApiToken desk.Unclaimed",
    "They hold codes, links or contacts.": "tournaments.Table tournaments.Invitation desk.SignUp online.Seat",
    "Only the desk sees them.": "tournaments.LogEntry gameplay.Alert gameplay.Receipt desk.Upload common.Sending",
    "It holds the tiles of a hand under way.": "online.OnlineTable",
    "They are no part of a tournament.": "online.PracticeHand online.Review seasons",
    "They are the mirror's own bookkeeping.": "publishing.Mirror publishing.Source publishing.Piece",
}
