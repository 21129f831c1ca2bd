"""The REST calls for the season's calendar, and for what is pending."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import GivesWay, KnownFieldsOnly, TimeOfDayField, validated
from desk.calendar.cadence import MOST_SKIPPED, MOST_WEEKS, Cadence
from desk.calendar.dating import date_rounds
from scoring.api.rankings import ScoreboardView
from scoring.calendar.clashes import clashes_on
from scoring.calendar.fixtures import pending_fixtures, season_on
from scoring.calendar.pending import Pending
from tournaments import limits
from tournaments.models.checks import check_year


class CadenceSerializer(KnownFieldsOnly):
    first = serializers.DateField(validators=[check_year])
    time = TimeOfDayField(help_text="As `20:30`, in the tournament's zone.")
    every = serializers.IntegerField(default=1, min_value=1, max_value=MOST_WEEKS, help_text="In weeks.")
    skipped = serializers.ListField(child=serializers.DateField(), default=list, max_length=MOST_SKIPPED)
    from_round = serializers.IntegerField(default=1, min_value=1, max_value=limits.ROUNDS)
    alternate = serializers.BooleanField(default=False, help_text="Teams that share a venue take turns at home.")


class FixtureSerializer(GivesWay):
    id = serializers.IntegerField(source="match.pk")
    round = serializers.IntegerField(source="match.round.number")
    home = serializers.IntegerField(source="match.home_id")
    away = serializers.IntegerField(source="match.away_id", allow_null=True)
    when = serializers.DateTimeField(source="match.when", allow_null=True)
    where = serializers.CharField(source="match.where")
    score = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    pending = serializers.ChoiceField(Pending.values, allow_null=True)


class MatchDaySerializer(serializers.Serializer):
    number = serializers.IntegerField(source="round.number")
    starts_at = serializers.DateTimeField(source="round.starts_at", allow_null=True)
    matches = FixtureSerializer(many=True, source="fixtures")


class ClashSerializer(serializers.Serializer):
    code = serializers.CharField(help_text="`shared_venue` or `same_day`.")
    detail = serializers.CharField(source="__str__")
    matches: serializers.Field = serializers.PrimaryKeyRelatedField(
        many=True, read_only=True, pk_field=serializers.IntegerField()
    )


class CalendarSerializer(serializers.Serializer):
    rounds = MatchDaySerializer(many=True)
    warnings = ClashSerializer(many=True)


class CalendarView(ScoreboardView):
    @extend_schema(responses=CalendarSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Every published match, with the date and the venue that hold for it."""
        board = self.board(slug)
        return Response(CalendarSerializer({"rounds": season_on(board), "warnings": clashes_on(board)}).data)

    @extend_schema(request=CadenceSerializer, responses=CalendarSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Dates the rounds from `from_round` on. A round robin is first published to its end."""
        tournament, body = self.tournament(slug=slug), validated(CadenceSerializer, request)
        cadence = Cadence(body["first"], body["time"], body["every"], frozenset(body["skipped"]))
        date_rounds(tournament.pk, cadence, self.actor, from_round=body["from_round"], alternate=body["alternate"])
        return self.get(request, slug)


class PendingView(ScoreboardView):
    @extend_schema(responses=FixtureSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The matches that are put off, overdue, unconfirmed or disputed."""
        return Response(FixtureSerializer(pending_fixtures(self.board(slug)), many=True).data)
