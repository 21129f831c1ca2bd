"""The REST call for the log."""

from django_filters.utils import translate_validation
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

from desk.log.entries import read_entries
from desk.log.filters import LogFilter
from tournaments.api import TournamentView
from tournaments.models import LogEntry


class LogEntrySerializer(serializers.ModelSerializer):
    round = serializers.IntegerField(source="round_number", allow_null=True)
    who = serializers.CharField(read_only=True)
    text = serializers.CharField(read_only=True, help_text="In words, for people; it may change in any release.")

    class Meta:
        model = LogEntry
        fields = [
            *("at", "actor", "action", "round", "team_number", "game_uuid", "before", "after", "reason"),
            *("who", "text"),
        ]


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
PARAMETERS = [
    OpenApiParameter("actor", str, description="Such as `director:3`, or `table` for every table."),
    OpenApiParameter("action", str, description="Such as `hand.undone`, or `hand` for every change to a hand."),
    OpenApiParameter("round", int),
    OpenApiParameter("team", int, description="A team's id. Its games are included."),
    OpenApiParameter("table", int, description="The number in the hall."),
    OpenApiParameter("limit", int),
    OpenApiParameter("offset", int),
]


class LogView(TournamentView):
    directors_only = True

    @extend_schema(parameters=PARAMETERS, responses=LOG_PAGE)
    def get(self, request: Request, slug: str) -> Response:
        """Every change, the newest first."""
        tournament = self.tournament(slug=slug)
        chosen = LogFilter(request.query_params, tournament)
        if not chosen.is_valid():
            raise translate_validation(chosen.errors)
        pages = LogPages()
        readings = read_entries(tournament, pages.paginate_queryset(chosen.qs, request) or [])
        stored = LogEntrySerializer([reading.entry for reading in readings], many=True).data
        worded = [
            entry | {"who": reading.who, "text": reading.text} for entry, reading in zip(stored, readings, strict=True)
        ]
        return pages.get_paginated_response(worded)
