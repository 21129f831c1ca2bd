"""Reads the values of an archive by its schema, and writes those that JSON has no type for.

Plain values are checked here directly: a general validator takes minutes over the million of a large tournament.
"""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import UTC, datetime, time
from functools import cache, lru_cache
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from jsonschema import Draft202012Validator, validators

from common.images import check_small_jpeg
from common.refusals import Refusal
from files.archive.parts import Part
from files.archive.schema import Schema, schema_of
from files.reading.faults import excerpt
from tournaments.models.checks import FIRST_YEAR, LAST_YEAR

DEEPEST = 12
TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict}
YEARS = range(FIRST_YEAR - 1, LAST_YEAR + 2)
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
ESCAPED_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")

# The standard takes 2.0 for an integer, which Python's lists and ranges do not.
_whole_numbers = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _checker, value: type(value) is int)
StrictValidator = validators.extend(Draft202012Validator, type_checker=_whole_numbers)


def faulty(path: str, cause: str) -> Refusal:
    message = _("The data is faulty at %(path)s: %(cause)s")
    return Refusal(message % {"path": path, "cause": cause}, code="faulty_archive", field="file")


def misplaced(path: str, value: Any) -> Refusal:
    return faulty(path, _("%(value)s cannot stand here.") % {"value": shown(value)})


def not_in_the_archive(path: str, value: Any) -> Refusal:
    return faulty(path, _("%(value)s is not in the archive.") % {"value": shown(value)})


def shown(value: Any) -> str:
    if isinstance(value, dict | list) and _is_too_deep(value):
        return "…"
    return excerpt(HALF_CHARACTER.sub("?", json.dumps(value, ensure_ascii=False)))


def as_json_value(value: Any) -> Any:
    match value:
        case datetime():
            return value.astimezone(UTC).isoformat()
        case time():
            return value.isoformat("minutes")
        case UUID():
            return str(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
    return value


def read_value(part: Part, key: str, value: Any, path: str) -> Any:
    try:
        return _reader(part, key)(value)
    except ValueError:
        raise misplaced(f"{path}.{key}", value) from None
    except Refusal as refusal:
        raise faulty(f"{path}.{key}", refusal.message) from refusal


@cache
def _reader(part: Part, key: str) -> Callable[[Any], Any]:
    schema, may_be_null = schema_of(part, key), part.field_of(key).null
    kind = TYPES[schema["type"]]
    read = _json_reader(schema) if kind in (list, dict) else _plain_reader(schema)

    def checked(value: Any) -> Any:
        if value is None and may_be_null:
            return None
        _require(type(value) is kind)
        return read(value)

    return checked


def _plain_reader(schema: Schema) -> Callable[[Any], Any]:
    if "format" in schema:
        return UUID if schema["format"] == "uuid" else _moment
    if "contentEncoding" in schema:
        return _jpeg
    pattern = re.compile(schema.get("pattern", ".*"))

    def read(value: Any) -> Any:
        if "enum" in schema:
            _require(value in schema["enum"])
        elif "minimum" in schema:
            _require(schema["minimum"] <= value <= schema["maximum"])
        elif isinstance(value, str):
            _require(len(value) <= schema.get("maxLength", len(value)))
            _require(pattern.fullmatch(value) and not HALF_CHARACTER.search(value))
        return value

    return read


def _json_reader(schema: Schema) -> Callable[[Any], Any]:
    validator = StrictValidator(schema)

    @lru_cache(maxsize=4096)
    def fits(text: str) -> bool:
        storable = not (HALF_CHARACTER.search(text) or ESCAPED_NUL.search(text))
        return storable and bool(validator.is_valid(json.loads(text)))

    def read(value: Any) -> Any:
        _require(not _is_too_deep(value) and fits(json.dumps(value, ensure_ascii=False, allow_nan=False)))
        return value

    return read


def _jpeg(text: str) -> bytes:
    check_small_jpeg(content := b64decode(text, validate=True))
    return content


def _moment(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    _require(moment.tzinfo and moment.year in YEARS)
    return moment


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _depth in range(DEEPEST):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [item for items in inside for item in items if isinstance(item, dict | list)]):
            return False
    return True


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
