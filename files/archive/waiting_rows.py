"""Keeps an archive's checked games, hands and log in a temporary file until they are stored."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import IntegrityError
from django.utils.translation import gettext as _

from common.bulk_inserts import as_stored, columns_of, insert_all
from common.long_work import with_progress
from common.spool import Spool, SpooledList
from files.archive.parts import GAME, LOG, PARTS, RECEIPT, Part
from files.archive.values import faulty
from gameplay.models import Game

# These grow with every hand. The limits keep the other parts small enough for the memory.
WAITING_PARTS = {*GAME.with_all_below(), RECEIPT, LOG}
ROWS_AT_ONCE = 2_000


class WaitingRows:
    def __init__(self, spool: Spool) -> None:
        self._lots = SpooledList(spool)
        self._lot: dict[int, list[tuple[list[Any], dict[int, int | UUID]]]] = defaultdict(list)
        # The rows in memory that these point at, which have no ids yet.
        self._pointed_at: dict[int, Any] = {}

    def add(self, part: Part, row: Any) -> None:
        links: dict[int, int | UUID] = {}
        for place, field in enumerate(columns_of(part.model)):
            if field.is_relation and (other := field.get_cached_value(row, None)):
                if isinstance(other, Game):
                    links[place] = other.uuid
                else:
                    links[place], self._pointed_at[id(other)] = id(other), other
        self._lot[PARTS.index(part)].append((as_stored(row), links))

    def set_aside(self, least: int = ROWS_AT_ONCE) -> None:
        """Call it only between two matches, since a game and its hands must be in one lot."""
        if sum(map(len, self._lot.values())) >= least:
            self._lots.append(dict(self._lot))
            self._lot.clear()

    def store(self) -> None:
        """Call it once the rows that these point at are stored."""
        ids: dict[int | UUID, int] = {key: row.pk for key, row in self._pointed_at.items()}
        for lot in with_progress(self._lots, len(self._lots), _("Storing the tournament…")):
            games: dict[int | UUID, int] = {}
            for number, rows in sorted(lot.items()):
                for values, links in rows:
                    for place, key in links.items():
                        values[place] = games.get(key) or ids[key]
                with refusing_twins(part := PARTS[number]):
                    insert_all(part.model, (values for values, _links in rows))
                if part is GAME:
                    place = columns_of(Game).index(GAME.field_of(GAME.parent))
                    stored = Game.objects.filter(match__in={values[place] for values, _links in rows})
                    games = dict(stored.values_list("uuid", "pk"))


@contextmanager
def refusing_twins(part: Part) -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise faulty(str(part.model._meta.model_name), _("This is given twice.")) from error
