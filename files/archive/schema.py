"""The archive's JSON Schema, made from its parts. docs/archive.schema.json is a copy."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from domino import BonusKind
from files.archive.parts import ACTOR_KEYS, FORMAT, LISTS, PARTS, TOURNAMENT, VERSION, Link, Part
from tournaments import limits

Schema = dict[str, Any]

SMALL, LARGE = 2**15 - 1, 2**31 - 1
ACTOR = r"^(director|referee|command|program|(table|team)(:[0-9]{1,9})?)$"
ONE_LINE = r"^[^\u0000-\u001f\u007f-\u009f\ufffe\uffff]*$"
TIME_OF_DAY = r"^([01][0-9]|2[0-3]):[0-5][0-9]$"
# The sender chose these, and they are never shown as they stand.
FREE_TEXT = ("key", "sent", "cause")
FROM_ONE = ("number", "position", "rotation", "table", "home_pair", "away_pair", "sitting", "hand_number", "group")
AT_MOST_POINTS = ("points", "home_points", "away_points")


def _whole(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _list(items: Schema, least: int = 0, most: int | None = None) -> Schema:
    return {"type": "array", "items": items} | ({"minItems": least} if least else {}) | _most(most)


def _most(most: int | None) -> Schema:
    return {} if most is None else {"maxItems": most}


def _object(properties: Schema, required: list[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


SIDE = {"enum": ["home", "away"]}
POINTS = _whole(0, limits.POINTS)
NAME = {"type": "string", "maxLength": limits.NAME_LENGTH, "pattern": ONE_LINE}
JPEG = {"type": "string", "contentEncoding": "base64", "contentMediaType": "image/jpeg"}
ENTRY = {
    "end": {"enum": ["domino", "block"]},
    "winner": SIDE,
    "pips": _list(POINTS, 2, 4),
    "points": POINTS,
    "last": _whole(0, 3),
    "opener": _whole(0, 3),
    "bonuses": _list(_object({"kind": {"enum": [kind.value for kind in BonusKind]}, "side": SIDE}, ["kind", "side"])),
    "record": {"type": "object"},
}
JSON_VALUES: dict[str, Schema] = {
    "options": {"type": "object"},
    "match_points": _list(POINTS, 3, 3),
    "ranking": _list(NAME),
    "walkover_score": _list(POINTS, 2, 2),
    "tags": _list(NAME),
    "seeds": _list(_whole(1, LARGE), most=limits.TEAMS) | {"uniqueItems": True},
    "why": {"type": "object", "properties": {"code": NAME}, "additionalProperties": _whole(0, LARGE)},
    "entry": _object(ENTRY, []),
    "score": _list(POINTS, 2, 2),
    "timed_out": _list(_whole(1, SMALL), most=200),
    "before": {"type": "object"},
    "after": {"type": "object"},
}
LINKS = {
    Link.TEAM: _whole(1, LARGE) | {"description": "A team's number."},
    Link.PLAYER: _list(_whole(1, LARGE), 2, 2) | {"description": "A team's number, then its player's."},
    Link.GAME: {"type": "string", "format": "uuid", "description": "A game's uuid."},
}


def archive_schema() -> Schema:
    own = {"format": {"const": FORMAT}, "version": {"const": VERSION}, "program": {"type": "string"}}
    properties = own | {"tournament": _named(TOURNAMENT)} | _lists(LISTS)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Capicúa archive, version {VERSION}",
        **_object(properties, ["format", "version", "tournament"]),
        "$defs": {part.model._meta.model_name: _of_part(part) for part in (TOURNAMENT, *PARTS)},
    }


def required_keys(part: Part) -> list[str]:
    fields = (part.field_of(key) for key in (*part.keys, *part.links))
    return [field.name for field in fields if not (field.has_default() or field.blank or field.null)]


def schema_of(part: Part, key: str) -> Schema:
    """Returns the schema of a value that is not null."""
    if key in part.links:
        return LINKS[part.links[key]]
    field = part.field_of(key)
    if isinstance(field, models.JSONField):
        return JSON_VALUES[key]
    if isinstance(field, models.BooleanField):
        return {"type": "boolean"}
    if isinstance(field, models.IntegerField):
        return _of_number(field)
    if isinstance(field, models.DateTimeField | models.UUIDField):
        return {"type": "string", "format": "uuid" if isinstance(field, models.UUIDField) else "date-time"}
    if isinstance(field, models.BinaryField):
        return JPEG
    if isinstance(field, models.TimeField):
        return {"type": "string", "pattern": TIME_OF_DAY}
    if field.choices:
        return {"type": "string", "enum": [value for value, _label in field.choices] + [""] * field.blank}
    text: Schema = {"type": "string"} | ({"maxLength": field.max_length} if field.max_length else {})
    if key in ACTOR_KEYS:
        return text | {"pattern": ACTOR.replace(")$", ")?$") if field.blank else ACTOR}
    return text | {"pattern": r"^[^\u0000]*$" if key in FREE_TEXT else ONE_LINE}


def _of_number(field: Any) -> Schema:
    """The same on every database: the range of the narrowest, within the field's own limits."""
    kind = field.get_internal_type()
    least = 1 if field.name in FROM_ONE else 0 if "Positive" in kind else -LARGE
    most = SMALL if "Small" in kind else 100 * limits.POINTS if field.name in AT_MOST_POINTS else LARGE
    for validator in field.validators:
        if isinstance(validator, MinValueValidator):
            least = max(least, validator.limit_value)
        elif isinstance(validator, MaxValueValidator):
            most = min(most, validator.limit_value)
    return _whole(least, most)


def _of_part(part: Part) -> Schema:
    properties = {}
    for key in (*part.keys, *part.links):
        schema = schema_of(part, key)
        properties[key] = schema | {"type": [schema["type"], "null"]} if part.field_of(key).null else schema
    return _object(properties | _lists(part.children), required_keys(part))


def _named(part: Part) -> Schema:
    return {"$ref": f"#/$defs/{part.model._meta.model_name}"}


def _lists(parts: Any) -> Schema:
    return {key: _list(_named(part), most=part.most) for key, part in parts.items()}
