"""What is entered on a game's sheet."""

from django.db import models
from django.utils.translation import gettext_lazy as _

import domino
from gameplay.models.games import Ends, Game, Sides
from tournaments.choices import Absent
from tournaments.models import Player, Version


class Hand(Version):
    game = models.ForeignKey(Game, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()
    # The sender's own name for this hand, by which a second sending is known. A correction needs none.
    key = models.CharField(max_length=200, blank=True)
    entry = models.JSONField()
    time_up = models.BooleanField(default=False)
    # Of a hand played on screen: what it was dealt from, and the plays, counted from 1, that a bot made for a player.
    seed = models.CharField(max_length=64, blank=True, editable=False)
    timed_out = models.JSONField(default=list, blank=True)

    # What the rules engine answered.
    end = models.CharField(max_length=6, choices=Ends)
    winner = models.CharField(max_length=4, choices=Sides, blank=True)
    home_points = models.PositiveIntegerField()
    away_points = models.PositiveIntegerField()
    # False where a correction has ended the game before this hand.
    counted = models.BooleanField(default=True)

    scored: tuple[domino.Game, domino.Result] | None = None

    class Meta:
        ordering = ["number", "id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], condition=~models.Q(key=""), name="one_hand_a_key"),
            models.UniqueConstraint(
                fields=["game", "number"], condition=models.Q(replaced_at=None), name="one_hand_a_number"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.home_points}–{self.away_points}"


class FinalScore(Version):
    """Holds a paper sheet's last line, or a walkover. While it stands, it counts in place of the game's hands."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="final_scores")
    # Empty in a walkover, whose score follows from the tournament's settings.
    score = models.JSONField(null=True, blank=True)
    time_up = models.BooleanField(default=False)
    absent = models.CharField(max_length=4, choices=Absent, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game"], condition=models.Q(replaced_at=None), name="one_final_score")
        ]

    def __str__(self) -> str:
        return str(self.absent or self.score)


class Penalty(Version):
    """Gives points to the opponents of the side at fault, or a card to that side, or both."""

    class Card(models.TextChoices):
        YELLOW = "yellow", _("Yellow card")
        RED = "red", _("Red card")
        BLACK = "black", _("Black card")

    game = models.ForeignKey(Game, models.CASCADE, related_name="penalties")
    key = models.CharField(max_length=200, blank=True)
    hand_number = models.PositiveSmallIntegerField()
    against = models.CharField(max_length=4, choices=Sides)
    points = models.PositiveIntegerField()
    card = models.CharField(max_length=6, choices=Card, blank=True)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="penalties")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], condition=~models.Q(key=""), name="one_penalty_a_key")
        ]

    def __str__(self) -> str:
        return f"{self.against}: {self.points}"
