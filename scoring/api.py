"""The REST call for the standings."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.ranking import CRITERIA
from scoring.standings import ALWAYS_SHOWN, standings_as_data
from tournaments.api import TournamentView


class StandingSerializer(serializers.Serializer):
    rank = serializers.IntegerField()
    team = serializers.IntegerField()
    name = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field]:
        return super().get_fields() | {
            name: serializers.IntegerField(required=name in ALWAYS_SHOWN) for name in CRITERIA
        }


class StandingsView(TournamentView):
    @extend_schema(responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The teams in rank order, each with every criterion of the tournament's ranking."""
        return Response(standings_as_data(self.tournament(slug=slug)))
