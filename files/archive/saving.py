"""Writes an archive. The same tournament always gives the same text."""

import json
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from django.conf import settings

from files.archive.parts import ACTOR_KEYS, FORMAT, LISTS, TOURNAMENT, VERSION, Link, Part
from gameplay.models import Game
from tournaments.actors import Actor
from tournaments.models import Player, Tournament
from tournaments.snapshot import snapshot_of

Names = dict[Link, dict[int, Any]]


def write_archive(tournament_id: int, *, ascii_only: bool = False) -> str:
    with snapshot_of(tournament_id) as tournament:
        names = _names(tournament)
        document = {"format": FORMAT, "version": VERSION, "program": settings.VERSION}
        document["tournament"] = {key: _value(key, getattr(tournament, key)) for key in TOURNAMENT.keys}
        for key, part in LISTS.items():
            document[key] = _items(part, part.parent, tournament, names)[tournament.pk]
    return json.dumps(document, ensure_ascii=ascii_only, separators=(",", ":")) + "\n"


def _names(tournament: Tournament) -> Names:
    players = Player.objects.filter(team__tournament=tournament).values_list("pk", "team__number", "number")
    games = Game.objects.filter(match__round__tournament=tournament).values_list("pk", "uuid")
    return {
        Link.TEAM: dict(tournament.teams.values_list("pk", "number")),
        Link.PLAYER: {pk: [team, number] for pk, team, number in players},
        Link.GAME: {pk: str(uuid) for pk, uuid in games},
    }


def _items(part: Part, path: str, tournament: Tournament, names: Names) -> dict[int, list[dict[str, Any]]]:
    """All of one part, in one query, by the id of what holds them."""
    children = {key: _items(c, f"{c.parent}__{path}", tournament, names) for key, c in part.children.items()}
    rows = part.model._default_manager.filter(**{path: tournament}).order_by(*part.order)
    items = defaultdict(list)
    for row in rows.values("pk", part.parent, *part.keys, *part.links).iterator():
        item = {key: _value(key, row[key]) for key in part.keys}
        item |= {key: names[link].get(row[key]) for key, link in part.links.items()}
        items[row[part.parent]].append(item | {key: held.pop(row["pk"], []) for key, held in children.items()})
    return items


def _value(key: str, value: Any) -> Any:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    if isinstance(value, UUID):
        return str(value)
    if key in ACTOR_KEYS and value and (actor := Actor.parse(value)).is_user:
        return actor.kind.value
    if key in ("before", "after") and isinstance(value, dict):
        value = {name: fact for name, fact in value.items() if name != "user"}
    return _sorted(value)


def _sorted(value: Any) -> Any:
    """PostgreSQL does not keep the order of an object's keys."""
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return [_sorted(item) for item in value] if isinstance(value, list) else value
