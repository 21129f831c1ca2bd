from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.tournament import Tournament


class User(AbstractUser):
    # Django's own field refuses spaces, and people sign in with their names.
    username = models.CharField(_("name"), max_length=150, unique=True)
    is_director = models.BooleanField(_("may make tournaments"), default=False)
    # Marks the owner, so that an older account does not take over once it has a password, or may make tournaments.
    stays_keeper = models.BooleanField(default=False)


class Role(models.Model):
    """What a user is in one tournament."""

    class Kind(models.TextChoices):
        DIRECTOR = "director", _("Director")
        REFEREE = "referee", _("Referee")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="roles")
    user = models.ForeignKey(User, models.CASCADE, related_name="roles")
    kind = models.CharField(max_length=10, choices=Kind)
    tables = models.JSONField(default=list, blank=True, help_text=_("The numbers of a referee's tables."))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_role_a_tournament")]

    def __str__(self) -> str:
        return f"{self.user}: {self.kind}"


class ApiToken(models.Model):
    """Only a digest is stored, so a copy of the database lets nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.user}: {self.digest[:8]}"


class Invitation(models.Model):
    """A link that works once. With no tournament it is the set-up link, which makes the first director."""

    digest = models.CharField(max_length=64, unique=True)
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="invitations")
    kind = models.CharField(max_length=10, choices=Role.Kind, default=Role.Kind.DIRECTOR)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest[:8]
