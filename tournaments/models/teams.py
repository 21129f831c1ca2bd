import secrets
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.tournament import Tournament, between
from tournaments.models.versions import Version

DAYS = [(day + 1, name) for day, name in WEEKDAYS.items()]


def new_link_key() -> str:
    return secrets.token_urlsafe(16)


class TeamQuerySet(models.QuerySet):
    def playing(self) -> Self:
        return self.filter(status=Team.Status.ACTIVE)

    def by_seed(self) -> Self:
        return self.order_by(models.F("seed").asc(nulls_last=True), "number")


class Team(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", _("Playing")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="teams")
    # The order of entry, and how the log names the team.
    number = models.PositiveIntegerField()
    # The director's order, best first. Teams with none follow in the order of entry.
    seed = models.PositiveIntegerField(_("seed"), null=True, blank=True)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    name_key = models.TextField(editable=False)
    club = models.CharField(_("club"), max_length=limits.NAME_LENGTH, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    group = models.PositiveSmallIntegerField(_("group"), null=True, blank=True)
    status = models.CharField(max_length=15, choices=Status, default=Status.ACTIVE)
    # Only while it is out: none of its matches counts, for it or for its opponents.
    annulled = models.BooleanField(_("matches annulled"), default=False)
    checked_in = models.BooleanField(_("checked in"), default=False)
    pinned_table = models.PositiveSmallIntegerField(
        _("always at table"), null=True, blank=True, validators=between(1, limits.TABLES)
    )
    # Where and when it plays at home. Ask `Match.where` and `Match.when` what follows from them.
    venue = models.CharField(_("venue"), max_length=limits.NAME_LENGTH, blank=True)
    usual_day = models.PositiveSmallIntegerField(
        _("usual day"), null=True, blank=True, choices=DAYS, validators=between(1, 7)
    )
    usual_time = models.TimeField(_("usual time"), null=True, blank=True)
    link_key = models.CharField(max_length=32, unique=True, default=new_link_key, editable=False)

    objects = TeamQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "name_key"], name="one_team_a_name"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_team_a_number"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.tournament.slug, self.pk])

    @property
    def lineup(self) -> list["Player"]:
        """The players in pair order, then the reserves. Prefetch `players` to ask this of many teams."""
        return sorted((player for player in self.players.all() if player.position), key=lambda p: p.position or 0)

    @property
    def is_out(self) -> bool:
        return self.status != Team.Status.ACTIVE

    @property
    def is_placed(self) -> bool:
        return self.status != Team.Status.DISQUALIFIED and not self.annulled

    @property
    def status_in_words(self) -> str:
        status = self.get_status_display()
        return f"{status} · {_('matches annulled')}" if self.annulled else status

    @property
    def is_short(self) -> bool:
        return len(self.lineup) < self.tournament.entrant.size


class Player(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="players")
    # Never changes, so the log can speak of a player without a name.
    number = models.PositiveIntegerField()
    # 1 and 2 are the first pair. Empty for someone who has left the team and stays for the games that they played.
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    licence = models.CharField(_("licence"), max_length=limits.NAME_LENGTH, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "number"], name="one_player_a_number")]

    def __str__(self) -> str:
        return self.name


class Adjustment(Version):
    """What a director adds to a team's account, or takes from it."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="adjustments")
    round_number = models.PositiveSmallIntegerField(_("round"))
    points = models.IntegerField(_("points"), default=0, validators=between(-limits.POINTS, limits.POINTS))
    match_points = models.IntegerField(_("match points"), default=0, validators=between(-limits.POINTS, limits.POINTS))

    def __str__(self) -> str:
        return f"{self.team}: {self.points:+}"

    @property
    def in_figures(self) -> str:
        figures = (self.points, _("Pts")), (self.match_points, _("MP"))
        return ", ".join(f"{figure:+} {heading}" for figure, heading in figures if figure)
