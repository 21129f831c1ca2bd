"""The REST calls that take entries, or seeds, from another tournament."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, asked, validated
from desk.carry_over.earlier_places import seeds_by_places
from desk.carry_over.offers import Caveat, offers_of, source_named
from desk.carry_over.seed_order import take_seeds
from desk.carry_over.taking import take_entries
from desk.rounds.api.drafts import SeedsSerializer, answer_seeds
from desk.teams.api.entering import TeamSerializer
from tournaments.api import TournamentView

SOURCE = "The slug of another tournament that you direct."


class SourceSerializer(serializers.Serializer):
    source = serializers.SlugField(help_text=SOURCE)  # type: ignore[assignment]


class CarryOverSerializer(KnownFieldsOnly):
    source = serializers.SlugField(help_text=SOURCE)  # type: ignore[assignment]
    keys = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Without it, every offer that has no `caveat`."
    )


class OfferSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    club = serializers.CharField(allow_blank=True)
    caveat = serializers.ChoiceField(Caveat.choices, allow_null=True)


class TakenSerializer(serializers.Serializer):
    added = TeamSerializer(many=True)
    left = OfferSerializer(many=True)


class ProposedSeedSerializer(serializers.Serializer):
    team = serializers.IntegerField(source="team.pk")
    name = serializers.CharField(source="team.name")
    figure = serializers.FloatField(allow_null=True, help_text="The place or the points that put it here.")
    unknown = serializers.ListField(child=serializers.CharField(), help_text="Its players who have no result.")


class TakeSeedsSerializer(KnownFieldsOnly):
    seen = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="The call is refused if the order is another."
    )
    pair_by_seeds = serializers.BooleanField(default=False, help_text="Also turns on a Swiss's `seeded_start`.")


class SeedsFromPlacesSerializer(TakeSeedsSerializer):
    source = serializers.SlugField(help_text=SOURCE)  # type: ignore[assignment]


class CarryOverView(TournamentView):
    directors_only = True

    @extend_schema(operation_id="carry_over_list", parameters=[SourceSerializer], responses=OfferSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Lists the source's teams, pairs or players, whichever this tournament is for."""
        tournament = self.tournament(slug=slug)
        source = source_named(asked(SourceSerializer, request)["source"], tournament, request.user)
        return Response(OfferSerializer(offers_of(source, tournament), many=True).data)

    @extend_schema(request=CarryOverSerializer, responses={200: TakenSerializer, 201: TakenSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enters them with their clubs, licences and tags. Those that are here already are `left`."""
        tournament, body = self.tournament(slug=slug), validated(CarryOverSerializer, request)
        source = source_named(body["source"], tournament, request.user)
        taken = take_entries(tournament.pk, source, self.actor, body.get("keys"))
        return Response(TakenSerializer(taken).data, status.HTTP_201_CREATED if taken.added else status.HTTP_200_OK)


class SeedsFromPlacesView(TournamentView):
    directors_only = True

    @extend_schema(
        operation_id="seeds_from_places_list",
        parameters=[SourceSerializer],
        responses=ProposedSeedSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        """Lists the entrants in the order of the source's final places, and stores nothing."""
        tournament = self.tournament(slug=slug)
        source = source_named(asked(SourceSerializer, request)["source"], tournament, request.user)
        return Response(ProposedSeedSerializer(seeds_by_places(source, tournament), many=True).data)

    @extend_schema(request=SeedsFromPlacesSerializer, responses=SeedsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Stores that order as the seeds."""
        tournament, body = self.tournament(slug=slug), validated(SeedsFromPlacesSerializer, request)
        source = source_named(body.pop("source"), tournament, request.user)
        take_seeds(tournament.pk, partial(seeds_by_places, source), self.actor, **body)
        return answer_seeds(tournament)
