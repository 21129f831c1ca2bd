from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from tournaments import limits
from tournaments.models.tournament import Tournament


class LogEntry(models.Model):
    """One change. It names teams, players and games by numbers that an archive keeps, and no person by name."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=40)
    action = models.CharField(max_length=40)
    round_number = models.PositiveSmallIntegerField(null=True, blank=True)
    team_number = models.PositiveIntegerField(null=True, blank=True)
    game_uuid = models.UUIDField(null=True, blank=True, db_index=True)
    before = models.JSONField(null=True, blank=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, blank=True, encoder=DjangoJSONEncoder)
    reason = models.CharField(max_length=limits.REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.actor}: {self.action}"
