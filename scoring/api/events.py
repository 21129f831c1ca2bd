"""Tells a program that a tournament has changed."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.authentication import get_authorization_header
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

import live
from tournaments.access import visible_to
from tournaments.accounts.authentication import TokenAuthentication
from tournaments.accounts.credentials import user_of_token
from tournaments.api import TournamentView


class RefusalsInJson(DefaultContentNegotiation):
    """The stream needs no renderer, whatever the client accepts."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class EventsView(TournamentView):
    content_negotiation_class = RefusalsInJson

    @extend_schema(responses={(200, "text/event-stream"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Server-sent events: one on connecting, and one soon after each change, at most one a second.

        The data is `{"revision": N}`. The event `gone` ends the stream for good.
        """
        tournament_id, user = self.tournament(slug=slug).pk, request.user
        by_token = isinstance(request.successful_authenticator, TokenAuthentication)
        token = get_authorization_header(request).split()[1].decode() if by_token else ""

        def render() -> dict[str, int]:
            if token and user_of_token(token) is None:
                raise live.Gone
            return {"revision": get_object_or_404(visible_to(user), pk=tournament_id).revision}

        return live.stream(request._request, render, topic=tournament_id, key=(user.pk, token))
