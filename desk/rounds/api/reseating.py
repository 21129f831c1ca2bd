"""The REST calls for the seats of a published round of individuals."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.rounds.api.publishing import ChangedRoundSerializer, TwoTeamsSerializer, answer_published
from desk.rounds.seat_changes import mark_player_absent, mark_player_present, swap_seats
from tournaments.api import TournamentView
from tournaments.models import Round


class PlayerAbsentSerializer(KnownFieldsOnly):
    reason = serializers.CharField(default="", allow_blank=True)


class SeatSwapSerializer(TwoTeamsSerializer, PlayerAbsentSerializer):
    pass


class SeatsCall(TournamentView):
    def round(self, slug: str, number: int, team_id: int | None = None) -> Round:
        tournament = self.tournament(slug=slug)
        if team_id is not None:
            get_object_or_404(tournament.teams, pk=team_id)
        return get_object_or_404(tournament.round_set, number=number)


class SwapSeatsView(SeatsCall):
    @extend_schema(request=SeatSwapSerializer, responses=ChangedRoundSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Two individuals change places. A score stays with its seat."""
        round, body = self.round(slug, number), validated(SeatSwapSerializer, request)
        one, other = body["teams"]
        swap_seats(round.tournament_id, number, one, other, self.actor, body["reason"])
        return answer_published(round, new=False)


class PlayerAbsentView(SeatsCall):
    @extend_schema(request=PlayerAbsentSerializer, responses=ChangedRoundSerializer)
    def put(self, request: Request, slug: str, number: int, team_id: int) -> Response:
        """The individual gets nothing for this round. A resting player takes the seat, or else the other three rest."""
        round, body = self.round(slug, number, team_id), validated(PlayerAbsentSerializer, request)
        mark_player_absent(round.tournament_id, number, team_id, self.actor, body["reason"])
        return answer_published(round, new=False)

    @extend_schema(responses={200: ChangedRoundSerializer})
    def delete(self, request: Request, slug: str, number: int, team_id: int) -> Response:
        """Undoes the absence, for as long as nobody has played in the individual's place."""
        round = self.round(slug, number, team_id)
        mark_player_present(round.tournament_id, number, team_id, self.actor)
        return answer_published(round, new=False)
