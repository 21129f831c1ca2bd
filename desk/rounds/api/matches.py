"""The REST calls for one match."""

from django.db.models import Prefetch
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.rounds.api.publishing import MatchSerializer, MomentField
from desk.rounds.match_changes import (
    PLAN,
    drop_deciding_game,
    mark_absent,
    mark_present,
    plan_match,
    start_deciding_game,
)
from gameplay.facts import with_facts
from gameplay.match_facts import MATCH_FACTS
from gameplay.models import Game
from gameplay.serializers import GameSerializer
from tournaments.access import in_time_zone_of
from tournaments.api import TournamentView
from tournaments.choices import Absent
from tournaments.models import Match


class MatchPlanSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    starts_at = MomentField(required=False, allow_null=True)

    class Meta:
        model = Match
        fields = [*PLAN]


class TeamAbsentSerializer(KnownFieldsOnly):
    absent = serializers.ChoiceField(Absent.values)
    reason = serializers.CharField(default="", allow_blank=True)


class DecidingPairsSerializer(KnownFieldsOnly):
    home_pair = serializers.IntegerField(default=1)
    away_pair = serializers.IntegerField(default=1)


class MatchCall(TournamentView):
    def match(self, slug: str, match_id: int) -> Match:
        matches = Match.objects.filter(round__in=self.tournament(slug=slug).round_set.published())
        facts = Prefetch("games", with_facts(Game.objects.all())), *MATCH_FACTS
        return get_object_or_404(matches.select_related("round__tournament").prefetch_related(*facts), pk=match_id)

    def answer(self, slug: str, match_id: int) -> Response:
        return Response(MatchSerializer(self.match(slug, match_id)).data)


class MatchView(MatchCall):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, slug: str, match_id: int) -> Response:
        return self.answer(slug, match_id)

    @extend_schema(request=MatchPlanSerializer, responses=MatchSerializer)
    def patch(self, request: Request, slug: str, match_id: int) -> Response:
        """Sets the date and the venue, or puts the match off. A time with no offset is in the tournament's zone."""
        tournament = self.match(slug, match_id).round.tournament
        with in_time_zone_of(tournament):
            plan = validated(MatchPlanSerializer, request, partial=True)
        plan_match(tournament.pk, match_id, plan, self.actor)
        return self.answer(slug, match_id)


class TeamAbsentView(MatchCall):
    @extend_schema(request=TeamAbsentSerializer, responses=MatchSerializer)
    def put(self, request: Request, slug: str, match_id: int) -> Response:
        """Makes every unfinished game of the match a walkover."""
        match, body = self.match(slug, match_id), validated(TeamAbsentSerializer, request)
        mark_absent(match.round.tournament_id, match_id, Absent(body["absent"]), self.actor, body["reason"])
        return self.answer(slug, match_id)

    @extend_schema(responses={200: MatchSerializer})
    def delete(self, request: Request, slug: str, match_id: int) -> Response:
        """Lifts the match's walkovers."""
        mark_present(self.match(slug, match_id).round.tournament_id, match_id, self.actor)
        return self.answer(slug, match_id)


class DecidingGameView(MatchCall):
    @extend_schema(request=DecidingPairsSerializer, responses={201: GameSerializer, 200: GameSerializer})
    def post(self, request: Request, slug: str, match_id: int) -> Response:
        """Adds the deciding game to the last match of a level knockout match-up."""
        match, pairs = self.match(slug, match_id), validated(DecidingPairsSerializer, request)
        game, new = start_deciding_game(match.round.tournament_id, match_id, self.actor, **pairs)
        answer = GameSerializer(with_facts(Game.objects.all()).get(pk=game.pk)).data
        return Response(answer, status.HTTP_201_CREATED if new else status.HTTP_200_OK)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, match_id: int) -> Response:
        """Removes a deciding game that has not begun."""
        drop_deciding_game(self.match(slug, match_id).round.tournament_id, match_id, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)
