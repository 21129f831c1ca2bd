"""The REST calls for rounds."""

from datetime import datetime
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.rounds.draft_checks import left_out_warning
from desk.rounds.late_matches import pair_late
from desk.rounds.publishing import TERMS, change_round, publish_round, publish_schedule, take_back_round
from gameplay.facts import with_facts
from gameplay.match_facts import MATCH_FACTS
from gameplay.match_serializers import AwardSerializer, MatchResultSerializer
from gameplay.models import Game
from gameplay.serializers import GameSerializer
from scoring.champions import final_places_of
from tournaments.access import in_time_zone_of
from tournaments.api import TournamentView
from tournaments.models import MATCH_TEAMS, Match, Round, Tournament
from tournaments.models.checks import check_year
from tournaments.pairing import Pairing, explain


@extend_schema_field(str)
class WhyField(serializers.ReadOnlyField):
    def to_representation(self, value: Any) -> str:
        return explain(value)


class MomentField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        # Before the conversion, which overflows at either end of the calendar.
        check_year(value)
        return super().enforce_timezone(value)


@extend_schema_field(
    {"oneOf": [{"type": "integer"}, {"type": "array", "items": {"type": "integer"}, "minItems": 1, "maxItems": 2}]}
)
class SideField(serializers.ListField):
    """Reads one side of a match: a team, or two players who are partners in this round."""

    child = serializers.IntegerField()

    def to_internal_value(self, data: Any) -> list[int]:
        return super().to_internal_value(data) if isinstance(data, list) else [self.child.run_validation(data)]


def _with_partner(side: list[int]) -> tuple[int, int | None]:
    return side[0], side[1] if len(side) > 1 else None


class PairingsField(serializers.ListField):
    child = serializers.ListField(
        child=SideField(allow_null=True, min_length=1, max_length=2), min_length=2, max_length=2
    )

    def to_internal_value(self, data: Any) -> list[Pairing]:
        pairings = []
        for home_side, away_side in super().to_internal_value(data):
            if home_side is None:
                raise serializers.ValidationError(_("A bye is written [TEAM, null]."))
            home, home_partner = _with_partner(home_side)
            away, away_partner = _with_partner(away_side) if away_side else (None, None)
            pairings.append(Pairing(home, away, home_partner=home_partner, away_partner=away_partner))
        return pairings


class MatchSerializer(serializers.ModelSerializer):
    games = GameSerializer(many=True)
    why = WhyField()
    result = MatchResultSerializer(allow_null=True, read_only=True)
    award = AwardSerializer(allow_null=True, read_only=True)
    when = serializers.DateTimeField(read_only=True, allow_null=True, help_text="`starts_at`, or else the calendar's.")
    where = serializers.CharField(read_only=True, help_text="`venue`, or else the home team's.")

    class Meta:
        model = Match
        fields = ["id", *MATCH_TEAMS, "first_table", "sitting", "starts_at", "venue", "postponed", "why", "games"]
        fields += ["result", "award", "when", "where"]


class ListedRoundSerializer(serializers.ModelSerializer):
    class Meta:
        model = Round
        fields = ["number", "knockout", *TERMS]


class RoundSerializer(ListedRoundSerializer):
    matches = MatchSerializer(many=True)

    class Meta(ListedRoundSerializer.Meta):
        fields = [*ListedRoundSerializer.Meta.fields, "matches"]


class ChangedRoundSerializer(RoundSerializer):
    warnings = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Names those with neither a match nor a bye, if any."
    )

    class Meta(RoundSerializer.Meta):
        fields = [*RoundSerializer.Meta.fields, "warnings"]


class RoundTermsSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    starts_at = MomentField(required=False, allow_null=True)

    class Meta:
        model = Round
        fields = [*TERMS]


class NewRoundSerializer(RoundTermsSerializer):
    number = serializers.IntegerField(min_value=1)
    matches = PairingsField(required=False, allow_null=True)

    class Meta(RoundTermsSerializer.Meta):
        fields = ["number", "matches", *TERMS]


