"""A game at its table, with the totals that the recount keeps."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournaments.choices import Absent
from tournaments.models import Match, Player, Tournament


class Sides(models.TextChoices):
    HOME = "home", _("Home")
    AWAY = "away", _("Away")

    @classmethod
    def of(cls, team_id: int, match: Match) -> "Sides":
        return cls.AWAY if match.side_of(team_id) else cls.HOME


class Ends(models.TextChoices):
    DOMINO = "domino", _("A player went out")
    BLOCK = "block", _("Block")


class Game(models.Model):
    """A game is played by two pairs at one table, to the target."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Not begun")
        PLAYING = "playing", _("Under way")
        PENDING = "pending", _("Awaits confirmation")
        OFFICIAL = "official", _("Finished")
        UNNEEDED = "unneeded", _("Not needed")

    uuid = models.UUIDField(default=uuid.uuid4, editable=False, db_index=True)
    match = models.ForeignKey(Match, models.CASCADE, related_name="games")
    rotation = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField(db_index=True)
    home_pair = models.PositiveSmallIntegerField()
    away_pair = models.PositiveSmallIntegerField()
    # Settles a level knockout match-up, and counts for nothing else.
    deciding = models.BooleanField(default=False)

    # Who sits where; 0 and 2 are home. A game keeps its players when the team's line-up changes later.
    seat_0 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    seat_1 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    seat_2 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    seat_3 = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    # The side's players were named for this match, so they do not follow the team's line-up.
    home_named = models.BooleanField(default=False)
    away_named = models.BooleanField(default=False)

    confirmed_at = models.DateTimeField(null=True, blank=True)
    # A disputed game is never official.
    disputed = models.BooleanField(default=False)
    # The side that entered the score by its team link. The other side has to agree to it.
    reported_by = models.CharField(max_length=4, choices=Sides, blank=True)
    changed_at = models.DateTimeField(null=True, blank=True)
    # The tournament's revision at that change. Unlike the time, it never goes back.
    revision = models.PositiveBigIntegerField(default=0, editable=False)

    # A cache of what the hands, the penalties and the final score add up to. Only `recount` writes it.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    home_points = models.PositiveIntegerField(default=0)
    away_points = models.PositiveIntegerField(default=0)
    winner = models.CharField(max_length=4, choices=Sides, blank=True)
    absent = models.CharField(max_length=4, choices=Absent, blank=True)

    # A phone's sheet has parted from this one, and nobody has compared them yet. It is read with the game's facts.
    in_conflict = False
    # Its match has a result in games, or has been awarded. These are read with the game's facts too.
    in_games = False
    awarded = False

    class Meta:
        ordering = ["rotation", "table"]
        constraints = [models.UniqueConstraint(fields=["match", "rotation", "home_pair"], name="one_game_a_seating")]

    def __str__(self) -> str:
        if self.tournament.is_league:
            names = {"round": self.match.round.number, "match": self.match, "number": self.tournament.number_of(self)}
            return _("Round %(round)s, %(match)s, game %(number)s") % names
        place = {"round": self.match.round.number, "table": self.table, "rotation": self.rotation}
        if self.rotation == 1 == self.tournament.rotation_count:
            return _("Round %(round)s, table %(table)s") % place
        return _("Round %(round)s, table %(table)s, rotation %(rotation)s") % place

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.tournament.slug, self.pk])

    @property
    def tournament(self) -> Tournament:
        return self.match.round.tournament

    @property
    def score(self) -> tuple[int, int]:
        return self.home_points, self.away_points

    @property
    def finished(self) -> bool:
        return self.state in FINISHED_STATES

    @property
    def awaits_its_sheet(self) -> bool:
        """Says whether only its match's result in games is known. Nobody waits for the game, but it takes a score."""
        return self.in_games and self.state == Game.State.UNNEEDED

    @property
    def badge(self) -> tuple[str, str]:
        """Returns the style and the words of the game's state. A dispute is shown in place of any state."""
        if self.awaits_its_sheet:
            return self.state, str(_("No score given"))
        return ("error", str(_("Disputed"))) if self.disputed else (self.state, self.get_state_display())

    @property
    def seats(self) -> tuple[Player | None, ...]:
        return self.seat_0, self.seat_1, self.seat_2, self.seat_3

    @property
    def home_players(self) -> list[Player]:
        return [player for player in self.seats[0::2] if player]

    @property
    def away_players(self) -> list[Player]:
        return [player for player in self.seats[1::2] if player]


SEATS = ("seat_0", "seat_1", "seat_2", "seat_3")
# The games that a round still waits for.
OPEN_STATES = (Game.State.WAITING, Game.State.PLAYING, Game.State.PENDING)
FINISHED_STATES = (Game.State.PENDING, Game.State.OFFICIAL)
UNFINISHED_STATES = (Game.State.WAITING, Game.State.PLAYING)
UNBEGUN_STATES = (Game.State.WAITING, Game.State.UNNEEDED)
