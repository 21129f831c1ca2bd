"""An edition names the state of all that a public answer is made from. Answers are shared within one edition."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

from django.db.models import Count, Max, Min, QuerySet, Sum
from django.urls import ResolverMatch
from django.utils import timezone

from capicua.help.urls import PREFIX as HELP
from common.lookups import LARGEST_ID
from gameplay.event_size import has_many_teams
from gameplay.models import Clock
from scoring.ranking.in_play import ONE_DAY_OF_PLAY
from seasons import prefixes
from seasons.models import Season
from seasons.ranking.current import has_many_players
from tournaments.accounts.credentials import needs_setup
from tournaments.models import Match, Round, Tournament

OF_A_TOURNAMENT = ("t/<slug:slug>/", "api/v1/tournaments/<slug:slug>/")
OF_A_SEASON = (prefixes.PUBLIC, prefixes.API)
OF_A_GAME = "api/v1/games/<int:game_id>/"
OF_THE_SITE = ("", "api/v1/tournaments/", "api/v1/schema/", "api/v1/archives/schema/")
# This bounds what no revision tells of, such as a change made by hand in the database.
LONGEST_SECONDS = 60.0


@dataclass(frozen=True)
class Subject:
    """Says what an answer is about: a tournament, by its slug or by a game; a season; or else the whole site."""

    slug: str | None = None
    game: int | None = None
    season: str | None = None

    @classmethod
    def of(cls, route: ResolverMatch) -> Self | None:
        """Returns None for an address that is not the public's. Any text in one but the slug may be a secret."""
        # The help's addresses hold only the names of its pages.
        if route.route.startswith(HELP):
            return cls()
        numbers = [value for name, value in route.kwargs.items() if name not in ("slug", "season")]
        if not all(isinstance(number, int) and number <= LARGEST_ID for number in numbers):
            return None
        if route.route.startswith(OF_A_TOURNAMENT):
            return cls(slug=route.kwargs["slug"])
        if route.route.startswith(OF_A_SEASON):
            return cls(season=route.kwargs["season"])
        if route.route.startswith(OF_A_GAME):
            return cls(game=route.kwargs["game_id"])
        return cls() if route.route in OF_THE_SITE else None

    def edition(self) -> Hashable | None:
        """Returns None for a tournament or a season that is private, or is not there."""
        if self.season is not None:
            return next((season.edition() for season in self._seasons()), None)
        if self.slug is not None or self.game is not None:
            # A new tournament may take a deleted one's slug, and reach the same revision.
            return self._tournaments().values_list("pk", "uuid", "revision").first()
        # Revisions and ids only rise, so no change leaves all three as they were.
        totals = Tournament.objects.aggregate(Count("pk"), Max("pk"), Sum("revision"))
        return *totals.values(), needs_setup()

    def seconds_unchanged(self) -> float:
        """Says how long an edition holds: with no change to tell of it, a date comes or a clock runs out."""
        if self.season is not None:
            return LONGEST_SECONDS
        now, tournaments = timezone.now(), self._tournaments()
        matches = Match.objects.filter(round__tournament__in=tournaments)
        seconds = LONGEST_SECONDS
        for rows, column, since in (
            (Round.objects.filter(tournament__in=tournaments), "starts_at", now),
            (Clock.objects.filter(round__tournament__in=tournaments), "ends_at", now),
            (matches, "starts_at", now),
            (matches, "starts_at", now - ONE_DAY_OF_PLAY),
        ):
            if moment := rows.filter(**{f"{column}__gt": since}).aggregate(first=Min(column))["first"]:
                seconds = min(seconds, (moment - since).total_seconds())
        return seconds

    def is_large(self) -> bool:
        """Says whether an answer may take seconds. One about a single game, or the list of tournaments, never does."""
        if self.season is not None:
            return any(map(has_many_players, self._seasons()))
        return self.slug is not None and any(map(has_many_teams, self._tournaments().values_list("pk", flat=True)))

    def _seasons(self) -> QuerySet[Season]:
        return Season.objects.filter(public=True, slug=self.season)

    def _tournaments(self) -> QuerySet[Tournament]:
        public = Tournament.objects.filter(public=True)
        if self.slug is not None:
            return public.filter(slug=self.slug)
        return public if self.game is None else public.filter(round__matches__games=self.game)
