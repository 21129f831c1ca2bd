"""Writes an archive. The same tournament always gives the same text."""

import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.utils.translation import gettext as _

from common.long_work import with_progress
from files.archive.parts import ACTOR_KEYS, FORMAT, LISTS, ROUND, TOURNAMENT, VERSION, Link, Part
from files.archive.values import as_json_value
from gameplay.models import Game
from tournaments.actors import Actor
from tournaments.models import Player, Tournament
from tournaments.snapshot import snapshot_of

Names = dict[Link, dict[int, Any]]


def write_archive(tournament_id: int) -> str:
    return "".join(archive_in_pieces(tournament_id))


def zipped_archive(tournament_id: int) -> bytes:
    return zipped_texts({"archive.json": archive_in_pieces(tournament_id)})


def zipped_texts(texts: Mapping[str, Iterable[str]]) -> bytes:
    """Takes each file's name and its text in pieces. The files bear no date, so equal texts give equal bytes."""
    with ZipFile(packed := io.BytesIO(), "w") as zipped:
        for name, pieces in texts.items():
            member = ZipInfo(name)
            member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
            with zipped.open(member, "w", force_zip64=True) as file:
                file.writelines(piece.encode() for piece in pieces)
    return packed.getvalue()


def archive_in_pieces(tournament_id: int, *, ascii_only: bool = False) -> Iterator[str]:
    """Yields the text, and holds no more than one round in memory."""
    as_json = json.JSONEncoder(ensure_ascii=ascii_only, separators=(",", ":")).encode
    with snapshot_of(tournament_id) as tournament:
        names = _names(tournament)
        head = {"format": FORMAT, "version": VERSION, "program": settings.VERSION}
        head["tournament"] = {key: _value(key, getattr(tournament, key)) for key in TOURNAMENT.keys}
        yield as_json(head).removesuffix("}")
        for key, part in LISTS.items():
            yield f',"{key}":['
            for place, item in enumerate(_listed(part, tournament, names)):
                yield "," * bool(place) + as_json(item)
            yield "]"
    yield "}\n"


def _listed(part: Part, tournament: Tournament, names: Names) -> Iterator[dict[str, Any]]:
    lots: list[dict[str, Any]] = [{part.parent: tournament}]
    if part is ROUND:
        lots = [{"pk": pk} for pk in tournament.round_set.order_by(*part.order).values_list("pk", flat=True)]
    for lot in with_progress(lots, len(lots), _("Writing the file…")):
        yield from (item for _holder, item in _items(part, lot, names))


def _names(tournament: Tournament) -> Names:
    players = Player.objects.filter(team__tournament=tournament).values_list("pk", "team__number", "number")
    games = Game.objects.filter(match__round__tournament=tournament).values_list("pk", "uuid")
    return {
        Link.TEAM: dict(tournament.teams.values_list("pk", "number")),
        Link.PLAYER: {pk: [team, number] for pk, team, number in players},
        Link.GAME: {pk: str(uuid) for pk, uuid in games},
    }


def _items(part: Part, chosen: dict[str, Any], names: Names) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yields the chosen rows of a part, read in one query, each with the id of what holds it."""
    children: dict[str, dict[int, list[dict[str, Any]]]] = {key: defaultdict(list) for key in part.children}
    for key, child in part.children.items():
        for holder, item in _items(child, {f"{child.parent}__{path}": value for path, value in chosen.items()}, names):
            children[key][holder].append(item)
    rows = part.model._default_manager.filter(**chosen).order_by(*part.order)
    for row in rows.values("pk", part.parent, *part.keys, *part.links).iterator():
        item = {key: _value(key, row[key]) for key in part.keys}
        item |= {key: names[link].get(row[key]) for key, link in part.links.items()}
        yield row[part.parent], item | {key: held.pop(row["pk"], []) for key, held in children.items()}


def _value(key: str, value: Any) -> Any:
    if key in ACTOR_KEYS and value and (actor := Actor.parse(value)).is_user:
        return actor.kind.value
    if key in ("before", "after") and isinstance(value, dict):
        value = {name: fact for name, fact in value.items() if name != "user"}
    return _sorted(as_json_value(value))


def _sorted(value: Any) -> Any:
    """Sorts an object's keys, since PostgreSQL does not keep their order."""
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return [_sorted(item) for item in value] if isinstance(value, list) else value
