"""Copying rows between SQLite and PostgreSQL, value for value."""

from collections.abc import Iterator
from typing import Any

from django.db import DataError, IntegrityError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import AutoField, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from games.backups.archive import BackupError

BATCH = 500


def copy(models: list[type[Model]], target: BaseDatabaseWrapper) -> None:
    """From the default database into the target's empty tables. The caller holds a transaction
    on the target, which puts off checking foreign keys, so the order of tables does not matter."""
    for model in models:
        try:
            _copy_table(model, target)
        except (DataError, IntegrityError) as error:
            reason = str(error).partition("\n")[0]
            raise BackupError(
                f"{target.display_name} cannot hold a row of {model._meta.db_table}: {reason}."
            ) from error
        if isinstance(model._meta.pk, AutoField) and (last := _last_id(model)):
            _set_last_id(model, last, target)


def _copy_table(model: type[Model], target: BaseDatabaseWrapper) -> None:
    """Not by `bulk_create`, which would stamp each `auto_now` column afresh."""
    fields = [field for field in model._meta.local_fields if field.concrete]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    into = f"{quote(model._meta.db_table)} ({columns})"
    rows = (
        [_stored(field, value, target) for field, value in zip(fields, row, strict=True)]
        for row in _rows(model, fields)
    )
    with target.cursor() as cursor, target.wrap_database_errors:
        if target.vendor == "sqlite":
            marks = ", ".join(["?"] * len(fields))
            target.connection.executemany(f"INSERT INTO {into} VALUES ({marks})", rows)
        else:
            with cursor.copy(f"COPY {into} FROM STDIN") as stream:
                for row in rows:
                    stream.write_row(row)


def _rows(model: type[Model], fields: "list[Field[Any, Any]]") -> Iterator[tuple[Any, ...]]:
    """A batch at a time. With no cursors in the server, `iterator` would fetch the whole table."""
    source = model._base_manager.order_by("pk").values_list(*map(_read, fields))
    key = fields.index(model._meta.pk)
    batch = list(source[:BATCH])
    while batch:
        yield from batch
        batch = list(source.filter(pk__gt=batch[-1][key])[:BATCH]) if len(batch) == BATCH else []


def _read(field: "Field[Any, Any]") -> str | Cast:
    """JSON travels as text, in which its null differs from SQL's."""
    return Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname


def _stored(field: "Field[Any, Any]", value: Any, target: BaseDatabaseWrapper) -> Any:
    return value if isinstance(field, JSONField) else field.get_db_prep_save(value, target)


def _last_id(model: type[Model]) -> int | None:
    """The last id given out. Its row may be gone, but a session or a link may still name it."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT last_value FROM pg_sequences WHERE pg_get_serial_sequence(%s, %s)"
                " = quote_ident(schemaname) || '.' || quote_ident(sequencename)",
                [table, model._meta.pk.column],
            )
        found = cursor.fetchone()
    return found[0] if found else None


def _set_last_id(model: type[Model], last: int, target: BaseDatabaseWrapper) -> None:
    table = model._meta.db_table
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [table, model._meta.pk.column, last],
            )
