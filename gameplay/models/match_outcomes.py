"""What is entered for a whole match, and counts in place of its sheet."""

from django.db import models

from gameplay.models.games import Sides
from tournaments import limits
from tournaments.models import Match, Version
from tournaments.models.sides import MatchSide


class MatchResult(Version):
    """Holds the games that each side won, and no points. It stands until the full sheet replaces it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    home_games = models.PositiveSmallIntegerField()
    away_games = models.PositiveSmallIntegerField()
    # A captain's result counts once it is confirmed. The desk's is confirmed as it is entered.
    confirmed_at = models.DateTimeField(null=True, blank=True)
    disputed = models.BooleanField(default=False)
    # The words of the team that disputes it.
    note = models.CharField(max_length=limits.REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match"], condition=models.Q(replaced_at=None), name="one_match_result")
        ]

    def __str__(self) -> str:
        return f"{self.home_games}–{self.away_games}"

    @property
    def games(self) -> tuple[int, int]:
        return self.home_games, self.away_games


class Award(Version):
    """Gives a played match to one side, as if by walkover. The match's sheet is kept."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="awards")
    winner = models.CharField(max_length=4, choices=Sides)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["match"], condition=models.Q(replaced_at=None), name="one_award")
        ]

    def __str__(self) -> str:
        return self.winner

    @property
    def side(self) -> MatchSide:
        return self.match.sides[self.winner == Sides.AWAY]
