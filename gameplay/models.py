import json
import uuid
from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import domino
from tournaments import limits
from tournaments.choices import Absent
from tournaments.models import Match, Player, Round, Tournament, Version


class Sides(models.TextChoices):
    HOME = "home", _("Home")
    AWAY = "away", _("Away")


class Ends(models.TextChoices):
    DOMINO = "domino", _("A player went out")
    BLOCK = "block", _("Block")


class Game(models.Model):
    """A game is played by two pairs at one table, to the target."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Not begun")
        PLAYING = "playing", _("Under way")
        PENDING = "pending", _("Awaits confirmation")
        OFFICIAL = "official", _("Finished")
        UNNEEDED = "unneeded", _("Not needed")

    uuid = models.UUIDField(default=uuid.uuid4, editable=False, db_index=True)
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    rotation = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField(db_index=True)
    home_pair = models.PositiveSmallIntegerField()
    away_pair = models.PositiveSmallIntegerField()
    # Settles a level knockout match-up, and counts for nothing else.
    deciding = models.BooleanField(default=False)

    # Who sits where; 0 and 2 are home. A game keeps its players when the team's line-up changes later.
    seat_0 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    seat_1 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    seat_2 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    seat_3 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    # The side's players were named for this match, so they do not follow the team's line-up.
    home_named = models.BooleanField(default=False)
    away_named = models.BooleanField(default=False)

    confirmed_at = models.DateTimeField(null=True, blank=True)
    # A disputed game is never official.
    disputed = models.BooleanField(default=False)
    # The side that entered the score by its team link. The other side has to agree to it.
    reported_by = models.CharField(max_length=4, choices=Sides, blank=True)
    changed_at = models.DateTimeField(null=True, blank=True)
    # The tournament's revision at that change. Unlike the time, it never goes back.
    revision = models.PositiveBigIntegerField(default=0, editable=False)

    # A cache of what the hands, the penalties and the final score add up to. Only `recount` writes it.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    home_points = models.PositiveIntegerField(default=0)
    away_points = models.PositiveIntegerField(default=0)
    winner = models.CharField(max_length=4, choices=Sides, blank=True)
    absent = models.CharField(max_length=4, choices=Absent, blank=True)

    # A phone's sheet has parted from this one, and nobody has compared them yet. It is read with the game's facts.
    in_conflict = False

    class Meta:
        ordering = ["rotation", "table"]
        constraints = [models.UniqueConstraint(fields=["match", "rotation", "home_pair"], name="one_game_a_seating")]

    def __str__(self) -> str:
        place = {"round": self.match.round.number, "table": self.table, "rotation": self.rotation}
        if self.rotation == 1 == self.tournament.rotation_count:
            return _("Round %(round)s, table %(table)s") % place
        return _("Round %(round)s, table %(table)s, rotation %(rotation)s") % place

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.tournament.slug, self.pk])

    @property
    def tournament(self) -> Tournament:
        return self.match.round.tournament

    @property
    def score(self) -> tuple[int, int]:
        return self.home_points, self.away_points

    @property
    def finished(self) -> bool:
        return self.state in (Game.State.PENDING, Game.State.OFFICIAL)

    @property
    def badge(self) -> tuple[str, str]:
        """Returns the style and the words of the game's state. A dispute is shown in place of any state."""
        return ("error", str(Alert.Kind.DISPUTE.label)) if self.disputed else (self.state, self.get_state_display())

    @property
    def seats(self) -> tuple[Player | None, ...]:
        return self.seat_0, self.seat_1, self.seat_2, self.seat_3

    @property
    def home_players(self) -> list[Player]:
        return [player for player in self.seats[0::2] if player]

    @property
    def away_players(self) -> list[Player]:
        return [player for player in self.seats[1::2] if player]


SEATS = ("seat_0", "seat_1", "seat_2", "seat_3")
# The games that a round still waits for.
OPEN_STATES = (Game.State.WAITING, Game.State.PLAYING, Game.State.PENDING)
UNFINISHED_STATES = (Game.State.WAITING, Game.State.PLAYING)
UNBEGUN_STATES = (Game.State.WAITING, Game.State.UNNEEDED)


