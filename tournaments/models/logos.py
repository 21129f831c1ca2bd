import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.tournament import Tournament


class Logo(models.Model):
    """The event's own logo, or a sponsor's. Its picture never changes, so a phone keeps it under its `uuid`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="logos")
    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    sponsor = models.BooleanField(default=False)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH, blank=True)
    # Only the order matters: a removed sponsor leaves a gap.
    position = models.PositiveIntegerField(default=1)
    jpeg = models.BinaryField()

    class Meta:
        ordering = ["sponsor", "position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "uuid"], name="one_logo_a_uuid"),
            models.UniqueConstraint(fields=["tournament"], condition=models.Q(sponsor=False), name="one_own_logo"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("logo", args=[self.tournament.slug, self.uuid])
