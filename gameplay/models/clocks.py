"""The clocks of a round, and of a match that is put off."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from tournaments.models import Match, Round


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
