from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.actors import Actor


class VersionQuerySet(models.QuerySet):
    def current(self) -> Self:
        return self.filter(replaced_at=None)


class Version(models.Model):
    """A fact as someone entered it. A correction or an undo marks it replaced; nothing overwrites it."""

    entered_by = models.CharField(max_length=40)
    entered_at = models.DateTimeField(default=timezone.now)
    reason = models.CharField(_("reason"), max_length=limits.REASON_LENGTH, blank=True)
    replaced_by = models.CharField(max_length=40, blank=True)
    replaced_at = models.DateTimeField(null=True, blank=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        abstract = True

    def retire(self, by: Actor) -> None:
        self.replaced_by, self.replaced_at = str(by), timezone.now()
        self.save(update_fields=["replaced_by", "replaced_at"])
