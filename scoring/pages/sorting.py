"""The standings as a table whose headings sort it."""

from collections.abc import Callable, Sequence
from typing import Any

import django_tables2 as tables
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scoring.columns import Column
from scoring.pages.choices import Choice
from tournaments.names import sort_key

HEADING = '<span class="wide-only">{0}</span><abbr class="narrow-only" title="{0}">{1}</abbr>'


class StandingsTable(tables.Table):
    """A row is drawn whole by `draw`, which keeps those that have not changed: cell by cell is too slow to be live."""

    rank = tables.Column("#", attrs={"th": {"class": "rank"}})
    name = tables.Column()

    def __init__(
        self,
        standings: Sequence[Any],
        columns: Sequence[Column],
        choice: Choice,
        name_of: Callable[[Any], str],
        draw: Callable[[Any], SafeString],
    ) -> None:
        self.choice, self.draw = choice, draw
        records = [{"standing": standing} for standing in standings]
        if choice.sort:
            for record, standing in zip(records, standings, strict=True):
                record |= {"rank": standing.row.rank, "name": sort_key(name_of(standing))}
                record |= {column.name: column.value(standing.row) for column in columns}
        figures = [(column.name, _figure(column)) for column in columns]
        super().__init__(records, extra_columns=figures, order_by=choice.sort or None)

    def headings(self) -> list[tuple[tables.columns.BoundColumn, str]]:
        """Each column, with the query string that sorts by it, or the other way round if it already does."""
        return [(column, self.choice.query(sort=column.order_by_alias.next)) for column in self.columns]

    def drawn_rows(self) -> list[SafeString]:
        return [self.draw(record["standing"]) for record in self.data]


def _figure(column: Column) -> tables.Column:
    return tables.Column(
        format_html(HEADING, column.label, column.heading),
        initial_sort_descending=not column.fewer_is_better,
        attrs={"th": {"class": column.classes}},
    )
