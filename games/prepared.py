"""Queries that are compiled once.

Django takes several times longer to build and compile a query than the database takes to answer
it. That matters only for the few that every move makes, or a whole class at once. Each call still
asks the database.
"""

from collections.abc import Callable
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row")
Key = TypeVar("Key", int, str)


class Prepared(Generic[Key, Row]):
    """Stands for a function from keys to a queryset, and returns its instances, or the tuples of
    its `values_list`.

    The function is called once, with placeholders. It may only compare columns with the keys,
    and must depend on nothing else that changes, such as the time.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]], placeholders: list[Key]) -> None:
        self._build = build
        self._placeholders: list[Key] = placeholders

    @cached_property
    def _compiled(self) -> "_Compiled":
        return _Compiled(self._build(*self._placeholders))

    def __call__(self, *keys: Key) -> list[Row]:
        compiled, filled = self._compiled, dict(zip(self._placeholders, keys, strict=True))
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # Django's cursor fills the values in itself, so PostgreSQL would plan each time.
                cursor.cursor = connection.Database.Cursor(connection.connection)  # type: ignore[attr-defined]
            cursor.execute(compiled.sql, [filled.get(each, each) for each in compiled.values])
            return compiled.results(cursor.fetchall())

    def first(self, *keys: Key) -> Row | None:
        return next(iter(self(*keys)), None)


def by_id(build: Callable[..., QuerySet[Any, Row]]) -> Prepared[int, Row]:
    """For a function of one or more ids."""
    return Prepared(build, [2**31 - 1 - n for n, _ in enumerate(signature(build).parameters)])


def by_text(build: Callable[[str], QuerySet[Any, Row]]) -> Prepared[str, Row]:
    return Prepared(build, ["<key>"])


class Write(NamedTuple):
    sql: str
    values: list[Any]


def updating(row: Model, *names: str) -> Write:
    """Like `row.save(update_fields=names)`, for plain values."""
    table, columns, fields = _described(type(row), names)
    assignments = ", ".join(f"{column} = %s" for column in columns)
    return Write(f"UPDATE {table} SET {assignments} WHERE id = %s", [*_values(row, fields), row.pk])


def inserting(row: Model) -> Write:
    """Like saving a new row of plain values, but the instance is not given its id."""
    table, columns, fields = _described(type(row), ())
    blanks = ", ".join("%s" for _ in columns)
    return Write(
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({blanks})", _values(row, fields)
    )


def deleting(row: Model) -> Write:
    """For a row to which nothing refers."""
    return Write(f"DELETE FROM {_described(type(row), ())[0]} WHERE id = %s", [row.pk])


def write(*writes: Write) -> None:
    """In order. PostgreSQL gets them together, since the trip costs more than the work."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql" and writes:
        values = [value for each in writes for value in each.values]
        writes = (Write("; ".join(each.sql for each in writes), values),)
    with connection.cursor() as cursor:
        for each in writes:
            cursor.execute(*each)


def _values(row: Model, fields: list[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _described(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[str], list[Any]]:
    """With no names, every field but the id."""
    meta, quoted = model._meta, connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields: list[Any] = [
        field
        for field in meta.concrete_fields
        if (field.name in names if names else not field.primary_key)
    ]
    return quoted(meta.db_table), [quoted(field.column) for field in fields], fields


class _Compiled:
    """What Django's `ModelIterable` works out afresh for each query."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(queryset.db)
        self.sql, self.values = compiler.as_sql()
        self._compiler, self._model = compiler, queryset.model
        columns = [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._tuples = not queryset.query.default_cols
        if not self._tuples:
            about = compiler.klass_info
            self._own = {columns[n].target.attname: n for n in about["select_fields"]}
            self._related = get_related_populators(about, compiler.select, queryset.db)

    def results(self, rows: list[tuple[Any, ...]]) -> list[Any]:
        converted = self._compiler.apply_converters(rows, self._converters)
        return list(map(tuple if self._tuples else self._instance, converted))

    def _instance(self, row: list[Any]) -> Model:
        own = [row[n] for n in self._own.values()]
        instance: Model = self._model.from_db(self._compiler.using, self._own, own)
        for related in self._related:
            related.populate(row, instance)
        for name, n in self._compiler.annotation_col_map.items():
            setattr(instance, name, row[n])
        return instance
