"""What every part of the REST API shares: checking a call's input, and the shape of a refusal."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

import live
from common.outages import outage_of, unavailable
from common.refusals import Conflict, FaultyRows, Refusal, TooMany

STATUS_OF_CODE = {
    "not_yours": status.HTTP_403_FORBIDDEN,
    "other_table": status.HTTP_403_FORBIDDEN,
    "wrong_code": status.HTTP_404_NOT_FOUND,
    "too_many": status.HTTP_429_TOO_MANY_REQUESTS,
}


class KnownFieldsOnly(serializers.Serializer):
    """For bodies in which a misspelt name would otherwise be taken for a field left at its default."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            _refuse_unknown(data, self.fields)
        return super().to_internal_value(data)


# The schema's own format for a time would demand seconds and an offset.
@extend_schema_field({"type": "string", "pattern": r"^([01]?[0-9]|2[0-3]):[0-5]?[0-9]$", "example": "20:30"})
class TimeOfDayField(serializers.TimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(format="%H:%M", input_formats=["%H:%M"], **options)


# For the rows of a long public answer. A docstring here would become their description in the schema.
class GivesWay(serializers.Serializer):
    def to_representation(self, instance: Any) -> dict[str, Any]:
        live.yield_to_requests()
        return super().to_representation(instance)


class OmitsNulls(serializers.Serializer):
    """Leaves the fields named in `omitted_if_null` out of an answer that has no value for them."""

    omitted_if_null: tuple[str, ...] = ()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        fields = super().to_representation(instance)
        return {name: value for name, value in fields.items() if value is not None or name not in self.omitted_if_null}


def _refuse_unknown(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(given) - set(known):
        raise serializers.ValidationError({name: [_("There is no such field.")] for name in sorted(unknown)})


def validated(serializer_class: type[serializers.Serializer], request: Request, **options: Any) -> dict[str, Any]:
    serializer = serializer_class(data=request.data, **options)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def asked(query_class: type[serializers.Serializer], request: Request) -> dict[str, Any]:
    """Returns the checked query. A call that stores refuses an unknown parameter, which may be a misspelt `dry_run`."""
    serializer = query_class(data=request.query_params)
    if request.method not in SAFE_METHODS:
        _refuse_unknown(request.query_params, [*serializer.fields, "format"])
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def answer_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answers a door's refusal as DRF does its own: the reasons under the field's name, or else as `detail`."""
    if outage := outage_of(error):
        return unavailable(Response({"code": outage, "detail": outage.message}), outage, error)
    response = _refused(error, context)
    if response is not None:
        # A refusal may quote its input, and JSON can hold half a character, which UTF-8 cannot.
        response.data = json.loads(json.dumps(response.data, ensure_ascii=False, default=str).encode(errors="replace"))
    return response


def _refused(error: Exception, context: dict[str, Any]) -> Response | None:
    """Builds the answer, always with a `code` and a `detail`, which a field of either name must not displace."""
    if isinstance(error, Refusal):
        reasons = error.faults if isinstance(error, FaultyRows) else [error.message]
        body = ({error.field: reasons} if error.field else {}) | {"code": error.code, "detail": error.message}
        usual = status.HTTP_409_CONFLICT if isinstance(error, Conflict) else status.HTTP_400_BAD_REQUEST
        headers = {"Retry-After": str(error.seconds)} if isinstance(error, TooMany) else None
        return Response(body, STATUS_OF_CODE.get(error.code, usual), headers=headers)
    # Django's own sentence names a model, and is in English only.
    response = exception_handler(NotFound() if isinstance(error, Http404) else error, context)
    if response is not None and isinstance(error, serializers.ValidationError):
        fields = serializers.as_serializer_error(error)
        response.data = fields | {"code": "invalid", "detail": " ".join(_sentences(fields))}
    elif response is not None:
        response.data["code"] = response.data["detail"].code
    return response


def _sentences(reasons: Any, place: str = "") -> Iterator[str]:
    if isinstance(reasons, str):
        yield f"{place}: {reasons}" if place else reasons
    elif isinstance(reasons, Mapping):
        for name, inner in reasons.items():
            yield from _sentences(inner, place if name == "non_field_errors" else f"{place}.{name}".lstrip("."))
    else:
        for inner in reasons:
            yield from _sentences(inner, place)
