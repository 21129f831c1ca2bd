"""The REST calls for the tables' codes, the teams' links, and the referees' tables."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.floor.access_codes import give_tables, lay_tables, replace_code, replace_link
from desk.floor.addresses import link_url, pad_url
from tournaments.api import TournamentView
from tournaments.models import Role, Table, Team


class TableCodeSerializer(serializers.ModelSerializer):
    url = serializers.SerializerMethodField()

    class Meta:
        model = Table
        fields = ["number", "code", "url"]

    def get_url(self, table: Table) -> str:
        return pad_url(self.context["request"], table)


class TeamKeySerializer(serializers.Serializer):
    team = serializers.IntegerField(source="pk")
    name = serializers.CharField()
    key = serializers.CharField(source="link_key")
    url = serializers.SerializerMethodField()

    def get_url(self, team: Team) -> str:
        return link_url(self.context["request"], team)


class RefereeSerializer(KnownFieldsOnly):
    id = serializers.IntegerField(source="user_id", read_only=True)
    name = serializers.CharField(source="user.username", read_only=True)
    tables = serializers.ListField(child=serializers.IntegerField())


class SecretsCall(TournamentView):
    directors_only = True

    def answer(self, serializer: type[serializers.BaseSerializer], found: Any, many: bool = False) -> Response:
        response = Response(serializer(found, many=many, context={"request": self.request}).data)
        add_never_cache_headers(response)
        return response


class TablesView(SecretsCall):
    @extend_schema(responses=TableCodeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.answer(TableCodeSerializer, self.tournament(slug=slug).table_set.all(), many=True)


class TableCodeView(SecretsCall):
    @extend_schema(request=None, responses=TableCodeSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Gives the table a new code. The old one stops working."""
        table = get_object_or_404(self.tournament(slug=slug).table_set, number=number)
        replace_code(table, self.actor)
        return self.answer(TableCodeSerializer, table)


class LinksView(SecretsCall):
    @extend_schema(responses=TeamKeySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.answer(TeamKeySerializer, self.tournament(slug=slug).teams.all(), many=True)


class LinkView(SecretsCall):
    @extend_schema(request=None, responses=TeamKeySerializer)
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """Gives the team a new link. The old one stops working."""
        team = get_object_or_404(self.tournament(slug=slug).teams, pk=team_id)
        replace_link(team, self.actor)
        return self.answer(TeamKeySerializer, team)


class RefereesView(SecretsCall):
    @extend_schema(responses=RefereeSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        referees = self.tournament(slug=slug).roles.filter(kind=Role.Kind.REFEREE)
        return self.answer(RefereeSerializer, referees.select_related("user").order_by("pk"), many=True)


class RefereeView(SecretsCall):
    @extend_schema(request=RefereeSerializer, responses=RefereeSerializer)
    def put(self, request: Request, slug: str, user_id: int) -> Response:
        role = get_object_or_404(self.tournament(slug=slug).roles, kind=Role.Kind.REFEREE, user=user_id)
        give_tables(role, validated(RefereeSerializer, request)["tables"], self.actor)
        return self.answer(RefereeSerializer, role)


class LaidTablesSerializer(serializers.Serializer):
    added = serializers.ListField(child=serializers.IntegerField())


class LayTablesView(TournamentView):
    @extend_schema(request=None, responses=LaidTablesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Gives a code to each table that the teams will need, ahead of round 1. Codes already given stay."""
        return Response({"added": lay_tables(self.tournament(slug=slug).pk, self.actor)})
