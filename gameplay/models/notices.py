"""What the desk must look at, and which of the pads' entries have been dealt with."""

import json
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameplay.models.games import Game
from tournaments import limits
from tournaments.models import Tournament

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


class Receipt(models.Model):
    """Notes that an entry from a pad has been dealt with, so that the same key again changes nothing."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    game_uuid = models.UUIDField(db_index=True)
    key = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "game_uuid", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return self.key
