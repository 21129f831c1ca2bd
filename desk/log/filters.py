"""Narrows the log down, for its page and for the API."""

from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from gameplay.models import Game
from tournaments import limits
from tournaments.actors import Actor, ActorKind
from tournaments.logged_matches import numbers_logged
from tournaments.models import GAME_TEAMS, LARGEST_ID, MATCH_TEAMS, LogEntry, Match, Team, Tournament, any_of

Entries = QuerySet[LogEntry]


class WholeNumberFilter(filters.Filter):
    field_class = forms.IntegerField


class LogFilter(filters.FilterSet):
    """Give it one tournament's entries."""

    actor = filters.CharFilter(label=_("Who"), method="by_actor")
    action = filters.CharFilter(label=_("What"), method="by_action")
    round = WholeNumberFilter("round_number", label=_("Round"), min_value=1, max_value=2 * limits.ROUNDS)
    team = WholeNumberFilter(label=_("Team"), method="by_team", min_value=1, max_value=LARGEST_ID)
    table = WholeNumberFilter(label=_("Table"), method="by_table", min_value=1, max_value=limits.TABLES)

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament.log.all())
        self.tournament = tournament
        self.games = Game.objects.filter(match__round__tournament=tournament)

    def by_actor(self, entries: Entries, name: str, actor: str) -> Entries:
        """`table:3`, or `table` for all of that kind."""
        return entries.filter(Q(actor=actor) | Q(actor__startswith=f"{actor}:"))

    def by_action(self, entries: Entries, name: str, action: str) -> Entries:
        """`hand.undone`, or `hand` for all of that kind."""
        return entries.filter(Q(action=action) | Q(action__startswith=f"{action}."))

    def by_team(self, entries: Entries, name: str, team_id: int) -> Entries:
        team = Team.objects.filter(tournament=self.tournament, pk=team_id).first()
        if team is None:
            return entries.none()
        games = self.games.filter(any_of(GAME_TEAMS, [team]))
        by_its_link = Q(actor=str(Actor(ActorKind.TEAM, team.number)))
        # What concerns a whole match is logged under its home team.
        visits = Match.objects.filter(
            any_of(MATCH_TEAMS, [team]), round__number=OuterRef("round_number"), home__number=OuterRef("team_number")
        )
        as_visitor = Q(Exists(visits), action__startswith="match.")
        in_its_games = Q(game_uuid__in=games.values("uuid"))
        # Only an individual event has these, and few of them.
        seats = entries.filter(action__startswith="seat.").values_list("pk", "before", "after")
        moved = [pk for pk, *facts in seats if any(team.number in numbers_logged(each) for each in facts)]
        return entries.filter(Q(team_number=team.number) | in_its_games | by_its_link | as_visitor | Q(pk__in=moved))

    def by_table(self, entries: Entries, name: str, number: int) -> Entries:
        at_it = Q(game_uuid__in=self.games.filter(table=number).values("uuid"))
        by_its_code = Q(actor=str(Actor(ActorKind.TABLE, number)))
        return entries.filter(at_it | by_its_code | Q(after__table=number) | Q(before__table=number))