class Hand(Version):
    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    # The sender's own name for this hand, by which a second sending is known. A correction needs none.
    key = models.CharField(max_length=200, blank=True)
    entry = models.JSONField()
    time_up = models.BooleanField(default=False)
    # Of a hand played on screen: what it was dealt from, and the plays, counted from 1, that a bot made for a player.
    seed = models.CharField(max_length=64, blank=True, editable=False)
    timed_out = models.JSONField(default=list, blank=True)

    # What the rules engine answered.
    end = models.CharField(max_length=6, choices=Ends)
    winner = models.CharField(max_length=4, choices=Sides, blank=True)
    home_points = models.PositiveIntegerField()
    away_points = models.PositiveIntegerField()
    # False where a correction has ended the game before this hand.
    counted = models.BooleanField(default=True)

    scored: tuple[domino.Game, domino.Result] | None = None

    class Meta:
        ordering = ["number", "id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], condition=~models.Q(key=""), name="one_hand_a_key"),
            models.UniqueConstraint(
                fields=["game", "number"], condition=models.Q(replaced_at=None), name="one_hand_a_number"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.home_points}–{self.away_points}"


class FinalScore(Version):
    """Holds a paper sheet's last line, or a walkover. While it stands, it counts in place of the game's hands."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="final_scores")
    # Empty in a walkover, whose score follows from the tournament's settings.
    score = models.JSONField(null=True, blank=True)
    time_up = models.BooleanField(default=False)
    absent = models.CharField(max_length=4, choices=Absent, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game"], condition=models.Q(replaced_at=None), name="one_final_score")
        ]

    def __str__(self) -> str:
        return str(self.absent or self.score)


class Penalty(Version):
    """Gives points to the opponents of the side at fault, or a card to that side, or both."""

    class Card(models.TextChoices):
        YELLOW = "yellow", _("Yellow card")
        RED = "red", _("Red card")
        BLACK = "black", _("Black card")

    game = models.ForeignKey(Game, models.CASCADE, related_name="penalties")
    key = models.CharField(max_length=200, blank=True)
    hand_number = models.PositiveSmallIntegerField()
    against = models.CharField(max_length=4, choices=Sides)
    points = models.PositiveIntegerField()
    card = models.CharField(max_length=6, choices=Card, blank=True)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="penalties")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], condition=~models.Q(key=""), name="one_penalty_a_key")
        ]

    def __str__(self) -> str:
        return f"{self.against}: {self.points}"


# Causes of a kept entry. It was typed on another sheet than the stored one, which is not official meanwhile.
PARTED = "parted"
# The same, but the game was already closed to the table, and stays so.
PARTED_LATE = "parted_late"
# It named no sheet, and its hand's number was taken.
TWO_VERSIONS = "number_taken"


class Alert(models.Model):
    """An alert is something for the desk to look at. It is open until it is settled, and it outlives its game."""

    class Kind(models.TextChoices):
        CALL = "call", _("Calls the director")
        DISPUTE = "dispute", _("Disputed")
        REFUSED = "refused", _("Entry not accepted")

    class Outcome(models.TextChoices):
        ANSWERED = "answered", _("Answered")
        KEPT = "kept", _("What was stored stands")
        CORRECTED = "corrected", _("The game was corrected")
        USED = "used", _("The phone's entry was used")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="alerts")
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=200, blank=True)
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="alerts")
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    raised_by = models.CharField(max_length=40)
    raised_at = models.DateTimeField(default=timezone.now)
    # The sender's own words, or why the server refused the entry.
    note = models.CharField(max_length=limits.REASON_LENGTH, blank=True)
    cause = models.CharField(max_length=40, blank=True)
    # JSON as text: PostgreSQL's JSON type refuses some of what a phone can send.
    sent = models.TextField(blank=True)

    settled_at = models.DateTimeField(null=True, blank=True)
    settled_by = models.CharField(max_length=40, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "kind", "raised_by", "key"], condition=~models.Q(key=""), name="one_alert_a_key"
            )
        ]

    def __str__(self) -> str:
        return f"{self.raised_by}: {self.kind}"

    @property
    def entry(self) -> dict[str, Any]:
        return json.loads(self.sent) if self.sent else {}


class Countdown(models.Model):
    """Times the games of one rotation. It exists from when it is started."""

    rotation = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()
    # Moved on by the length of a pause when the pause ends.
    ends_at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True
        # Not by the time of starting, since the computer's clock can be set back.
        ordering = ["id"]

    @property
    def left(self) -> timedelta:
        return max(self.ends_at - (self.paused_at or timezone.now()), timedelta())

    @property
    def reading(self) -> str:
        minutes, seconds = divmod(round(self.left.total_seconds()), 60)
        return f"{minutes}:{seconds:02}"


class Clock(Countdown):
    """A sitting's clock serves all its matches but those that have their own."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="clocks")
    sitting = models.PositiveSmallIntegerField()

    class Meta(Countdown.Meta):
        constraints = [models.UniqueConstraint(fields=["round", "sitting", "rotation"], name="one_clock_a_rotation")]

    def __str__(self) -> str:
        return f"{self.sitting}.{self.rotation}: {self.ends_at}"


class MatchClock(Countdown):
    """A match that is played apart from its round has clocks of its own."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="clocks")

    class Meta(Countdown.Meta):
        constraints = [models.UniqueConstraint(fields=["match", "rotation"], name="one_own_clock_a_rotation")]

    def __str__(self) -> str:
        return f"{self.match} {self.rotation}: {self.ends_at}"

    @property
    def round(self) -> Round:
        return self.match.round

    @property
    def sitting(self) -> int:
        return self.match.sitting


class Receipt(models.Model):
    """Notes that an entry from a pad has been dealt with, so that the same key again changes nothing."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    game_uuid = models.UUIDField(db_index=True)
    key = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "game_uuid", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key
