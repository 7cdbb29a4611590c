"""Queries that are compiled once.

Django takes several times longer to build and compile a query than the database takes to answer
it. That matters only for the few that every move makes, or a whole class at once. Each call still
asks the database.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable, ValuesListIterable

Row = TypeVar("Row")
Key = TypeVar("Key", int, str)


class Prepared(Generic[Key, Row]):
    """Stands for a function from keys to a queryset, and returns its instances, or the tuples of
    its `values_list`.

    It may only compare columns with the keys as they are, and must depend on nothing else that
    changes, such as the time. It is built for two sets of stand-ins, and refused if they are not
    the only difference.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]], stand_in: Callable[[int], Key]):
        self._build = build
        self._stand_in: Callable[[int], Key] = stand_in

    @cached_property
    def _compiled(self) -> "_Compiled":
        count = len(signature(self._build).parameters)
        keys = [self._stand_in(n) for n in range(2 * count)]
        one, other = (_Compiled(self._build(*some), some) for some in (keys[:count], keys[count:]))
        if (one.sql, one.values_for(other.keys)) != (other.sql, other.values_for(other.keys)):
            raise TypeError(f"This query changes its keys, or depends on more: {one.sql}")
        return one

    def __call__(self, *keys: Key) -> list[Row]:
        compiled = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # Django's cursor fills the values in itself, so PostgreSQL would plan each time.
                cursor.cursor = connection.Database.Cursor(connection.connection)  # type: ignore[attr-defined]
            cursor.execute(compiled.sql, compiled.values_for(keys))
            return compiled.results(cursor.fetchall())

    def first(self, *keys: Key) -> Row | None:
        return next(iter(self(*keys)), None)


def by_id(build: Callable[..., QuerySet[Any, Row]]) -> Prepared[int, Row]:
    """For a function of one or more ids."""
    return Prepared(build, lambda n: 2**31 - 1 - n)


def by_text(build: Callable[[str], QuerySet[Any, Row]]) -> Prepared[str, Row]:
    """The stand-in shows up any change of case, trimming or escaping."""
    return Prepared(build, " Key %_ {} ".format)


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

    def __init__(self, queryset: Any, keys: Sequence[object]) -> None:
        compiler = queryset.query.get_compiler(queryset.db)
        self.sql, self._values = compiler.as_sql()
        self.keys, self._compiler = keys, compiler
        if any(key not in self._values for key in keys):
            raise TypeError(f"This query does not compare each key as it is: {self.sql}")
        whole = queryset._iterable_class is ModelIterable
        plain = queryset._iterable_class is ValuesListIterable and not compiler.has_extra_select
        if not (whole or plain) or queryset._prefetch_related_lookups or queryset.query.extra:
            raise TypeError(f"This query gives neither plain instances nor tuples: {self.sql}")
        columns = [column for column, *_ in compiler.select]
        self._converters = compiler.get_converters(columns)
        self._shape = _Shape(compiler.klass_info, columns) if whole else None

    def values_for(self, keys: Sequence[object]) -> list[Any]:
        if None in keys:
            raise TypeError("A key of None needs another query.")
        filled = dict(zip(self.keys, keys, strict=True))
        return [filled.get(each, each) for each in self._values]

    def results(self, rows: list[tuple[Any, ...]]) -> list[Any]:
        converted = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._instance if self._shape else tuple, converted))

    def _instance(self, row: list[Any]) -> Model | None:
        assert self._shape
        instance = self._shape.read(row)
        for name, n in self._compiler.annotation_col_map.items():
            setattr(instance, name, row[n])
        return instance


class _Shape:
    """Where a model's columns are in a row, and those of the models selected with it."""

    def __init__(self, about: dict[str, Any], columns: list[Any]) -> None:
        self._model: Any = about["model"]
        self._places = {columns[n].target.attname: n for n in about["select_fields"]}
        self._id = self._places[self._model._meta.pk.attname]
        self._related = [
            (_Shape(each, columns), each["local_setter"], each["remote_setter"])
            for each in about.get("related_klass_infos", ())
        ]

    def read(self, row: list[Any]) -> Model | None:
        if row[self._id] is None:
            return None
        # As unpickling does. The constructor's signals and descriptors cost more than the query.
        instance: Model = self._model.__new__(self._model)
        instance._state = ModelState()
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update({name: row[n] for name, n in self._places.items()})
        for shape, link, link_back in self._related:
            link(instance, related := shape.read(row))
            if related is not None:
                link_back(related, instance)
        return instance
