"""The REST calls for a season: its settings, events, directors, log and archive."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from common.refusals import Refusal
from files.api import A_FILE, FileCall
from seasons.archive.packing import archive_download
from seasons.archive.unpacking import import_season
from seasons.desk.directors import add_director, remove_director
from seasons.desk.event_list import put_event, remove_event
from seasons.desk.lifecycle import SEASON_SETTINGS, change_season, create_season, delete_season
from seasons.models import MOST_WEIGHT, Season, SeasonLogEntry
from seasons.rights import SeasonView, directs, seasons_directed_by
from tournaments import limits
from tournaments.access import visible_to
from tournaments.models import User


class SeasonEventSerializer(KnownFieldsOnly):
    slug = serializers.CharField(source="tournament.slug", read_only=True)
    name = serializers.CharField(source="tournament.name", read_only=True)
    weight = serializers.DecimalField(5, 2, coerce_to_string=False, min_value=0, max_value=MOST_WEIGHT, required=False)


class SeasonSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    place_points = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=limits.POINTS), max_length=limits.TEAMS, required=False
    )
    tournaments = serializers.SerializerMethodField()

    class Meta:
        model = Season
        fields = [*SEASON_SETTINGS, "tournaments"]
        # That a slug is free is for the door to find, as only it can do so without a race.
        extra_kwargs = {"slug": {"required": False, "validators": []}}

    @extend_schema_field(SeasonEventSerializer(many=True))
    def get_tournaments(self, season: Season) -> Any:
        user, events = self.context["user"], season.events.select_related("tournament")
        shown = events if directs(user, season) else events.filter(tournament__in=visible_to(user))
        return SeasonEventSerializer(shown, many=True).data


class NewSeasonSerializer(SeasonSerializer):
    start_from = serializers.SlugField(required=False, help_text="A season that you direct, for its register.")

    class Meta(SeasonSerializer.Meta):
        fields = [*SeasonSerializer.Meta.fields, "start_from"]


class SeasonDirectorSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(source="username")


class SeasonLogSerializer(serializers.ModelSerializer):
    class Meta:
        model = SeasonLogEntry
        fields = ["id", "at", "actor", "action", "before", "after"]


def _answer(request: Request, season: Season, code: int = status.HTTP_200_OK) -> Response:
    return Response(SeasonSerializer(season, context={"user": request.user}).data, code)


class SeasonsView(SeasonView):
    permission_classes = [IsAuthenticated]

    @extend_schema(operation_id="seasons_list", responses=SeasonSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The seasons that you direct."""
        seasons = seasons_directed_by(request.user)
        return Response(SeasonSerializer(seasons, many=True, context={"user": request.user}).data)

    @extend_schema(request=NewSeasonSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request) -> Response:
        if not getattr(request.user, "is_director", False):
            self.permission_denied(request, _("Only a director may make a season."))
        settings, earlier = validated(NewSeasonSerializer, request), None
        if slug := settings.pop("start_from", None):
            earlier = seasons_directed_by(request.user).filter(slug=slug).first()
            if earlier is None:
                raise Refusal(_("Name a season that you direct."), field="start_from")
        return _answer(request, create_season(settings, self.actor, earlier=earlier), status.HTTP_201_CREATED)


class SeasonSettingsView(SeasonView):
    @extend_schema(responses=SeasonSerializer)
    def get(self, request: Request, season: str) -> Response:
        return _answer(request, self.season(season))

    @extend_schema(request=SeasonSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, season: str) -> Response:
        found = self.season(season)
        return _answer(request, change_season(found.pk, validated(SeasonSerializer, request, partial=True), self.actor))

    @extend_schema(
        parameters=[OpenApiParameter("confirm", str, required=True, description="The slug once more.")],
        responses={204: None},
    )
    def delete(self, request: Request, season: str) -> Response:
        """For good, with its register. Its tournaments stay."""
        delete_season(self.season(season).pk, request.query_params.get("confirm", ""))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeasonEventView(SeasonView):
    @extend_schema(request=SeasonEventSerializer, responses=SeasonEventSerializer)
    def put(self, request: Request, season: str, slug: str) -> Response:
        """Adds a tournament, or changes its weight. You must direct both."""
        found, tournament = self.season(season), get_object_or_404(visible_to(request.user), slug=slug)
        event = put_event(found.pk, tournament.pk, self.actor, **validated(SeasonEventSerializer, request))
        return Response(SeasonEventSerializer(event).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, season: str, slug: str) -> Response:
        """Takes a tournament out of the season. You must direct both."""
        remove_event(self.season(season).pk, get_object_or_404(visible_to(request.user), slug=slug).pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeasonDirectorsView(SeasonView):
    directors_only = True

    @extend_schema(operation_id="seasons_directors_list", responses=SeasonDirectorSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        return Response(SeasonDirectorSerializer(self.season(season).directors.order_by("pk"), many=True).data)

    @extend_schema(request=SeasonDirectorSerializer, responses=SeasonDirectorSerializer)
    def post(self, request: Request, season: str) -> Response:
        """Adds an account that exists, by its name."""
        found = self.season(season)
        user = add_director(found.pk, validated(SeasonDirectorSerializer, request)["username"], self.actor)
        return Response(SeasonDirectorSerializer(user).data)


class SeasonDirectorView(SeasonView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, season: str, director_id: int) -> Response:
        """The last director cannot be removed."""
        found = self.season(season)
        remove_director(found.pk, get_object_or_404(found.directors, pk=director_id).pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeasonLogView(SeasonView):
    directors_only = True

    @extend_schema(responses=SeasonLogSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        """The newest first."""
        return Response(SeasonLogSerializer(self.season(season).log.all(), many=True).data)


class SeasonArchiveView(SeasonView, FileCall):
    directors_only = True

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, season: str) -> HttpResponse:
        """The season and all its events, as a zip file. You must direct them all."""
        return archive_download(self.season(season), self.actor)


class SeasonArchivesView(FileCall):
    @extend_schema(request=A_FILE, responses={201: SeasonSerializer})
    def post(self, request: Request) -> Response:
        """Makes a season and its tournaments of an archive. The caller directs them."""
        if not (isinstance(request.user, User) and request.user.is_director):
            self.permission_denied(request, _("Only a director may make a season."))
        return _answer(request, import_season(self.file(limits.ARCHIVE_BYTES), request.user), status.HTTP_201_CREATED)
