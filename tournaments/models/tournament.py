import json
import secrets
import uuid
from datetime import tzinfo
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from domino import Rules
from tournaments import limits
from tournaments.choices import Bye, Confirmation, LevelAtTime, MatchBy, Partners, System
from tournaments.entrants import INDIVIDUAL, EntrantKind, entrant_kind

if TYPE_CHECKING:
    from tournaments.models.logos import Logo


def between(lowest: int, highest: int) -> list[Any]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


def new_seed() -> int:
    return secrets.randbelow(2**31)


def usual_match_points() -> list[int]:
    return [2, 1, 0]


def usual_ranking() -> list[str]:
    return ["points", "match_points", "games_won", "difference", "head_to_head"]


@lru_cache
def _rules_of(options: str) -> Rules:
    """Every game asks for its rules, and checking the options takes longer than scoring a hand."""
    return Rules.from_options(json.loads(options))


class Tournament(models.Model):
    """An event and its settings. A setting left empty follows from the others, as the properties below say."""

    uuid = models.UUIDField(default=uuid.uuid4, editable=False)
    slug = models.SlugField(_("address"), max_length=60, unique=True)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    venue = models.CharField(_("venue"), max_length=limits.NAME_LENGTH, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=60, blank=True)
    public = models.BooleanField(_("anyone may see it"), default=True)
    demo = models.BooleanField(default=False)
    league = models.BooleanField(_("it is a league"), default=False)
    single_match = models.BooleanField(_("it is a single match"), default=False)

    rules = models.CharField(_("rules"), max_length=30, default="internacional")
    # Every option is stored, so that a later change to the preset cannot rescore the tournament.
    options = models.JSONField(default=dict, blank=True)

    system = models.CharField(_("system"), max_length=20, choices=System, default=System.ROUND_ROBIN)
    rounds = models.PositiveSmallIntegerField(_("rounds"), null=True, blank=True, validators=between(1, limits.ROUNDS))
    groups = models.PositiveSmallIntegerField(_("groups"), default=1, validators=between(1, limits.TEAMS // 2))
    playoff = models.PositiveSmallIntegerField(
        _("teams in the playoff"), default=0, validators=between(0, limits.TEAMS)
    )
    legs = models.PositiveSmallIntegerField(_("matches in a knockout match-up"), default=1, validators=between(1, 2))
    third_place = models.BooleanField(_("a match for third place"), default=False)
    clubs_apart = models.PositiveSmallIntegerField(
        _("early rounds that keep clubmates apart"), default=0, validators=between(0, limits.ROUNDS)
    )
    seeded_start = models.BooleanField(_("pair round 1 by seeds"), default=False)
    seed = models.PositiveIntegerField(_("seed of the draw"), default=new_seed, validators=between(0, 2**31 - 1))

    pairs_per_team = models.PositiveSmallIntegerField(
        _("pairs in a team"), default=3, validators=between(1, limits.PAIRS_PER_TEAM)
    )
    partners = models.CharField(_("partners"), max_length=10, choices=Partners, default=Partners.FIXED)
    club_best = models.PositiveSmallIntegerField(
        _("players who count for a club"), null=True, blank=True, validators=between(1, limits.TEAMS)
    )
    rotations = models.PositiveSmallIntegerField(
        _("rotations"), null=True, blank=True, validators=between(1, limits.ROTATIONS)
    )
    tables = models.PositiveSmallIntegerField(
        _("tables in the hall"), null=True, blank=True, validators=between(1, limits.TABLES)
    )

    cap = models.BooleanField(_("count no score above the target"), default=False)
    stop_when_decided = models.BooleanField(_("end a match once it is decided"), default=False)
    match_by = models.CharField(_("a match is won by"), max_length=10, choices=MatchBy, default=MatchBy.POINTS)
    match_points = models.JSONField(_("match points"), default=usual_match_points)
    ranking = models.JSONField(_("ranking"), default=usual_ranking)
    bye = models.CharField(_("a bye gives"), max_length=10, choices=Bye, blank=True)
    walkover_score = models.JSONField(_("score of a walkover"), null=True, blank=True)

    time_limit = models.PositiveSmallIntegerField(
        _("minutes for a game"), null=True, blank=True, validators=between(1, limits.MINUTES)
    )
    hands_after_time = models.PositiveSmallIntegerField(_("hands after time"), default=0, validators=between(0, 1))
    level_at_time = models.CharField(
        _("if level at time"), max_length=10, choices=LevelAtTime, default=LevelAtTime.EXTRA_HAND
    )
    confirmation = models.CharField(
        _("who confirms a game"), max_length=10, choices=Confirmation, default=Confirmation.OFF
    )

    sign_up = models.BooleanField(_("take entries through a sign-up form"), default=False)
    most_teams = models.PositiveSmallIntegerField(
        _("places in the field"), null=True, blank=True, validators=between(1, limits.TEAMS)
    )

    # It is run on another installation, and only that one can change it.
    is_mirror = models.BooleanField(default=False, editable=False)
    # Where the public's links lead, if that is the installation with this tournament's mirror.
    links_lead_to = models.CharField(max_length=limits.NAME_LENGTH, blank=True, editable=False)

    revision = models.PositiveBigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-created_at", "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()

    @property
    def game_rules(self) -> Rules:
        return _rules_of(json.dumps(self.options))

    @property
    def entrant(self) -> EntrantKind:
        return entrant_kind(self.pairs_per_team) if self.partners == Partners.FIXED else INDIVIDUAL

    @property
    def is_league(self) -> bool:
        return self.league

    @property
    def is_single_match(self) -> bool:
        return self.single_match

    @property
    def ranks_by_match_points(self) -> bool:
        return bool(self.ranking[:1] == ["match_points"])

    @property
    def has_club_table(self) -> bool:
        """Tells whether pages and files offer the table of clubs."""
        return self.entrant.is_individual and self.teams.exclude(club="").exists()

    @cached_property
    def shown_logos(self) -> list["Logo"]:
        """Holds its own logo and its sponsors', without their pictures."""
        return list(self.logos.defer("jpeg"))

    @property
    def logo(self) -> "Logo | None":
        return next((logo for logo in self.shown_logos if not logo.sponsor), None)

    @property
    def sponsors(self) -> list["Logo"]:
        return [logo for logo in self.shown_logos if logo.sponsor]

    @property
    def rotation_count(self) -> int:
        return self.rotations or self.entrant.pairs_per_side

    @property
    def games_per_match(self) -> int:
        return self.entrant.pairs_per_side * self.rotation_count

    def number_of(self, game: Any) -> int:
        """Returns a game's place in its match, from 1. A league has no hall, and names a game so and not by table."""
        if game.deciding:
            return self.games_per_match + 1
        return int((game.rotation - 1) * self.entrant.pairs_per_side + game.home_pair)
