"""Queries that the ORM writes once. Building a small query costs it several times as much as running it.

This rests on Django's private names, so it is only for the queries that a hand runs on its way to the viewers.
Everything else uses the ORM as usual, and a test checks each prepared query against it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any, Generic, TypeVar, TypeVarTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BigIntegerField, Field, Model, QuerySet, UUIDField
from django.db.models.expressions import RawSQL
from django.db.models.query import ModelIterable, ValuesListIterable, get_related_populators

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")

# Each length of list is a statement of its own, and in a long one the building no longer matters.
LONGEST_LIST = 32

_uuid_field: UUIDField = UUIDField()


class prepared(Generic[*Arguments, Row]):
    """Decorates a function that returns a query, so that it returns the rows: models, or tuples of `values_list`.

    Its arguments are numbers, texts, UUIDs or lists of them. It may only compare columns with them, since it is
    called with stand-ins. It can use `select_related` and `annotate`, but no prefetching.
    """

    def __init__(self, build: Callable[[*Arguments], QuerySet[Any, Row]]) -> None:
        self.build = build
        self.statements: dict[tuple[int | None, ...], Statement] = {}

    def __call__(self, *arguments: *Arguments) -> list[Row]:
        lengths = tuple(len(each) if isinstance(each, list) else None for each in arguments)
        values = [value for each in arguments for value in (each if isinstance(each, list) else [each])]
        if not all(map(_is_plain, values)) or any(n == 0 or (n or 0) > LONGEST_LIST for n in lengths):
            return list(self.build(*arguments))
        if lengths not in self.statements:
            self.statements[lengths] = Statement(self.build(*_stand_ins(lengths)))  # type: ignore[arg-type]
        return self.statements[lengths].run(values)


def _is_plain(value: object) -> bool:
    """Says whether a statement can take the value. The ORM has its own rules for None, or too large a number."""
    return isinstance(value, str | UUID) or (isinstance(value, int) and abs(value) <= BigIntegerField.MAX_BIGINT)


@dataclass(frozen=True)
class Blank:
    place: int


def _stand_ins(lengths: Sequence[int | None]) -> Iterator[RawSQL]:
    places = count()
    for length in lengths:
        blanks = [Blank(next(places)) for _each in range(length or 1)]
        yield RawSQL(", ".join(["%s"] * len(blanks)), blanks)


class Statement:
    """Holds what Django's compiler works out for a query, and reads rows as Django's iterables do."""

    def __init__(self, query: Any) -> None:
        self.kind = query._iterable_class
        if self.kind not in (ModelIterable, ValuesListIterable):
            raise TypeError("A prepared query gives models, or the tuples of `values_list`.")
        if query._prefetch_related_lookups:
            raise TypeError("The models of a prepared query cannot have prefetched values.")
        self.compiler = compiler = query.query.get_compiler(query.db)
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, *_rest in compiler.select])
        if self.kind is ModelIterable:
            self.model, places = query.model, compiler.klass_info["select_fields"]
            self.columns = slice(places[0], places[-1] + 1)
            self.names = [column.target.attname for column, *_rest in compiler.select[self.columns]]
            # The stubs describe a later Django than ours.
            self.related = get_related_populators(compiler.klass_info, compiler.select, query.db)  # type: ignore[call-arg]

    def run(self, values: Sequence[Any]) -> list[Any]:
        values = [_uuid_field.get_db_prep_value(v, connection) if isinstance(v, UUID) else v for v in values]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [values[p.place] if isinstance(p, Blank) else p for p in self.parameters])
            rows = cursor.fetchall()
        if rows and self.converters:
            rows = self.compiler.apply_converters(rows, self.converters)
        if self.kind is ModelIterable:
            return [self._model(row) for row in rows]
        return [tuple(row) for row in rows]

    def _model(self, row: Sequence[Any]) -> Any:
        found = self.model.from_db(self.compiler.using, self.names, row[self.columns])
        for relation in self.related:
            relation.populate(row, found)
        for name, place in self.compiler.annotation_col_map.items():
            setattr(found, name, row[place])
        return found


def insert(row: Model) -> None:
    """Stores a new row as `row.save()` would, but sends no signal."""
    database, key = connections[DEFAULT_DB_ALIAS], row._meta.pk
    fields = tuple(field for field in row._meta.concrete_fields if field is not key)
    with database.cursor() as cursor:
        cursor.execute(_inserting(fields), [f.get_db_prep_save(f.pre_save(row, True), database) for f in fields])
        returns = database.features.can_return_columns_from_insert
        row.pk = cursor.fetchone()[0] if returns else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, values: Mapping[str, Any]) -> None:
    """Sets plain fields of a row and stores them. It sends no signal."""
    database = connections[DEFAULT_DB_ALIAS]
    fields: tuple[Any, ...] = tuple(map(row._meta.get_field, values))
    stored = [field.get_db_prep_save(values[field.name], database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(_updating(fields), [*stored, row.pk])
    vars(row).update(values)


@cache
def _inserting(fields: tuple[Field, ...]) -> str:
    table, key, *columns = _quoted(fields)
    returning = f" RETURNING {key}" if connection.features.can_return_columns_from_insert else ""
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))}){returning}"


@cache
def _updating(fields: tuple[Field, ...]) -> str:
    table, key, *columns = _quoted(fields)
    return f"UPDATE {table} SET {', '.join(f'{column} = %s' for column in columns)} WHERE {key} = %s"


def _quoted(fields: Sequence[Any]) -> Iterator[str]:
    model = fields[0].model._meta
    return map(connection.ops.quote_name, [model.db_table, model.pk.column, *(field.column for field in fields)])