class TwoTeamsSerializer(KnownFieldsOnly):
    teams = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)


class TwoSidesSerializer(KnownFieldsOnly):
    teams = serializers.ListField(child=SideField(min_length=1, max_length=2), min_length=2, max_length=2)


class FinalPlaceSerializer(serializers.Serializer):
    place = serializers.IntegerField()
    team = serializers.IntegerField(source="team.pk")
    name = serializers.CharField(source="team.name")
    group = serializers.IntegerField(allow_null=True, help_text="Set where each group has places of its own.")


def whole_rounds(tournament: Tournament) -> QuerySet[Round]:
    matches = Prefetch("matches", Match.objects.select_related("home"))
    games = Prefetch("matches__games", with_facts(Game.objects.all()))
    facts = (f"matches__{name}" for name in MATCH_FACTS)
    return tournament.round_set.published().prefetch_related(matches, games, *facts)


def answer_published(round: Round, new: bool) -> Response:
    answer = RoundSerializer(get_object_or_404(whole_rounds(round.tournament), pk=round.pk)).data
    if warning := left_out_warning(round):
        answer["warnings"] = [warning]
    return Response(answer, status.HTTP_201_CREATED if new else status.HTTP_200_OK)


class RoundsView(TournamentView):
    @extend_schema(operation_id="rounds_list", responses=ListedRoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(ListedRoundSerializer(self.tournament(slug=slug).round_set.published(), many=True).data)

    @extend_schema(request=NewRoundSerializer, responses={201: ChangedRoundSerializer, 200: ChangedRoundSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Pairs and publishes a round. The same call again is answered with 200 and the same round."""
        tournament = self.tournament(slug=slug)
        with in_time_zone_of(tournament):
            body = validated(NewRoundSerializer, request)
        number, by_hand = body.pop("number"), body.pop("matches", None)
        return answer_published(*publish_round(tournament.pk, number, self.actor, by_hand, **body))


class RoundView(TournamentView):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        round = get_object_or_404(whole_rounds(self.tournament(slug=slug)), number=number)
        return Response(RoundSerializer(round).data)

    @extend_schema(request=RoundTermsSerializer, responses=ListedRoundSerializer)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """Sets the target, the time limit or the start of a round or a draft. A new target scores its games again."""
        tournament = self.tournament(slug=slug)
        get_object_or_404(tournament.round_set, number=number)
        with in_time_zone_of(tournament):
            terms = validated(RoundTermsSerializer, request, partial=True)
        return Response(ListedRoundSerializer(change_round(tournament.pk, number, terms, self.actor)).data)


class TakeBackView(TournamentView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Makes the latest round a draft again, if it has no results."""
        tournament = self.tournament(slug=slug)
        take_back_round(tournament.pk, get_object_or_404(tournament.round_set, number=number).number, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PairLateView(TournamentView):
    @extend_schema(request=TwoSidesSerializer, responses=ChangedRoundSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Seats two teams, or two pairs of individuals, that have no opponent in a published round."""
        tournament, sides = self.tournament(slug=slug), validated(TwoSidesSerializer, request)["teams"]
        get_object_or_404(tournament.round_set, number=number)
        (one, one_partner), (other, other_partner) = map(_with_partner, sides)
        round = pair_late(tournament.pk, number, one, other, self.actor, one_partner, other_partner)
        return answer_published(round, new=False)


class ScheduleView(TournamentView):
    @extend_schema(request=None, responses=ListedRoundSerializer(many=True))
    def post(self, request: Request, slug: str) -> Response:
        """Publishes every round that is left of a round robin."""
        tournament = self.tournament(slug=slug)
        publish_schedule(tournament.pk, self.actor)
        return Response(ListedRoundSerializer(tournament.round_set.published(), many=True).data)


class PlacesView(TournamentView):
    @extend_schema(responses=FinalPlaceSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The final places, best first. Empty until the tournament is played out or finished."""
        return Response(FinalPlaceSerializer(final_places_of(self.tournament(slug=slug)), many=True).data)
