"""The REST calls for suspensions, and for a match's line-up."""

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.discipline.notices import notices_of
from desk.discipline.suspensions import lift_suspension, standing_suspensions, suspend
from desk.rounds.api.matches import MatchCall
from desk.teams.api.entering import TeamCall
from gameplay.lineups import give_lineup, lineup_in
from gameplay.serializers import an_id
from tournaments import limits
from tournaments.models import Match, Suspension


class SuspensionSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(read_only=True)
    player = an_id(source="player_id")
    from_round = serializers.IntegerField(
        min_value=1, max_value=limits.ROUNDS, required=False, help_text="By default, the team's next round."
    )
    to_round = serializers.IntegerField(
        min_value=1,
        max_value=limits.ROUNDS,
        required=False,
        help_text="By default, the same as `from_round`.",
    )
    reason = serializers.CharField()
    warnings = serializers.SerializerMethodField()

    def get_warnings(self, suspension: Suspension) -> list[str]:
        return [notice.warning for notice in notices_of([suspension]) if notice.warning]


class MatchLineupSerializer(KnownFieldsOnly):
    players = serializers.ListField(
        child=an_id(allow_null=True), max_length=limits.PLAYERS_PER_TEAM, help_text="In pair order; null is nobody."
    )


class SuspensionsView(TeamCall):
    directors_only = True

    @extend_schema(responses=SuspensionSerializer(many=True))
    def get(self, request: Request, slug: str, team_id: int) -> Response:
        team = self.team(slug, team_id)
        suspensions = standing_suspensions(team.tournament).filter(player__team=team)
        return Response(SuspensionSerializer(suspensions, many=True).data)

    @extend_schema(request=SuspensionSerializer, responses={201: SuspensionSerializer})
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """The player's seat is left empty in those rounds, and a line-up that names them is refused."""
        team = self.team(slug, team_id)
        made = suspend(team.tournament_id, team.pk, by=self.actor, **validated(SuspensionSerializer, request))
        return Response(SuspensionSerializer(made).data, status.HTTP_201_CREATED)


class SuspensionView(TeamCall):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, team_id: int, suspension_id: int) -> Response:
        team = self.team(slug, team_id)
        suspension = get_object_or_404(Suspension, player__team=team, pk=suspension_id)
        lift_suspension(team.tournament_id, suspension.pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MatchLineupView(MatchCall):
    directors_only = True

    @extend_schema(responses=MatchLineupSerializer)
    def get(self, request: Request, slug: str, match_id: int, team_id: int) -> Response:
        return Response({"players": lineup_in(self._match_of(slug, match_id, team_id), team_id)})

    @extend_schema(request=MatchLineupSerializer, responses=MatchLineupSerializer)
    def put(self, request: Request, slug: str, match_id: int, team_id: int) -> Response:
        """Seats the team's players in this match's games that have not begun."""
        match = self._match_of(slug, match_id, team_id)
        give_lineup(match, team_id, validated(MatchLineupSerializer, request)["players"], self.actor)
        return Response({"players": lineup_in(match, team_id)})

    def _match_of(self, slug: str, match_id: int, team_id: int) -> Match:
        match = self.match(slug, match_id)
        if match.is_bye or team_id not in match.team_ids:
            raise Http404
        return match
