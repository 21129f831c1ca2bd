"""The REST calls of a team's link. They need no token: the key in the address is the team's."""

from django.db.models import prefetch_related_objects
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, OmitsNulls, validated
from desk.captains.access import own_game, own_match
from desk.captains.team_matches import as_team, matches_of
from gameplay.confirmation import confirm_game, dispute_game
from gameplay.match_results import confirm_match_result, dispute_match_result, enter_match_result, remove_match_result
from gameplay.match_serializers import AwardSerializer, GamesWonSerializer, MatchResultSerializer
from gameplay.models import Game, Sides
from gameplay.reports import report_match
from gameplay.serializers import DisputeSerializer, SeenSerializer, an_id, result_entry, two_scores
from tournaments.api import SecretCall
from tournaments.choices import Absent
from tournaments.league_words import speak_as
from tournaments.models import MATCH_TEAMS, Team


class LinkPlayerSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class LinkTeamSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    players = LinkPlayerSerializer(source="lineup", many=True)


class LinkDisputeSerializer(serializers.Serializer):
    reason = serializers.CharField(source="note")
    own = serializers.BooleanField(source="is_own")


class LinkGameSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="game.pk")
    rotation = serializers.IntegerField(source="game.rotation")
    table = serializers.IntegerField(source="game.table")
    home_pair = serializers.IntegerField(source="game.home_pair")
    away_pair = serializers.IntegerField(source="game.away_pair")
    score = two_scores(source="game.score")
    state = serializers.ChoiceField(Game.State.choices, source="game.state")
    disputed = serializers.BooleanField(source="game.disputed")
    disputes = LinkDisputeSerializer(many=True)
    may_confirm = serializers.BooleanField()
    may_dispute = serializers.BooleanField()


class LinkMatchSerializer(OmitsNulls):
    omitted_if_null = ("home_partner", "away_partner")

    id = serializers.IntegerField(source="match.pk")
    round = serializers.IntegerField(source="match.round.number")
    side = serializers.ChoiceField(Sides.choices)
    home = LinkTeamSerializer(source="match.home")
    away = LinkTeamSerializer(source="match.away", allow_null=True)
    home_partner = LinkTeamSerializer(source="match.home_partner", required=False)
    away_partner = LinkTeamSerializer(source="match.away_partner", required=False)
    may_report = serializers.BooleanField()
    result = MatchResultSerializer(allow_null=True)
    award = AwardSerializer(allow_null=True)
    may_give_result = serializers.BooleanField()
    may_answer_result = serializers.BooleanField()
    games = LinkGameSerializer(many=True)


class TeamLinkSerializer(serializers.Serializer):
    team = serializers.IntegerField()
    matches = LinkMatchSerializer(many=True)


class ReportedGameSerializer(KnownFieldsOnly):
    """With neither `score` nor `absent`, the game's score is taken back."""

    id = an_id()
    score = two_scores(required=False, allow_null=True)
    time_up = serializers.BooleanField(default=False)
    absent = serializers.ChoiceField(Absent.choices, required=False, allow_null=True)


class MatchReportSerializer(KnownFieldsOnly):
    home = serializers.ListField(child=an_id(allow_null=True), required=False, help_text="Players, in pair order.")
    away = serializers.ListField(child=an_id(allow_null=True), required=False)
    games = ReportedGameSerializer(many=True, required=False)


class SeenResultSerializer(KnownFieldsOnly):
    games = two_scores(required=False, help_text="The result as it was seen. If it has changed since, that is 409.")


class ResultDisputeSerializer(SeenResultSerializer):
    reason = serializers.CharField(default="", allow_blank=True)


class LinkCall(SecretCall):
    authentication_classes = ()

    def team(self, key: str) -> Team:
        team = get_object_or_404(Team.objects.select_related("tournament"), link_key=key)
        speak_as(team.tournament)
        return team

    def answer(self, team: Team) -> Response:
        matches = matches_of(team)
        prefetch_related_objects([each.match for each in matches], *(f"{team}__players" for team in MATCH_TEAMS))
        return Response(TeamLinkSerializer({"team": team.pk, "matches": matches}).data)


class TeamLinkView(LinkCall):
    @extend_schema(responses=TeamLinkSerializer)
    def get(self, request: Request, key: str) -> Response:
        return self.answer(self.team(key))


class LinkConfirmView(LinkCall):
    @extend_schema(request=SeenSerializer, responses=TeamLinkSerializer)
    def post(self, request: Request, key: str, game_id: int) -> Response:
        team = self.team(key)
        game, body = own_game(team, game_id).game, validated(SeenSerializer, request)
        confirm_game(game.pk, as_team(team), body.get("score"), body["reason"])
        return self.answer(team)


class LinkDisputeView(LinkCall):
    @extend_schema(request=DisputeSerializer, responses=TeamLinkSerializer)
    def post(self, request: Request, key: str, game_id: int) -> Response:
        team = self.team(key)
        dispute_game(own_game(team, game_id).game.pk, as_team(team), **validated(DisputeSerializer, request))
        return self.answer(team)


class LinkMatchView(LinkCall):
    @extend_schema(request=MatchReportSerializer, responses=TeamLinkSerializer)
    def patch(self, request: Request, key: str, match_id: int) -> Response:
        """A league match's line-ups and scores, all or nothing. The visitors may give only their own line-up."""
        team = self.team(key)
        match, body = own_match(team, match_id).match, validated(MatchReportSerializer, request)
        results = {
            game["id"]: result_entry(game) if game.get("score") or game.get("absent") else None
            for game in body.get("games", ())
        }
        report_match(match, as_team(team), {side: body[side] for side in Sides if side in body}, results)
        return self.answer(team)


class LinkResultView(LinkCall):
    @extend_schema(request=GamesWonSerializer, responses=TeamLinkSerializer)
    def put(self, request: Request, key: str, match_id: int) -> Response:
        """The home captain gives a league match's result in games alone. It counts once it is confirmed."""
        team = self.team(key)
        match, body = own_match(team, match_id).match, validated(GamesWonSerializer, request)
        enter_match_result(team.tournament_id, match.pk, body["games"], as_team(team), body["reason"])
        return self.answer(team)

    @extend_schema(responses={200: TeamLinkSerializer})
    def delete(self, request: Request, key: str, match_id: int) -> Response:
        """Takes back a result that is not confirmed."""
        team = self.team(key)
        remove_match_result(team.tournament_id, own_match(team, match_id).match.pk, as_team(team))
        return self.answer(team)


class LinkResultConfirmView(LinkCall):
    @extend_schema(request=SeenResultSerializer, responses=TeamLinkSerializer)
    def post(self, request: Request, key: str, match_id: int) -> Response:
        team = self.team(key)
        match, body = own_match(team, match_id).match, validated(SeenResultSerializer, request)
        confirm_match_result(team.tournament_id, match.pk, as_team(team), body.get("games"))
        return self.answer(team)


class LinkResultDisputeView(LinkCall):
    @extend_schema(request=ResultDisputeSerializer, responses=TeamLinkSerializer)
    def post(self, request: Request, key: str, match_id: int) -> Response:
        team = self.team(key)
        match, body = own_match(team, match_id).match, validated(ResultDisputeSerializer, request)
        dispute_match_result(team.tournament_id, match.pk, as_team(team), body["reason"], body.get("games"))
        return self.answer(team)
