import uuid
from decimal import Decimal

from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Player, Tournament, User
from tournaments.models.tournament import between

MOST_EVENTS = 200
MOST_WEIGHT = 100


def usual_place_points() -> list[int]:
    return [10, 6, 3]


class Season(models.Model):
    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    slug = models.SlugField(_("address"), max_length=60, unique=True)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    public = models.BooleanField(_("anyone may see it"), default=True)
    directors = models.ManyToManyField(User, related_name="seasons")

    place_points = models.JSONField(_("points for each place"), default=usual_place_points, blank=True)
    win_points = models.PositiveIntegerField(
        _("points for each game won"), default=0, validators=between(0, limits.POINTS)
    )
    attendance_points = models.PositiveIntegerField(
        _("points for taking part"), default=0, validators=between(0, limits.POINTS)
    )
    best = models.PositiveSmallIntegerField(
        _("best events that count"), null=True, blank=True, validators=between(1, MOST_EVENTS)
    )

    revision = models.PositiveBigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at", "-id"]

    def __str__(self) -> str:
        return self.name

    def edition(self) -> tuple[object, ...]:
        """Differs after any change to the season, or to one of its events."""
        events = self.events.values_list("tournament", "tournament__uuid", "tournament__revision")
        return self.pk, self.uuid, self.revision, *events


class Event(models.Model):
    """A tournament's part in a season. A tournament may be in several."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="events")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="season_events")
    weight = models.DecimalField(
        _("weight"),
        max_digits=5,
        decimal_places=2,
        default=Decimal(1),
        validators=[MinValueValidator(0), MaxValueValidator(MOST_WEIGHT)],
    )

    class Meta:
        ordering = ["tournament__created_at", "tournament_id"]
        constraints = [models.UniqueConstraint(fields=["season", "tournament"], name="once_in_a_season")]

    def __str__(self) -> str:
        return str(self.tournament)


class SeasonLogEntry(models.Model):
    """One change. It names members by number, so that a person can be erased."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    actor = models.CharField(max_length=40)
    action = models.CharField(max_length=40)
    before = models.JSONField(null=True, blank=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(null=True, blank=True, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.actor}: {self.action}"


class Member(models.Model):
    """Someone of whom the season knows more than its events say. Ask `register_of` for everyone."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="members")
    number = models.PositiveIntegerField()
    # Those of `name`, `licence`, `club` and `tags` that a director typed. They override the person's events.
    typed = models.JSONField(default=dict, blank=True)
    # What an earlier season's register knew: `names`, `licence`, `club` and `tags`. The events override it.
    inherited = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="one_member_a_number")]

    def __str__(self) -> str:
        return str(self.number)


class Decision(models.Model):
    """What a director said of two members. Deleting it, with its ties, undoes it."""

    class Kind(models.TextChoices):
        JOINED = "joined", _("Joined into one person")
        PARTED = "parted", _("Parted into two people")
        APART = "apart", _("Confirmed as two people")
        CONFIRMED = "confirmed", _("Confirmed as one person")

    season = models.ForeignKey(Season, models.CASCADE, related_name="decisions")
    kind = models.CharField(max_length=10, choices=Kind)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # Who was joined to the member, or parted from them. A confirmation is about the member alone.
    other = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.member} {self.kind} {self.other or ''}"


class Tie(models.Model):
    """Says who a player is, whatever the matching would say. A player's latest tie in a season holds."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="ties")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    decision = models.ForeignKey(Decision, models.CASCADE, null=True, blank=True, related_name="ties")
    # The player as they were then. A place on a team that has since gone to someone else is matched afresh.
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    licence = models.CharField(max_length=limits.NAME_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.member}"
