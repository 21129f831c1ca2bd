"""The REST calls that read a season's ranking."""

from decimal import Decimal
from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import GivesWay, asked
from files.api import A_DOWNLOAD, DownloadQuery, FileCall
from seasons.public.ranking_files import ranking_download
from seasons.public.ranking_words import plain_number
from seasons.ranking.current import ranking_of
from seasons.rights import SeasonView


@extend_schema_field(OpenApiTypes.NUMBER)
class PointsField(serializers.ReadOnlyField):
    def to_representation(self, value: Decimal) -> Any:
        return plain_number(value)


class SeasonTagQuery(serializers.Serializer):
    tag = serializers.CharField(default="", allow_blank=True, help_text="Ranks only the people who have it.")


class RankingFileQuery(SeasonTagQuery, DownloadQuery):
    pass


class EarningSerializer(serializers.Serializer):
    tournament = serializers.CharField(source="event.slug")
    entrant = serializers.CharField(source="entrant.team_name")
    place = serializers.IntegerField(source="entrant.place", allow_null=True)
    games = serializers.IntegerField()
    games_won = serializers.IntegerField()
    for_place = serializers.IntegerField()
    for_wins = serializers.IntegerField()
    for_attendance = serializers.IntegerField()
    weight = PointsField(source="event.weight")
    points = PointsField()
    counts = serializers.BooleanField()


class PersonTotalSerializer(GivesWay):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="person.name")
    points = PointsField()
    person = serializers.IntegerField(source="id")
    club = serializers.CharField(source="person.club", allow_blank=True)
    tags = serializers.ListField(source="person.tags", child=serializers.CharField())
    games = serializers.IntegerField()
    games_won = serializers.IntegerField()
    events = EarningSerializer(source="earnings", many=True)


class UsualPartnerSerializer(serializers.Serializer):
    person = serializers.IntegerField(source="total.id")
    name = serializers.CharField(source="total.person.name")
    games = serializers.IntegerField()


class YearStepSerializer(serializers.Serializer):
    tournament = serializers.CharField(source="event.slug")
    rank = serializers.IntegerField()
    points = PointsField()


class SeasonPersonSerializer(serializers.Serializer):
    standing = PersonTotalSerializer()
    partners = UsualPartnerSerializer(many=True)
    year = YearStepSerializer(many=True)


class ClubShareSerializer(serializers.Serializer):
    person = serializers.IntegerField(source="total.id")
    name = serializers.CharField(source="total.person.name")
    points = PointsField()


class ClubEventSerializer(serializers.Serializer):
    tournament = serializers.CharField(source="event.slug")
    points = PointsField()
    people = ClubShareSerializer(source="shares", many=True)


class ClubTotalSerializer(GivesWay):
    rank = serializers.IntegerField()
    name = serializers.CharField()
    points = PointsField()
    events = ClubEventSerializer(many=True)


class RankedEventSerializer(serializers.Serializer):
    tournament = serializers.CharField(source="slug")
    name = serializers.CharField()
    weight = PointsField()
    counts = serializers.BooleanField(source="result.has_places")
    champions = serializers.ListField(source="result.champions", child=serializers.CharField())
    matches_without_sheets = serializers.IntegerField(source="result.matches_without_sheets")


class SeasonStandingsView(SeasonView):
    @extend_schema(parameters=[SeasonTagQuery], responses=PersonTotalSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        """Everyone who sat in a game of an event that has its final places."""
        ranking = ranking_of(self.season(season))
        return Response(PersonTotalSerializer(ranking.people(asked(SeasonTagQuery, request)["tag"]), many=True).data)


class SeasonClubsView(SeasonView):
    @extend_schema(parameters=[SeasonTagQuery], responses=ClubTotalSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        """What people earned while they played for each club."""
        ranking = ranking_of(self.season(season))
        return Response(ClubTotalSerializer(ranking.clubs(asked(SeasonTagQuery, request)["tag"]), many=True).data)


class RankedEventsView(SeasonView):
    @extend_schema(responses=RankedEventSerializer(many=True))
    def get(self, request: Request, season: str) -> Response:
        """Which events the ranking counts, and what they lack."""
        return Response(RankedEventSerializer(ranking_of(self.season(season)).events, many=True).data)


class SeasonPersonView(SeasonView):
    @extend_schema(responses=SeasonPersonSerializer)
    def get(self, request: Request, season: str, person_id: int) -> Response:
        """A person's events, usual partners, and rank after each event."""
        ranking = ranking_of(self.season(season))
        if (total := ranking.by_player.get(person_id)) is None:
            raise Http404
        person = {"standing": total, "partners": ranking.usual_partners(total), "year": ranking.steps_of(total)}
        return Response(SeasonPersonSerializer(person).data)


class RankingFileView(SeasonView, FileCall):
    directors_only = True

    @extend_schema(parameters=[RankingFileQuery], responses=A_DOWNLOAD)
    def get(self, request: Request, season: str, ranking_file: str) -> HttpResponse:
        """`ranking.xlsx`, `people.csv`, `clubs.csv` or `results.csv`."""
        found, query = self.season(season), asked(RankingFileQuery, request)
        return ranking_download(found, ranking_file, query["tag"], query["separator"])
