"""The REST calls for rounds."""

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from desk.rounds import publish_round
from gameplay.models import Game
from gameplay.recount import with_facts
from gameplay.serializers import GameSerializer
from tournaments import limits
from tournaments.api import KnownFieldsOnly, TournamentView, validated
from tournaments.models import Match, Round, Tournament
from tournaments.pairing import Pairing


class MatchSerializer(serializers.ModelSerializer):
    games = GameSerializer(many=True)

    class Meta:
        model = Match
        fields = ["id", "home", "away", "sitting", "starts_at", "venue", "games"]


class ListedRoundSerializer(serializers.ModelSerializer):
    class Meta:
        model = Round
        fields = ["number", "target", "time_limit"]


class RoundSerializer(ListedRoundSerializer):
    matches = MatchSerializer(many=True)

    class Meta(ListedRoundSerializer.Meta):
        fields = [*ListedRoundSerializer.Meta.fields, "matches"]


class NewRoundSerializer(KnownFieldsOnly):
    number = serializers.IntegerField(min_value=1)
    matches = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField(allow_null=True), min_length=2, max_length=2),
        required=False,
        allow_null=True,
    )
    target = serializers.IntegerField(min_value=1, max_value=limits.TARGET, required=False, allow_null=True)
    time_limit = serializers.IntegerField(min_value=1, max_value=limits.MINUTES, required=False, allow_null=True)

    def validate_matches(self, matches: list[list[int]] | None) -> list[Pairing] | None:
        if matches is None:
            return None
        if any(home is None for home, _away in matches):
            raise serializers.ValidationError(_("A bye is written [TEAM, null]."))
        return [Pairing(home, away) for home, away in matches]


def whole_rounds(tournament: Tournament) -> QuerySet[Round]:
    return tournament.round_set.published().prefetch_related(Prefetch("matches__games", with_facts(Game.objects.all())))


class RoundsView(TournamentView):
    @extend_schema(operation_id="rounds_list", responses=ListedRoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(ListedRoundSerializer(self.tournament(slug=slug).round_set.published(), many=True).data)

    @extend_schema(request=NewRoundSerializer, responses={201: RoundSerializer, 200: RoundSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Pairs and publishes a round. The same call again is answered with 200 and the same round."""
        tournament = self.tournament(slug=slug)
        body = validated(NewRoundSerializer, request)
        round, new = publish_round(tournament.pk, body.pop("number"), self.actor, body.pop("matches", None), **body)
        answer = RoundSerializer(whole_rounds(tournament).get(pk=round.pk)).data
        return Response(answer, status.HTTP_201_CREATED if new else status.HTTP_200_OK)


class RoundView(TournamentView):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        round = get_object_or_404(whole_rounds(self.tournament(slug=slug)), number=number)
        return Response(RoundSerializer(round).data)
