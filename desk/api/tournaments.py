"""The REST calls for a tournament, its settings and its log."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, status
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

import domino
from desk.settings import SETTINGS
from desk.tournaments import change_settings, create_tournament
from gameplay.serializers import two_scores
from scoring.ranking import CRITERIA
from tournaments.access import visible_to
from tournaments.api import KnownFieldsOnly, TournamentView, validated
from tournaments.models import LogEntry, Tournament
from tournaments.schedule import planned_rounds


class TournamentSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    rules = serializers.ChoiceField(list(domino.PRESETS), required=False)
    options = serializers.DictField(required=False)
    match_points = serializers.ListField(child=serializers.IntegerField(), required=False, min_length=3, max_length=3)
    ranking = serializers.ListField(child=serializers.ChoiceField(list(CRITERIA)), required=False, allow_empty=False)
    walkover_score = two_scores(required=False, allow_null=True)
    planned_rounds = serializers.SerializerMethodField()

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "planned_rounds", "demo", "revision", "finished_at"]
        read_only_fields = ["demo", "finished_at"]
        # That a slug is free is for the door to find, as only it can do so without a race.
        extra_kwargs = {"slug": {"required": False, "validators": []}}

    def get_planned_rounds(self, tournament: Tournament) -> int:
        return planned_rounds(tournament)


class ListedTournamentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Tournament
        fields = ["slug", "name", "public", "demo"]


class TournamentsView(TournamentView):
    @extend_schema(operation_id="tournaments_list", responses=ListedTournamentSerializer(many=True))
    def get(self, request: Request) -> Response:
        return Response(ListedTournamentSerializer(visible_to(request.user), many=True).data)

    @extend_schema(request=TournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        if not getattr(request.user, "is_director", False):
            self.permission_denied(request, _("Only a director may make a tournament."))
        tournament = create_tournament(validated(TournamentSerializer, request), self.actor)
        return Response(TournamentSerializer(tournament).data, status.HTTP_201_CREATED)


class SettingsView(TournamentView):
    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(TournamentSerializer(self.tournament(slug=slug)).data)

    @extend_schema(request=TournamentSerializer, responses=TournamentSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Changes settings. Games that have been played are scored again under the new ones."""
        tournament = self.tournament(slug=slug)
        settings = validated(TournamentSerializer, request, partial=True)
        return Response(TournamentSerializer(change_settings(tournament.pk, settings, self.actor)).data)


class LogEntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = LogEntry
        fields = ["at", "actor", "action", "round_number", "team_number", "game_uuid", "before", "after", "reason"]


class LogPages(LimitOffsetPagination):
    default_limit = 100
    max_limit = 1000


LOG_PAGE = inline_serializer(
    "LogPage",
    {
        "count": serializers.IntegerField(),
        "next": serializers.CharField(allow_null=True),
        "previous": serializers.CharField(allow_null=True),
        "results": LogEntrySerializer(many=True),
    },
)


class LogView(TournamentView):
    directors_only = True

    @extend_schema(responses=LOG_PAGE)
    def get(self, request: Request, slug: str) -> Response:
        """Every change, the newest first, in pages by `limit` and `offset`."""
        pages = LogPages()
        entries = pages.paginate_queryset(self.tournament(slug=slug).log.all(), request)
        return pages.get_paginated_response(LogEntrySerializer(entries, many=True).data)
