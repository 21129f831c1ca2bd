"""The REST calls for the logo and the sponsors."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import asked
from files.api import A_FILE, FileCall
from files.logos.logo_changes import add_sponsor, put_first, remove_logo, set_logo
from tournaments import limits
from tournaments.api import TournamentView
from tournaments.models import Logo


class LogoSerializer(serializers.ModelSerializer):
    url = serializers.CharField(source="get_absolute_url", help_text="The path of its picture, a JPEG.")

    class Meta:
        model = Logo
        fields = ["uuid", "sponsor", "name", "url"]


class SponsorQuery(serializers.Serializer):
    name = serializers.CharField(max_length=limits.NAME_LENGTH)


class LogosView(TournamentView):
    @extend_schema(responses=LogoSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The event's own logo if it has one, and then its sponsors in order."""
        return Response(LogoSerializer(self.tournament(slug=slug).shown_logos, many=True).data)


class OwnLogoView(FileCall):
    @extend_schema(request=A_FILE, responses=LogoSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Takes the place of the event's logo."""
        logo = set_logo(self.tournament(slug=slug).pk, self.file(limits.PICTURE_BYTES), self.actor)
        return Response(LogoSerializer(logo).data)


class SponsorsView(FileCall):
    @extend_schema(parameters=[SponsorQuery], request=A_FILE, responses={200: LogoSerializer, 201: LogoSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Adds a sponsor after the others. The same name with the same picture answers 200."""
        tournament, name = self.tournament(slug=slug), asked(SponsorQuery, request)["name"]
        sponsor, new = add_sponsor(tournament.pk, name, self.file(limits.PICTURE_BYTES), self.actor)
        return Response(LogoSerializer(sponsor).data, status.HTTP_201_CREATED if new else status.HTTP_200_OK)


class FirstSponsorView(TournamentView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, logo_id: UUID) -> Response:
        """Puts this sponsor before the others."""
        sponsor = get_object_or_404(self.tournament(slug=slug).logos, uuid=logo_id, sponsor=True)
        put_first(sponsor.tournament_id, logo_id, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class LogoView(TournamentView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, logo_id: UUID) -> Response:
        """Removes the event's logo, or a sponsor."""
        logo = get_object_or_404(self.tournament(slug=slug).logos, uuid=logo_id)
        remove_logo(logo.tournament_id, logo_id, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)
