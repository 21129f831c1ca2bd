from typing import Any

from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from tournaments import limits
from tournaments.accounts.owner import is_owner
from tournaments.models import Role, Team, Tournament, User
from tournaments.models.teams import new_link_key


class Upload(models.Model):
    """Keeps a file between one page and the next, or on its way into the tournament, for an hour at most."""

    class Kind(models.TextChoices):
        ROSTER = "roster"
        SHEETS = "sheets"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=6, choices=Kind)
    data = models.BinaryField()
    pasted = models.BooleanField(default=False)
    sent_by = models.CharField(max_length=40)
    language = models.CharField(max_length=10)
    touched_at = models.DateTimeField(default=timezone.now)
    # The id of the log's last entry when the file came. The import replaces nothing that was changed after it.
    log_mark = models.PositiveBigIntegerField(default=0)

    # The rest is about importing score sheets.
    sheet = models.TextField(blank=True)
    # The director is shown what the file would replace before anything is stored.
    asks_first = models.BooleanField(default=False)
    # While the import runs this is kept ahead of the clock, so one that dies falls due again.
    due_at = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=10, blank=True)
    rows_done = models.PositiveIntegerField(default=0)
    rows = models.PositiveIntegerField(default=0)
    # Either `stored` or `faults`. With `sheets`, the director is asked which one is meant; with `replaces`, to agree.
    # A roster keeps here what the director has changed in its preview.
    outcome = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class SignUp(models.Model):
    """Holds an entry that came through the sign-up form. Whether it waits is worked out in `sign_ups/waiting_list`."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        REFUSED = "refused"
        CANCELLED = "cancelled"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    # The order of arrival, and how the log names the entry.
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=32, unique=True, default=new_link_key, editable=False)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    club = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # A name and a licence for each, in pair order.
    players = models.JSONField(default=list)
    contact = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    # Only while it is accepted. It is empty again if the desk removes the team.
    team = models.OneToOneField(Team, models.SET_NULL, null=True, blank=True, related_name="+")
    # Its sender has changed it since it was accepted, and the team stays as it is until the desk agrees.
    changed = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_sign_up_a_number")]

    def __str__(self) -> str:
        return f"sign-up {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("entry_link", args=[self.key])


class Unclaimed(models.Model):
    """A tournament that a command imported before the installation was set up."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.tournament)


@receiver(post_save, sender=User)
def _hand_unclaimed_to_the_owner(instance: User, **signal: Any) -> None:
    """Listens to a signal because accounts are saved in `tournaments`, which cannot import the desk."""
    if instance.is_director and (unclaimed := list(Unclaimed.objects.all())) and is_owner(instance):
        for each in unclaimed:
            Role.objects.update_or_create(
                tournament_id=each.tournament_id, user=instance, defaults={"kind": Role.Kind.DIRECTOR}
            )
            # One who only has a token is the owner only until the installation is set up.
            if instance.has_usable_password():
                each.delete()
