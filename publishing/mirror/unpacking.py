"""Turns the bytes of a push into rows that are not yet stored. Each value is checked as an archive's is."""

import json
import re
import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from common.refusals import Refusal
from files.archive.contents import check_keys, check_list
from files.archive.parts import VERSION
from files.archive.schema import required_keys
from files.archive.values import misplaced, read_value
from publishing.mirror.allowed import KINDS, Kind
from publishing.mirror.pieces import Digests, Values, digest_of_piece
from tournaments import limits

SHAPE = {"version": int, "after": str, "put": dict, "drop": list, "more": bool}
NAME = re.compile(r"([a-z]+)/[0-9a-f-]{1,36}")
GZIP = 16 + zlib.MAX_WBITS


@dataclass
class Row:
    kind: Kind
    path: str
    values: Values = field(default_factory=dict)
    # The name of the piece that each foreign key points at.
    links: dict[str, str] = field(default_factory=dict)
    inside: list["Row"] = field(default_factory=list)


@dataclass(frozen=True)
class Push:
    after: str
    more: bool
    put: dict[str, Row]
    drop: dict[str, Kind]
    digests: Digests


def opened(body: bytes) -> Values:
    """Returns the push's document, with its outer shape checked."""
    limits.check_file_size(len(body), limits.PUSH_BYTES)
    unzipper = zlib.decompressobj(GZIP)
    try:
        text = unzipper.decompress(body, limits.UNZIPPED_PUSH_BYTES + 1)
        limits.check_file_size(len(text), limits.UNZIPPED_PUSH_BYTES)
        document: Any = json.loads(text) if unzipper.eof else None
    except (zlib.error, ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise Refusal(_("A push must be a JSON object, packed with gzip."), code="not_a_push")
    if type(version := document.get("version")) is int and version > VERSION:
        message = _("The mirror's Capicúa, %(own)s, is older than the sender's. It must be upgraded first.")
        raise Refusal(message % {"own": settings.VERSION}, code="newer_version")
    check_keys(document, set(SHAPE), list(SHAPE), "$")
    for key, kind in SHAPE.items():
        if type(document[key]) is not kind:
            raise misplaced(f"$.{key}", document[key])
    return document


def unpacked(document: Values) -> Push:
    put = {name: _piece(name, values) for name, values in document["put"].items()}
    drop = {name: _kind_of(name) for name in map(str, document["drop"]) if name not in put}
    digests = dict.fromkeys(drop, "") | {name: digest_of_piece(values) for name, values in document["put"].items()}
    return Push(document["after"], document["more"], put, drop, digests)


def _kind_of(name: str) -> Kind:
    if (found := NAME.fullmatch(name)) and found[1] in KINDS:
        return KINDS[found[1]]
    raise misplaced("$", name)


def _piece(name: str, item: Any) -> Row:
    kind = _kind_of(name)
    row = _row(kind, item, name)
    if kind.named_by in kind.keys and kind.name(row.values.get(kind.named_by)) != name:
        raise misplaced(f"{name}.{kind.named_by}", item.get(kind.named_by))
    return row


def _row(kind: Kind, item: Any, path: str) -> Row:
    check_keys(item, {*kind.keys, *kind.inside}, _required(kind), path)
    row = Row(kind, path)
    for key, value in item.items():
        if inner := kind.inside.get(key):
            check_list(inner.part, value, f"{path}.{key}")
            row.inside += [_row(inner, each, f"{path}.{key}[{at}]") for at, each in enumerate(value)]
        elif key not in kind.links:
            row.values[key] = read_value(kind.part, key, value, path)
        elif type(value) is int:
            row.links[key] = kind.links[key].name(value)
        elif value is not None or not kind.part.field_of(key).null:
            raise misplaced(f"{path}.{key}", value)
    return row


@cache
def _required(kind: Kind) -> list[str]:
    return [key for key in kind.keys if key in (*required_keys(kind.part), kind.part.parent)]
