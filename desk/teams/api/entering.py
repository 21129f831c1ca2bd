"""The REST calls for teams."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, TimeOfDayField, validated
from desk.rounds.draft_checks import no_round_warning
from desk.teams.entering import add_team, change_team, remove_team
from desk.teams.other_teams import also_in_other_teams
from desk.teams.players import add_reserve, change_player
from tournaments.api import TournamentView
from tournaments.models import Player, Team
from tournaments.team_entries import PlayerEntry, TeamEntry


class TeamSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    players = serializers.ListField(child=serializers.CharField(), source="lineup", required=False)
    tags = serializers.ListField(child=serializers.CharField(), required=False)
    usual_time = TimeOfDayField(required=False, allow_null=True)
    short = serializers.BooleanField(source="is_short", read_only=True)

    class Meta:
        model = Team
        fields = [
            "id",
            "number",
            "name",
            "players",
            "club",
            "tags",
            "group",
            "status",
            "annulled",
            "short",
            "checked_in",
            "pinned_table",
            "venue",
            "usual_day",
            "usual_time",
        ]
        read_only_fields = ["number", "group", "status", "annulled"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """A team that was read may be sent back whole, but these have calls of their own."""
        for name in ("group", "status", "annulled"):
            standing = getattr(self.instance or Team(), name)
            if self.initial_data.get(name, standing) != standing:
                raise serializers.ValidationError({name: [_("This cannot be set by this call.")]})
        return attrs


class EnteredTeamSerializer(TeamSerializer):
    """It reads the bodies too, as this answer may be sent back whole."""

    licences = serializers.ListField(
        child=serializers.CharField(allow_blank=True, allow_null=True),
        required=False,
        write_only=True,
        help_text="In the order of `players`. Null leaves a player's licence as it is.",
    )
    warnings = serializers.SerializerMethodField()

    class Meta(TeamSerializer.Meta):
        fields = [*TeamSerializer.Meta.fields, "licences", "warnings"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs.get("licences", ())) > len(attrs.get("lineup", ())):
            raise serializers.ValidationError({"licences": [_("There are more licences than players.")]})
        return super().validate(attrs)

    def get_warnings(self, team: Team) -> list[str]:
        late = no_round_warning(team) if self.context.get("is_new") else ""
        return list(filter(None, [late, *also_in_other_teams(team)]))


class TeamPlayerSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    tags = serializers.ListField(child=serializers.CharField(), required=False)

    class Meta:
        model = Player
        fields = ["id", "position", "name", "licence", "tags"]
        read_only_fields = ["position"]


class SavedPlayerSerializer(TeamPlayerSerializer):
    """It reads the bodies too, as this answer may be sent back whole."""

    warnings = serializers.SerializerMethodField()

    class Meta(TeamPlayerSerializer.Meta):
        fields = [*TeamPlayerSerializer.Meta.fields, "warnings"]

    def get_warnings(self, player: Player) -> list[str]:
        return also_in_other_teams(player.team, [player])


def team_entry(body: dict[str, Any]) -> TeamEntry:
    people = zip_longest(body.get("lineup", ()), body.get("licences", ()))
    players = [PlayerEntry(name, licence) for name, licence in people] if "lineup" in body else None
    pin = (body["pinned_table"] or 0) if "pinned_table" in body else None
    day = (body["usual_day"] or 0) if "usual_day" in body else None
    entry = TeamEntry(body.get("name"), players, body.get("club"), body.get("tags"), body.get("checked_in"), pin)
    entry = replace(entry, venue=body.get("venue"), usual_day=day)
    return replace(entry, usual_time=body["usual_time"] or "") if "usual_time" in body else entry


class TeamsView(TournamentView):
    @extend_schema(operation_id="teams_list", responses=TeamSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(TeamSerializer(self.tournament(slug=slug).teams.prefetch_related("players"), many=True).data)

    @extend_schema(request=EnteredTeamSerializer, responses={201: EnteredTeamSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Players 1 and 2 are the first pair, and so on; those left over are reserves."""
        team = add_team(
            self.tournament(slug=slug).pk, team_entry(validated(EnteredTeamSerializer, request)), self.actor
        )
        return Response(EnteredTeamSerializer(team, context={"is_new": True}).data, status.HTTP_201_CREATED)


class TeamCall(TournamentView):
    def team(self, slug: str, team_id: int) -> Team:
        return get_object_or_404(self.tournament(slug=slug).teams, pk=team_id)

    def answer(self, slug: str, team_id: int) -> Response:
        return Response(TeamSerializer(self.team(slug, team_id)).data)

    def answer_with_warnings(self, slug: str, team_id: int) -> Response:
        return Response(EnteredTeamSerializer(self.team(slug, team_id)).data)


class TeamView(TeamCall):
    @extend_schema(responses=TeamSerializer)
    def get(self, request: Request, slug: str, team_id: int) -> Response:
        return self.answer(slug, team_id)

    @extend_schema(request=EnteredTeamSerializer, responses=EnteredTeamSerializer)
    def patch(self, request: Request, slug: str, team_id: int) -> Response:
        """New `players` are the line-up of the games that have not begun."""
        team = self.team(slug, team_id)
        entry = team_entry(validated(EnteredTeamSerializer, request, instance=team, partial=True))
        change_team(team.tournament_id, team.pk, entry, self.actor)
        return self.answer_with_warnings(slug, team_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, team_id: int) -> Response:
        """Removes a team that has not been paired."""
        team = self.team(slug, team_id)
        remove_team(team.tournament_id, team.pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PlayersView(TeamCall):
    directors_only = True

    @extend_schema(operation_id="team_players_list", responses=TeamPlayerSerializer(many=True))
    def get(self, request: Request, slug: str, team_id: int) -> Response:
        """In pair order, then the reserves."""
        return Response(TeamPlayerSerializer(self.team(slug, team_id).lineup, many=True).data)

    @extend_schema(request=TeamPlayerSerializer, responses={201: SavedPlayerSerializer})
    def post(self, request: Request, slug: str, team_id: int) -> Response:
        """Adds a reserve at the end of the list."""
        team, body = self.team(slug, team_id), validated(SavedPlayerSerializer, request)
        added = add_reserve(team.tournament_id, team.pk, PlayerEntry(**body), self.actor)
        return Response(SavedPlayerSerializer(added).data, status.HTTP_201_CREATED)


class PlayerView(TeamCall):
    @extend_schema(request=TeamPlayerSerializer, responses=SavedPlayerSerializer)
    def patch(self, request: Request, slug: str, team_id: int, player_id: int) -> Response:
        """Changes the details of the same person, in past games too."""
        team = self.team(slug, team_id)
        player = get_object_or_404(team.players, pk=player_id)
        body = validated(SavedPlayerSerializer, request, partial=True)
        entry = PlayerEntry(body.get("name", player.name), body.get("licence"), body.get("tags"))
        changed = change_player(team.tournament_id, team.pk, player.pk, entry, self.actor)
        return Response(SavedPlayerSerializer(changed).data)
