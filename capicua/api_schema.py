"""The OpenAPI schema: what holds for every call, and so is not written on each view, and the route that serves it."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.plumbing import get_lib_doc_excludes
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from common.api import KnownFieldsOnly, OmitsNulls
from gameplay.serializers import BuiltOnce

REFUSAL = {
    "type": "object",
    "description": "Each field at fault also has its reasons under its own name.",
    "properties": {
        "code": {"type": "string", "description": "For programs. It stays the same in later releases."},
        "detail": {"type": "string", "description": "For people, in the language of `Accept-Language`."},
    },
    "required": ["code", "detail"],
    "additionalProperties": True,
}
REFUSALS = {
    "400": "Refused input",
    "401": "No valid token",
    "403": "Not allowed",
    "404": "Not found, or private",
    "409": "Conflicts with what is stored",
    "413": "The body is too large",
    "415": "The body is not of a kind that this call takes",
    "429": "Too many tries",
    "503": "The database or its disk cannot be used just now, or too many are asking. Send the call again",
}
EVENT = {
    "type": "object",
    "description": "Each server-sent event. Its `data` is JSON.",
    "properties": {"id": {"type": "string"}, "event": {"type": "string"}, "data": {"type": "string"}},
}
WORTH_RETRYING = ("429", "503")
RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
# Every other answer always has all its fields, even those that a request may leave out.
WITH_OPTIONAL_FIELDS = {
    "ChangedRound",
    "ClubStanding",
    "Feat",
    "Hand",
    "LinkMatch",
    "NextMatch",
    "Roster",
    "SheetImport",
    "Standing",
    "Term",
}


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        renderer = request.accepted_renderer
        return HttpResponse(_written_by(renderer.format), content_type=renderer.media_type)


@cache
def _written_by(format: str) -> Any:
    """The schema is written once for a process: it takes a second or two, and anyone may ask."""
    renderer = OpenApiJsonRenderer if format.endswith("json") else OpenApiYamlRenderer
    with translation.override("en"):
        return renderer().render(SchemaGenerator().get_schema(public=True), renderer_context={})


def undescribed_bases() -> list[type]:
    """A call or a shape with no docstring would be described by its base's, which is for maintainers."""
    return [*get_lib_doc_excludes(), *_views_without_a_call(APIView), KnownFieldsOnly, OmitsNulls, BuiltOnce]


def _views_without_a_call(base: type[APIView]) -> Iterator[type]:
    for view in base.__subclasses__():
        if vars(view).keys().isdisjoint(view.http_method_names):
            yield view
        yield from _views_without_a_call(view)


def complete_schema(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    shapes = result["components"]["schemas"]
    for name, shape in shapes.items():
        if not name.endswith("Request") and name not in WITH_OPTIONAL_FIELDS:
            shape["required"] = sorted(shape["properties"])
    shapes["Refusal"] = REFUSAL
    result["components"]["responses"] = {status: _refusal(status) for status in REFUSALS}
    for operations in result["paths"].values():
        for operation in operations.values():
            # DRF's own `format` only picks a renderer, and an event stream has no use for it.
            operation["parameters"] = [each for each in operation.get("parameters", ()) if each["name"] != "format"]
            if stream := operation["responses"].get("200", {}).get("content", {}).get("text/event-stream"):
                stream["schema"] = EVENT
            operation["responses"] |= {status: {"$ref": f"#/components/responses/{status}"} for status in REFUSALS}
    return result


def _refusal(status: str) -> dict[str, Any]:
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    headers = {"headers": RETRY_AFTER} if status in WORTH_RETRYING else {}
    return {"description": REFUSALS[status], "content": content} | headers
