"""A pad's REST calls. Each exists twice: by the table's code, and for a signed-in referee."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

import live
from common.api import asked, validated
from gameplay.pad import codes
from gameplay.pad.entries import pass_to_desk, receive
from gameplay.pad.referees import may_referee
from gameplay.pad.sent import Outcome
from gameplay.pad.serializers import (
    HeldGamesQuery,
    PadAnswerSerializer,
    PadEntrySerializer,
    PadEnvelopeSerializer,
    PadWithReceiptsSerializer,
)
from gameplay.pad.state import receipts_for, state_of
from gameplay.pad.topics import topic_of
from tournaments.access import visible_to
from tournaments.actors import Actor, ActorKind
from tournaments.league_words import speak_as
from tournaments.models import Table, User

STATUS_OF_OUTCOME = {
    Outcome.STORED: status.HTTP_201_CREATED,
    Outcome.REPEATED: status.HTTP_200_OK,
    Outcome.KEPT: status.HTTP_202_ACCEPTED,
}
ANSWERS = dict.fromkeys(STATUS_OF_OUTCOME.values(), PadAnswerSerializer)

# As a route gives them to `as_view`. A code needs no account, and so no protection against forged forms either.
BY_CODE: dict[str, Any] = {"authentication_classes": [], "permission_classes": [AllowAny]}
BY_ACCOUNT: dict[str, Any] = {"permission_classes": [IsAuthenticated]}


class PadCall(APIView):
    def at_table(self, code: str = "", slug: str = "", number: int = 0) -> tuple[Table, Actor]:
        if code:
            table = codes.table_with(code, self.request)
            speak_as(table.tournament)
            return table, Actor(ActorKind.TABLE, table.number)
        user = self.request.user
        table = get_object_or_404(Table, tournament__in=visible_to(user), tournament__slug=slug, number=number)
        if not may_referee(user, table):
            self.permission_denied(self.request, _("This is not one of your tables."))
        speak_as(table.tournament)
        return table, Actor(ActorKind.REFEREE, user.pk)

    def answer(self, door: Callable[..., Outcome], entry: dict[str, Any], table: Table, by: Actor) -> Response:
        outcome = door(table, entry, by)
        return Response({"outcome": outcome, "pad": state_of(table)}, STATUS_OF_OUTCOME[outcome])


class PadView(PadCall):
    @extend_schema(parameters=[HeldGamesQuery], responses={200: PadWithReceiptsSerializer})
    def get(self, request: Request, **address: Any) -> Response:
        """The table's last few games, its current one, and the next."""
        table, _by = self.at_table(**address)
        held = asked(HeldGamesQuery, request)["holds"]
        state = state_of(table) | receipts_for(table, held)
        response = Response(state, headers={"Cache-Control": "no-store"})
        if "code" in address:
            codes.remember(table, response, request.path)
        return response


class EntriesView(PadCall):
    @extend_schema(request=PadEntrySerializer, responses=ANSWERS)
    def post(self, request: Request, **address: Any) -> Response:
        """One entry: 201 if it is stored, 200 if it was already, 202 if it is kept for the desk to settle."""
        table, by = self.at_table(**address)
        return self.answer(receive, validated(PadEntrySerializer, request), table, by)


class KeptView(PadCall):
    @extend_schema(request=PadEnvelopeSerializer, responses=ANSWERS)
    def post(self, request: Request, **address: Any) -> Response:
        """Hands the desk an entry that was refused with 400 or 403, with all its fields. It changes no game."""
        table, by = self.at_table(**address)
        envelope = validated(PadEnvelopeSerializer, request)
        return self.answer(pass_to_desk, dict(request.data) | envelope, table, by)


class EventsRenderer(JSONRenderer):
    media_type = "text/event-stream"
    format = "events"


class EventsView(PadCall):
    renderer_classes = [JSONRenderer, EventsRenderer]

    @extend_schema(responses={(200, EventsRenderer.media_type): str})
    def get(self, request: Request, **address: Any) -> Any:
        """Server-sent events: the pad, now and after each change at its table."""
        table, by = self.at_table(**address)
        return live.stream(request._request, partial(_still_allowed, table, by), topic=topic_of(table), every=0.5)


def _still_allowed(opened: Table, by: Actor) -> dict[str, Any]:
    table = Table.objects.select_related("tournament").filter(pk=opened.pk).first()
    if table is None:
        raise live.Gone
    if by.is_user:
        allowed = any(may_referee(user, table) for user in User.objects.filter(pk=by.number or 0))
    else:
        allowed = table.code == opened.code
    if not allowed:
        raise live.Gone
    return state_of(table)
