"""The bases of the REST calls that are about a tournament."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from common.secret_answers import keep_secret
from tournaments.access import as_director, manages, visible_to
from tournaments.actors import Actor
from tournaments.league_words import speak_as
from tournaments.models import Tournament


class TournamentView(APIView):
    """Anyone who may see a tournament reads it; only its directors change it."""

    # True where even reading is for the tournament's directors.
    directors_only = False

    def tournament(self, **lookup: Any) -> Tournament:
        tournament = get_object_or_404(visible_to(self.request.user), **lookup)
        speak_as(tournament)
        if (self.directors_only or self.request.method not in SAFE_METHODS) and not manages(
            self.request.user, tournament
        ):
            self.permission_denied(self.request, _("Only the tournament's directors may do this."))
        return tournament

    @property
    def actor(self) -> Actor:
        return as_director(self.request.user)


class SecretCall(APIView):
    """Its address or its answer holds a key, which no cache may keep."""

    def finalize_response(self, request: Request, response: Any, *arguments: Any, **options: Any) -> Any:
        keep_secret(response)
        return super().finalize_response(request, response, *arguments, **options)
