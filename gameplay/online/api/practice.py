"""Starting a practice game, and joining one."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

import domino
from common.api import validated
from common.network import shareable_url
from common.rate_limits import client_ip
from gameplay.online.api.base import KeyCall
from gameplay.online.links import link_to
from gameplay.online.models import Seat
from gameplay.online.practice import practice_tables, start_practice, take_seat
from gameplay.online.serializers import FreeSeatSerializer, NewPracticeSerializer, PracticeSerializer
from tournaments.engine_refusals import engine_refusals


def _seated(seat: Seat, request: Request) -> Response:
    key = seat.table.key
    table: dict[str, Any] = {
        "table_key": key,
        "table_url": shareable_url(request, reverse("practice_table", args=[key])),
    }
    return Response(link_to(seat, request) | table, status.HTTP_201_CREATED)


class PracticeView(KeyCall):
    @extend_schema(request=NewPracticeSerializer, responses={201: PracticeSerializer})
    def post(self, request: Request) -> Response:
        """Starts a practice game, against bots or with seats for three friends."""
        body = validated(NewPracticeSerializer, request)
        with engine_refusals("options"):
            rules = domino.rules_for(body["rules"], body.get("options"))
        seat = start_practice(rules, body["bot"], friends=body["friends"], address=client_ip(request))
        return _seated(seat, request)


class FreeSeatView(KeyCall):
    @extend_schema(request=FreeSeatSerializer, responses={201: PracticeSerializer})
    def post(self, request: Request, key: str) -> Response:
        """Takes a free seat."""
        table = get_object_or_404(practice_tables(), key=key)
        return _seated(take_seat(table.pk, validated(FreeSeatSerializer, request).get("seat")), request)
