"""Puts the pieces of a push in the place of the mirror's own. The caller holds the lock, and checks the outcome."""

from collections import defaultdict
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from files.archive.values import faulty
from publishing.mirror import allowed
from publishing.mirror.allowed import KINDS, WITH_AN_ADDRESS, Kind
from publishing.mirror.pieces import ROWS_AT_ONCE, note_pieces
from publishing.mirror.unpacking import Push, Row
from tournaments.actors import PROGRAM
from tournaments.models import Match, Tournament, Version
from tournaments.names import name_key


class Replacement:
    """A row that changes is taken out and put back under its id, and foreign keys are checked only at the commit.

    To update rows one by one would break a unique key halfway, as when two teams exchange their names.
    """

    def __init__(self, tournament: Tournament, push: Push) -> None:
        self.tournament, self.push = tournament, push
        pieces = list(tournament.pieces.exclude(row_id=None).values_list("name", "row_id", "digest"))
        self.ids = {name: row_id for name, row_id, _digest in pieces if row_id}
        self.held_before = {name for name, _row_id, digest in pieces if digest}
        self.held = (self.held_before - set(push.drop)) | set(push.put)
        self.kinds = [kind for kind in KINDS.values() if kind is not allowed.TOURNAMENT]

    def carry_out(self) -> set[int]:
        """Returns the ids of the matches that it has touched, in themselves, their round or their games."""
        put: dict[Kind, dict[str, Row]] = defaultdict(dict)
        for name, row in self.push.put.items():
            put[row.kind][name] = row
        touched = self._matches_of([name for name in self.push.digests if name in self.held_before])
        for kind in self.kinds:
            _take_out(kind, [self.ids[name] for name in put[kind] if name in self.held_before])
        for kind in reversed(self.kinds):
            self._drop(kind, [name for name, of in self.push.drop.items() if of is kind and name in self.held_before])
        for kind in self.kinds:
            self._put_in(kind, put[kind])
        note_pieces(self.tournament.pk, self.push.digests, self.ids)
        return touched | self._matches_of(list(self.push.put))

    def _matches_of(self, names: list[str]) -> set[int]:
        matches: set[int] = set()
        for kind, path in (allowed.ROUND, "round"), (allowed.MATCH, "pk"), (allowed.GAME, "games"):
            for ids in _in_batches([self.ids[name] for name in names if name.startswith(kind.name(""))]):
                matches.update(Match.objects.filter(**{f"{path}__in": ids}).values_list("pk", flat=True))
        return matches

    def _drop(self, kind: Kind, names: list[str]) -> None:
        for ids in _in_batches([self.ids[name] for name in names]):
            kind.model.objects.filter(pk__in=ids).delete()
        if kind not in WITH_AN_ADDRESS:
            for name in names:
                del self.ids[name]

    def _put_in(self, kind: Kind, rows: dict[str, Row]) -> None:
        made = {name: self._made(row, pk=self.ids.get(name)) for name, row in rows.items()}
        kind.model.objects.bulk_create(made.values(), ROWS_AT_ONCE)
        self.ids |= {name: stored.pk for name, stored in made.items()}
        for inner in kind.inside.values():
            inside = (
                self._made(each, **{inner.part.parent: made[name]})
                for name, row in rows.items()
                for each in row.inside
                if each.kind is inner
            )
            inner.model.objects.bulk_create(inside, ROWS_AT_ONCE)

    def _made(self, row: Row, **own: Any) -> Any:
        kind = row.kind
        for key, name in row.links.items():
            if name not in self.held:
                raise faulty(f"{row.path}.{key}", _("The mirror does not have %(value)s.") % {"value": name})
            own[f"{key}_id"] = self.ids[name]
        if kind.part.parent == "tournament":
            own["tournament"] = self.tournament
        if issubclass(kind.model, Version):
            own["entered_by"] = str(PROGRAM)
        if kind is allowed.TEAM:
            own["name_key"] = name_key(row.values["name"])
        return kind.model(**row.values, **own)


def _take_out(kind: Kind, row_ids: list[int]) -> None:
    for ids in _in_batches(row_ids):
        for inner in kind.inside.values():
            inner.model.objects.filter(**{f"{inner.part.parent}__in": ids}).delete()
        # The ORM would delete all that points at these rows.
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {kind.model._meta.db_table} WHERE id IN ({', '.join(['%s'] * len(ids))})", ids)


def _in_batches(ids: list[int]) -> list[list[int]]:
    return [ids[start : start + ROWS_AT_ONCE] for start in range(0, len(ids), ROWS_AT_ONCE)]
