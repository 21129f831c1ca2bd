"""Inserts many rows at a fraction of the cost of `bulk_create`, which builds its SQL anew for every few rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


@cache
def columns_of(model: type[Model]) -> tuple[Any, ...]:
    """Returns the fields that a new row is given: all but its id."""
    return tuple(field for field in model._meta.concrete_fields if not field.primary_key)


def as_stored(row: Model) -> list[Any]:
    """Returns the values of a new row as the database takes them."""
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(field.pre_save(row, True), database) for field in columns_of(type(row))]


def new_rows(model: type[Model], given: Iterable[Mapping[str, Any]]) -> Iterator[list[Any]]:
    """Is `as_stored` without an object for each row. The columns that are not given share one set of defaults."""
    database, blank = connections[DEFAULT_DB_ALIAS], as_stored(model())
    columns = {field.attname: (place, field) for place, field in enumerate(columns_of(model))}
    for values in given:
        row = blank.copy()
        for name, value in values.items():
            place, field = columns[name]
            row[place] = value if type(value) is int else field.get_db_prep_save(value, database)
        yield row


def insert_all(model: type[Model], rows: Iterable[Sequence[Any]]) -> None:
    """Stores rows from `as_stored` or `new_rows`. It tells no ids and sends no signal."""
    database = connections[DEFAULT_DB_ALIAS]
    table, *names = map(database.ops.quote_name, [model._meta.db_table, *(f.column for f in columns_of(model))])
    if rows := list(rows):
        with database.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join(['%s'] * len(names))})", rows
            )
