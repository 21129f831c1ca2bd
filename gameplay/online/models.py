import secrets
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import domino
from gameplay.models import Game, Sides

SEAT_NUMBERS = range(4)


class Bot(models.TextChoices):
    RANDOM = "random", _("Beginner")
    HEAVIEST = "heaviest", _("Casual player")
    CLUB = "club", _("Club player")
    MASTER = "master", _("Master")


def new_key() -> str:
    return secrets.token_hex(16)


CLOSED_AT = "game__match__round__tournament__finished_at"


class OnlineTableQuerySet(models.QuerySet):
    def with_tournament(self) -> Self:
        """Adds `closed_at`, the time at which the table's tournament was finished."""
        return self.annotate(closed_at=models.F(CLOSED_AT))


class OnlineTable(models.Model):
    """Holds a game that is played on screen: a tournament's, or else a practice game."""

    class State(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        # The match was decided without this game, or its sheet is full.
        STOPPED = "stopped"

    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="online")
    # In a practice game, the link for friends and onlookers.
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    expires_at = models.DateTimeField(null=True, db_index=True)
    # Rises with every change, and `step` with every play and deal.
    revision = models.PositiveIntegerField(default=0)
    step = models.PositiveIntegerField(default=0)

    # By seat: the bot's name, or "" for a person.
    bots = models.JSONField()
    # In a practice game, the level that was chosen for the bots that take its empty seats.
    bot_level = models.CharField(max_length=10, choices=Bot, default=Bot.CLUB)
    # The seats whose links have been opened.
    arrived = models.JSONField(default=list)
    one_device = models.BooleanField(default=False)
    turn_seconds = models.PositiveSmallIntegerField(null=True)
    # No turn is timed before everybody has come, or the referee says so.
    begun = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    # It was put on screen with the table's code. Only then may that code, which players can read, give out links.
    opened_by_code = models.BooleanField(default=False)

    # A copy of how the game stands, so that a play need not add up the sheet. Only `following` writes it.
    options = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    score = models.JSONField(default=list)
    hand_scores = models.JSONField(default=list)
    winner = models.CharField(max_length=4, choices=Sides, blank=True)

    # The hand under way. Its record and its seed are secret until it ends.
    record = models.JSONField(null=True)
    seed = models.CharField(max_length=64, blank=True, editable=False)
    timed_out = models.JSONField(default=list)
    may_cede = models.BooleanField(default=False)

    # When a bot is to play: in its own seat, or for a player whose time is up.
    due_at = models.DateTimeField(null=True, db_index=True)
    needs_thought = models.BooleanField(default=False)

    objects = OnlineTableQuerySet.as_manager()

    def __str__(self) -> str:
        return self.topic

    @property
    def topic(self) -> str:
        return f"online:{self.pk}"

    @property
    def is_practice(self) -> bool:
        return self.game_id is None

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in SEAT_NUMBERS if not self.bots[seat] and seat not in self.arrived]

    def hand(self) -> domino.Hand | None:
        """Returns a copy of the hand under way."""
        if self.state != OnlineTable.State.PLAYING or self.record is None:
            return None
        return domino.Hand.from_record(domino.Record.from_json(self.record))


class Seat(models.Model):
    """Holds a private link. One with no number plays for whoever has the turn, on a device that is passed round."""

    table = models.ForeignKey(OnlineTable, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(null=True)
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_link_a_seat")]

    def __str__(self) -> str:
        return f"{self.table_id}.{self.number}"


class PracticeHand(models.Model):
    """Holds a finished hand of a practice game. A tournament game's hands are on its sheet."""

    table = models.ForeignKey(OnlineTable, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    record = models.JSONField()
    seed = models.CharField(max_length=64, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_practice_hand_a_number")]

    def __str__(self) -> str:
        return f"{self.table_id}.{self.number}"


class Review(models.Model):
    """Holds what the `master` bot thinks of a finished hand. It depends only on the record, so it can be made again."""

    digest = models.CharField(max_length=64, unique=True)
    record = models.JSONField()
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    # How many of the plays it has gone over, and the costliest of those.
    judged = models.PositiveSmallIntegerField(default=0)
    done = models.BooleanField(default=False, db_index=True)
    marks = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.digest
