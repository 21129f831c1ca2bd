"""What every part of the REST API shares: access to a tournament, and the shape of a refusal."""

import json
from collections.abc import Mapping
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView, exception_handler

from tournaments.access import as_director, has_oversized_id, manages, visible_to
from tournaments.actors import Actor
from tournaments.models import Tournament
from tournaments.outages import outage_of, unavailable
from tournaments.refusals import Conflict, FaultyRows, Refusal


class KnownFieldsOnly(serializers.Serializer):
    """For bodies in which a misspelt name would otherwise be taken for a field left at its default."""

    def to_internal_value(self, data: Any) -> Any:
        unknown = set(data) - set(self.fields) if isinstance(data, Mapping) else ()
        if unknown:
            raise serializers.ValidationError({name: [_("There is no such field.")] for name in sorted(unknown)})
        return super().to_internal_value(data)


class TournamentView(APIView):
    """Anyone who may see a tournament reads it; only its directors change it."""

    # True where even reading is for the tournament's directors.
    directors_only = False

    def tournament(self, **lookup: Any) -> Tournament:
        tournament = get_object_or_404(visible_to(self.request.user), **lookup)
        if (self.directors_only or self.request.method not in SAFE_METHODS) and not manages(
            self.request.user, tournament
        ):
            self.permission_denied(self.request, _("Only the tournament's directors may do this."))
        return tournament

    @property
    def actor(self) -> Actor:
        return as_director(self.request.user)


def validated(serializer_class: type[serializers.Serializer], request: Request, **options: Any) -> dict[str, Any]:
    serializer = serializer_class(data=request.data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def answer_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    """A door's refusal takes the shape of DRF's own: the reasons under the field's name, or else as `detail`."""
    if isinstance(error, OverflowError) and has_oversized_id(context["kwargs"]):
        error = NotFound()
    if outage := outage_of(error):
        return unavailable(Response({"code": outage, "detail": outage.message}), outage, error)
    response = _refused(error) if isinstance(error, Refusal) else exception_handler(error, context)
    if response is not None:
        # A refusal may quote its input, and JSON can hold half a character, which UTF-8 cannot.
        response.data = json.loads(json.dumps(response.data, ensure_ascii=False, default=str).encode(errors="replace"))
    return response


def _refused(error: Refusal) -> Response:
    reasons = error.faults if isinstance(error, FaultyRows) else [error.message]
    body = {"code": error.code, "detail": error.message} | ({error.field: reasons} if error.field else {})
    return Response(body, status.HTTP_409_CONFLICT if isinstance(error, Conflict) else status.HTTP_400_BAD_REQUEST)


def add_refusals_to_schema(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Any call can be refused in the same ways, so they are written into the schema here and not on each view."""
    result["components"]["schemas"]["Refusal"] = {
        "type": "object",
        "description": "`detail` gives the reason, or each field at fault has a list of reasons under its name.",
        "properties": {"detail": {}, "code": {}},
        "additionalProperties": True,
    }
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    refusals = {
        "400": "Refused input",
        "401": "No valid token",
        "403": "Not allowed",
        "404": "Not found, or private",
        "409": "Conflicts with what is stored",
        "503": "The database or its disk cannot be used just now; `code` says why. Send the call again",
    }
    for operations in result["paths"].values():
        for operation in operations.values():
            for code, description in refusals.items():
                operation["responses"].setdefault(code, {"description": description, "content": content})
    return result
