"""The REST calls for a round's draft, and for the seeds. Even reading them is for directors."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.rounds.api.publishing import ChangedRoundSerializer, PairingsField, TwoTeamsSerializer, answer_published
from desk.rounds.draft_changes import discard_draft, leave_out, move_match, pair_teams, swap_teams
from desk.rounds.draft_checks import CheckedDraft, check_draft
from desk.rounds.pairing_up import seeds_of
from desk.rounds.publishing import draft_round, publish_round
from desk.rounds.seeding import draw_seeds, seed_teams
from tournaments.api import TournamentView
from tournaments.groups import groups_of
from tournaments.models import Tournament


class DraftedMatchSerializer(serializers.Serializer):
    home = serializers.IntegerField(source="match.home_id")
    home_partner = serializers.IntegerField(source="match.home_partner_id", allow_null=True)
    away = serializers.IntegerField(source="match.away_id", allow_null=True)
    away_partner = serializers.IntegerField(source="match.away_partner_id", allow_null=True)
    first_table = serializers.IntegerField(source="match.first_table", allow_null=True)
    sitting = serializers.IntegerField(source="match.sitting")
    why = serializers.CharField()
    warnings = serializers.ListField(child=serializers.CharField())


class DraftSerializer(serializers.Serializer):
    number = serializers.IntegerField(source="round.number")
    target = serializers.IntegerField(source="round.target", allow_null=True)
    time_limit = serializers.IntegerField(source="round.time_limit", allow_null=True)
    starts_at = serializers.DateTimeField(source="round.starts_at", allow_null=True)
    seeds = serializers.SerializerMethodField()
    outdated = serializers.BooleanField()
    obstacle = serializers.CharField(allow_blank=True)
    warnings = serializers.ListField(child=serializers.CharField())
    matches = DraftedMatchSerializer(many=True)

    def get_seeds(self, draft: CheckedDraft) -> list[int]:
        return seeds_of(draft.round)


class NewDraftSerializer(KnownFieldsOnly):
    matches = PairingsField(required=False, allow_null=True)
    seeds = serializers.ListField(child=serializers.IntegerField(), required=False)


class OneTeamSerializer(KnownFieldsOnly):
    team = serializers.IntegerField()


class MoveSerializer(OneTeamSerializer):
    first_table = serializers.IntegerField()
    sitting = serializers.IntegerField(default=1)


class SeedsSerializer(KnownFieldsOnly):
    teams = serializers.ListField(child=serializers.IntegerField(), default=list)
    groups = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()), default=list)


class DraftCall(TournamentView):
    directors_only = True

    def with_round(self, slug: str, number: int) -> int:
        """The tournament's id."""
        return int(get_object_or_404(self.tournament(slug=slug).round_set, number=number).tournament_id)

    def answer(self, slug: str, number: int) -> Response:
        draft = get_object_or_404(self.tournament(slug=slug).round_set.drafts(), number=number)
        return Response(DraftSerializer(check_draft(draft)).data)


class DraftView(DraftCall):
    @extend_schema(responses=DraftSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return self.answer(slug, number)

    @extend_schema(request=NewDraftSerializer, responses=DraftSerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        """Pairs the round as a draft, in place of any earlier one. `seeds` choose and order the teams of a playoff."""
        tournament, body = self.tournament(slug=slug), validated(NewDraftSerializer, request)
        draft_round(tournament.pk, number, self.actor, body.get("matches"), body.get("seeds", ()))
        return self.answer(slug, number)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, number: int) -> Response:
        discard_draft(self.with_round(slug, number), number, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SwapView(DraftCall):
    @extend_schema(request=TwoTeamsSerializer, responses=DraftSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Each team takes the other's place. Two teams of one match swap home and away."""
        tournament_id = self.with_round(slug, number)
        one, other = validated(TwoTeamsSerializer, request)["teams"]
        swap_teams(tournament_id, number, one, other, self.actor)
        return self.answer(slug, number)


class PairView(DraftCall):
    @extend_schema(request=TwoTeamsSerializer, responses=DraftSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """The two teams meet, and so do the opponents that they leave. Two individuals become partners."""
        tournament_id = self.with_round(slug, number)
        one, other = validated(TwoTeamsSerializer, request)["teams"]
        pair_teams(tournament_id, number, one, other, self.actor)
        return self.answer(slug, number)


class LeaveOutView(DraftCall):
    @extend_schema(request=OneTeamSerializer, responses=DraftSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """The team's opponent meets the team that had the bye, or else has a bye.

        An individual's seat goes to a resting player, or else the other three rest.
        """
        leave_out(self.with_round(slug, number), number, [validated(OneTeamSerializer, request)["team"]], self.actor)
        return self.answer(slug, number)


class MoveView(DraftCall):
    @extend_schema(request=MoveSerializer, responses=DraftSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Moves a team's match to other tables, or to another sitting."""
        move_match(self.with_round(slug, number), number, by=self.actor, **validated(MoveSerializer, request))
        return self.answer(slug, number)


class PublishDraftView(DraftCall):
    @extend_schema(request=None, responses={201: ChangedRoundSerializer, 200: ChangedRoundSerializer})
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Publishes the draft as it stands, even if it is outdated."""
        tournament_id = self.with_round(slug, number)
        return answer_published(*publish_round(tournament_id, number, self.actor, even_if_outdated=True))


def answer_seeds(tournament: Tournament) -> Response:
    return Response(
        {"teams": list(tournament.teams.by_seed().values_list("pk", flat=True)), "groups": groups_of(tournament)}
    )


class SeedsView(TournamentView):
    directors_only = True

    @extend_schema(responses=SeedsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return answer_seeds(self.tournament(slug=slug))

    @extend_schema(request=SeedsSerializer, responses=SeedsSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """`teams` are the best, in order. `groups` lists the teams of each group; the others are dealt by seed."""
        tournament, body = self.tournament(slug=slug), validated(SeedsSerializer, request)
        groups = {team: number for number, group in enumerate(body["groups"], 1) for team in group}
        if len(groups) < sum(map(len, body["groups"])):
            raise serializers.ValidationError({"groups": [_("A team is listed twice.")]})
        seed_teams(tournament.pk, body["teams"], groups, self.actor)
        return answer_seeds(tournament)


class DrawView(TournamentView):
    @extend_schema(request=None, responses=SeedsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Draws the seeds by lot."""
        tournament = self.tournament(slug=slug)
        draw_seeds(tournament.pk, self.actor)
        return answer_seeds(tournament)
