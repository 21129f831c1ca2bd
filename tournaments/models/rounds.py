import secrets
from dataclasses import replace
from datetime import datetime
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from domino import Rules
from tournaments import limits
from tournaments.models.checks import check_year
from tournaments.models.sides import MatchSide
from tournaments.models.teams import Team
from tournaments.models.tournament import Tournament, between
from tournaments.usual_times import usual_moment

# No letters and digits that are taken for each other, and no vowels, so that a code spells nothing.
CODE_ALPHABET = "34679CDFHJKMNPRTWX"
CODE_LENGTH = 8


class RoundQuerySet(models.QuerySet):
    def published(self) -> Self:
        return self.exclude(published_at=None)

    def drafts(self) -> Self:
        return self.filter(published_at=None)


class Round(models.Model):
    """Until it is published a round is a draft: it has matches and no games, and only the desk sees it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE)
    number = models.PositiveSmallIntegerField()
    knockout = models.BooleanField(default=False)
    # In a knockout's first round: the numbers of its teams, best first.
    seeds = models.JSONField(default=list, blank=True)
    # A digest of what the round was paired from, by which a draft is known to be out of date.
    basis = models.CharField(max_length=64, blank=True, editable=False)
    target = models.PositiveIntegerField(_("target"), null=True, blank=True, validators=between(1, limits.TARGET))
    time_limit = models.PositiveSmallIntegerField(
        _("minutes for a game"), null=True, blank=True, validators=between(1, limits.MINUTES)
    )
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True, validators=[check_year])
    published_at = models.DateTimeField(null=True, blank=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_a_number")]

    def __str__(self) -> str:
        return _("Round %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.tournament.slug, self.number])

    @property
    def game_rules(self) -> Rules:
        rules = self.tournament.game_rules
        return replace(rules, target=self.target) if self.target else rules

    @property
    def minutes(self) -> int | None:
        return self.time_limit or self.tournament.time_limit


class Match(models.Model):
    """Two sides meet in a round, or one has a bye. Read who they are from `sides`, and not from the columns."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    number = models.PositiveSmallIntegerField()
    home = models.ForeignKey(Team, models.RESTRICT, related_name="home_matches")
    away = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="away_matches")
    # Only where partners change.
    home_partner = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="+")
    away_partner = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="+")
    first_table = models.PositiveSmallIntegerField(null=True, blank=True)
    sitting = models.PositiveSmallIntegerField(_("sitting"), default=1)
    # The pairing's own account of itself; in a knockout, the tie's place in the bracket too.
    why = models.JSONField(default=dict, blank=True)
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True, validators=[check_year])
    venue = models.CharField(_("venue"), max_length=limits.NAME_LENGTH, blank=True)
    postponed = models.BooleanField(_("put off"), default=False)
    # It was put off or moved, and its round's clock has run without it, so it has its own for good.
    left_behind = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["round", "home"], name="at_home_once_a_round"),
            models.UniqueConstraint(fields=["round", "away"], name="away_once_a_round"),
            models.CheckConstraint(condition=~models.Q(home=models.F("away")), name="no_team_meets_itself"),
        ]

    def __str__(self) -> str:
        return " – ".join(str(side) for side in self.sides if side)

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.round.tournament.slug, self.pk])

    @property
    def is_bye(self) -> bool:
        return self.away_id is None

    @property
    def when(self) -> datetime | None:
        """Gives its own date, or else `due`, which is not that of a later sitting nor of a match that is put off."""
        return self.starts_at or (self.due if self.sitting == 1 and not self.postponed else None)

    @property
    def due(self) -> datetime | None:
        """Gives its round's date, on the home team's usual day of that week and at its usual time."""
        of_round, host = self.round.starts_at, self.host
        if of_round and host and (host.usual_day or host.usual_time is not None):
            return usual_moment(of_round, host.usual_day, host.usual_time, self.round.tournament.zone)
        return of_round

    @property
    def where(self) -> str:
        """Gives its own venue, or else the home team's."""
        return self.venue or (self.host.venue if self.host else "")

    @property
    def host(self) -> Team | None:
        """Nobody is at home in a bye, nor where partners change."""
        return None if self.is_bye or self.home_partner_id else self.home

    @property
    def has_own_clock(self) -> bool:
        return self.postponed or self.left_behind

    @property
    def home_side(self) -> MatchSide:
        return MatchSide(tuple(filter(None, (self.home, self.home_partner))))

    @property
    def away_side(self) -> MatchSide:
        return MatchSide(tuple(filter(None, (self.away, self.away_partner))))

    @property
    def sides(self) -> tuple[MatchSide, MatchSide]:
        return self.home_side, self.away_side

    @property
    def side_ids(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Gives the ids of each side's teams, with no query."""
        home, away = (self.home_id, self.home_partner_id), (self.away_id, self.away_partner_id)
        return tuple(filter(None, home)), tuple(filter(None, away))

    @property
    def teams(self) -> list[Team]:
        return [team for side in self.sides for team in side.teams]

    @property
    def team_ids(self) -> list[int]:
        return [team for side in self.side_ids for team in side]

    def side_of(self, team_id: int) -> int:
        """Returns 0 if this team of the match is at home, and 1 if it is away."""
        return int(team_id in self.side_ids[1])

    def opponents_of(self, team_id: int) -> MatchSide:
        return self.sides[1 - self.side_of(team_id)]

    def partner_of(self, team_id: int) -> Team | None:
        return next((team for team in self.sides[self.side_of(team_id)].teams if team.pk != team_id), None)


def new_table_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _place in range(CODE_LENGTH))


class Table(models.Model):
    """A table in the hall. Its code is printed on its card, so it is kept readable."""

    tournament = models.ForeignKey(Tournament, models.CASCADE)
    number = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_table_code)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_table_a_number")]

    def __str__(self) -> str:
        return _("Table %(number)s") % {"number": self.number}
