"""The REST calls that seed a tournament from a season."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import validated
from desk.carry_over.api import ProposedSeedSerializer, TakeSeedsSerializer
from desk.carry_over.seed_order import take_seeds
from desk.rounds.api.drafts import SeedsSerializer, answer_seeds
from seasons.rights import SeasonView
from seasons.seeding.ranking_points import points_proposal
from tournaments.access import manages, visible_to
from tournaments.models import Tournament


class SeasonSeedsView(SeasonView):
    directors_only = True

    @extend_schema(responses=ProposedSeedSerializer(many=True))
    def get(self, request: Request, season: str, slug: str) -> Response:
        """Lists a tournament's entrants in the order of their players' points, and stores nothing."""
        found, tournament = self.season(season), self._tournament(slug)
        return Response(ProposedSeedSerializer(points_proposal(found)(tournament), many=True).data)

    @extend_schema(request=TakeSeedsSerializer, responses=SeedsSerializer)
    def post(self, request: Request, season: str, slug: str) -> Response:
        """Stores that order as the tournament's seeds."""
        found, tournament = self.season(season), self._tournament(slug)
        body = validated(TakeSeedsSerializer, request)
        take_seeds(tournament.pk, points_proposal(found), self.actor, **body)
        return answer_seeds(tournament)

    def _tournament(self, slug: str) -> Tournament:
        tournament = get_object_or_404(visible_to(self.request.user), slug=slug)
        if not manages(self.request.user, tournament):
            self.permission_denied(self.request, _("Only the tournament's directors may do this."))
        return tournament
