"""Reads a tournament as pieces: plain values, with only the columns that are `allowed`."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import QuerySet

from files.archive.values import as_json_value
from publishing.mirror import allowed
from publishing.mirror.allowed import Kind
from publishing.mirror.pieces import Values
from tournaments.models import Round, Tournament

Pieces = Iterator[tuple[str, Values]]


def before_the_rounds(tournament: Tournament) -> Pieces:
    yield from _pieces(allowed.TOURNAMENT, pk=tournament.pk)
    yield from _pieces(allowed.TEAM, tournament=tournament)
    yield from _pieces(allowed.PLAYER, team__tournament=tournament)
    yield from _pieces(allowed.ADJUSTMENT, team__tournament=tournament)
    yield from _pieces(allowed.ANNOUNCEMENT, tournament=tournament)
    yield from _pieces(allowed.LOGO, tournament=tournament)


def of_round(round: Round) -> Pieces:
    yield from _pieces(allowed.ROUND, pk=round.pk)
    yield from _pieces(allowed.CLOCK, round=round)
    yield from _pieces(allowed.MATCH, round=round)
    yield from _pieces(allowed.GAME, match__round=round)


def of_matches(match_ids: Collection[int]) -> Pieces:
    yield from _pieces(allowed.MATCH, pk__in=match_ids)
    yield from _pieces(allowed.GAME, match__in=match_ids)


def _pieces(kind: Kind, **lookup: Any) -> Pieces:
    rows = kind.standing(**lookup)
    inside = {key: _by_holder(inner, rows) for key, inner in kind.inside.items()}
    for pk, name, *values in rows.values_list("pk", kind.named_by, *_columns(kind)):
        yield kind.name(name), _plain(kind, values) | {key: found[pk] for key, found in inside.items() if pk in found}


def _by_holder(kind: Kind, holders: QuerySet) -> dict[int, list[Values]]:
    found = defaultdict(list)
    rows = kind.standing(**{f"{kind.part.parent}__in": holders})
    for holder, *values in rows.values_list(kind.part.parent, *_columns(kind)):
        found[holder].append(_plain(kind, values))
    return found


def _columns(kind: Kind) -> list[str]:
    return [f"{key}__{kind.links[key].named_by}" if key in kind.links else key for key in kind.keys]


def _plain(kind: Kind, values: list[Any]) -> Values:
    return dict(zip(kind.keys, map(as_json_value, values), strict=True))
