"""The REST calls for what befalls a team: it leaves or returns, a reserve comes in, its account is adjusted."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from common.refusals import Refusal
from desk.teams.adjustments import adjust, cancel_adjustment
from desk.teams.api.entering import EnteredTeamSerializer, TeamCall, TeamSerializer
from desk.teams.players import Step, substitute
from desk.teams.withdrawals import disqualify_team, return_team, withdraw_team
from tournaments import limits


class LeavingSerializer(KnownFieldsOnly):
    reason = serializers.CharField(default="", allow_blank=True)
    annul = serializers.BooleanField(default=False, help_text="Takes all its matches out of everybody's figures.")


class ReturningSerializer(KnownFieldsOnly):
    reason = serializers.CharField(default="", allow_blank=True)
    from_round = serializers.IntegerField(min_value=1, max_value=limits.ROUNDS, required=False)


class SubstitutionSerializer(KnownFieldsOnly):
    leaving = serializers.IntegerField()
    reserve = serializers.IntegerField(required=False)
    name = serializers.CharField(required=False)
    licence = serializers.CharField(default="", allow_blank=True, help_text="Of the player who comes in.")
    from_round = serializers.IntegerField(min_value=1, max_value=limits.ROUNDS, required=False)
    from_rotation = serializers.IntegerField(min_value=1, max_value=limits.ROTATIONS + 1, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("reserve" in attrs) == ("name" in attrs):
            raise serializers.ValidationError({"reserve": [_("Choose a reserve, or give a new player's name.")]})
        if "from_rotation" in attrs and "from_round" not in attrs:
            raise serializers.ValidationError({"from_round": [self.fields["from_round"].error_messages["required"]]})
        return attrs


class AdjustmentSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(read_only=True)
    points = serializers.IntegerField(default=0)
    match_points = serializers.IntegerField(default=0)
    round = serializers.IntegerField(source="round_number", required=False)
    reason = serializers.CharField()


class WithdrawView(TeamCall):
    @extend_schema(request=LeavingSerializer, responses=TeamSerializer)
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """The team's results stay, unless `annul` is true, and its unfinished games become walkovers."""
        team = self.team(slug, team_id)
        withdraw_team(team.tournament_id, team.pk, self.actor, **validated(LeavingSerializer, request))
        return self.answer(slug, team_id)


class DisqualifyView(TeamCall):
    @extend_schema(request=LeavingSerializer, responses=TeamSerializer)
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """As a withdrawal, but it needs a reason, and the team has no final place."""
        team = self.team(slug, team_id)
        disqualify_team(team.tournament_id, team.pk, self.actor, **validated(LeavingSerializer, request))
        return self.answer(slug, team_id)


class ReturnView(TeamCall):
    @extend_schema(request=ReturningSerializer, responses=TeamSerializer)
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """The walkovers that its leaving gave are lifted in the rounds still ahead, or else from `from_round` on."""
        team = self.team(slug, team_id)
        return_team(team.tournament_id, team.pk, self.actor, **validated(ReturningSerializer, request))
        return self.answer(slug, team_id)


class SubstituteView(TeamCall):
    @extend_schema(request=SubstitutionSerializer, responses=EnteredTeamSerializer)
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """A reserve, or a new player by `name`, takes the place of `leaving`.

        That holds from `from_round` and `from_rotation` on, or else in the games that have not begun.
        """
        team, body = self.team(slug, team_id), validated(SubstitutionSerializer, request)
        start = Step(body["from_round"], body.get("from_rotation", 1)) if "from_round" in body else None
        coming = body.get("name") or body["reserve"]
        substitute(team.tournament_id, team.pk, body["leaving"], coming, self.actor, start, body["licence"])
        return self.answer_with_warnings(slug, team_id)


class AdjustmentsView(TeamCall):
    @extend_schema(responses=AdjustmentSerializer(many=True))
    def get(self, request: Request, slug: str, team_id: int) -> Response:
        adjustments = self.team(slug, team_id).adjustments.current().order_by("pk")
        return Response(AdjustmentSerializer(adjustments, many=True).data)

    @extend_schema(request=AdjustmentSerializer, responses={201: AdjustmentSerializer})
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """Adds to the team's points or match points. Fewer than none takes away."""
        team = self.team(slug, team_id)
        try:
            made = adjust(team.tournament_id, team.pk, self.actor, **validated(AdjustmentSerializer, request))
        except Refusal as refusal:
            refusal.field = "round" if refusal.field == "round_number" else refusal.field
            raise
        return Response(AdjustmentSerializer(made).data, status.HTTP_201_CREATED)


class AdjustmentView(TeamCall):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, team_id: int, adjustment_id: int) -> Response:
        team = self.team(slug, team_id)
        cancel_adjustment(team.tournament_id, get_object_or_404(team.adjustments, pk=adjustment_id).pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)
