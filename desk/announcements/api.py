"""The REST calls for announcements."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from common.api import KnownFieldsOnly, validated
from desk.announcements.announcing import announce, take_down
from tournaments.api import TournamentView
from tournaments.models import Announcement


class AnnouncementSerializer(KnownFieldsOnly, serializers.ModelSerializer):
    created_at = serializers.DateTimeField(source="made_at", read_only=True)

    class Meta:
        model = Announcement
        fields = ["id", "text", "created_at"]


class AnnouncementsView(TournamentView):
    @extend_schema(responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The newest first."""
        return Response(AnnouncementSerializer(self.tournament(slug=slug).announcements.all(), many=True).data)

    @extend_schema(request=AnnouncementSerializer, responses={200: AnnouncementSerializer, 201: AnnouncementSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A text that is already up answers 200, and is not shown twice."""
        tournament = self.tournament(slug=slug)
        announcement, new = announce(tournament.pk, validated(AnnouncementSerializer, request)["text"], self.actor)
        data = AnnouncementSerializer(announcement).data
        return Response(data, status.HTTP_201_CREATED if new else status.HTTP_200_OK)


class AnnouncementView(TournamentView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, announcement_id: int) -> Response:
        announcement = get_object_or_404(self.tournament(slug=slug).announcements, pk=announcement_id)
        take_down(announcement.tournament_id, announcement.pk, self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)
