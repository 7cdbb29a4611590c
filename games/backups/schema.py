"""Which migrations a database has had, and its tables as they then stood."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models import Model
from django.db.utils import ConnectionHandler


def sqlite_file(path: Path) -> BaseDatabaseWrapper:
    """A connection to a scratch database, which need not outlive a power cut."""
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"}
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    return ConnectionHandler({DEFAULT_DB_ALIAS: database}).create_connection(DEFAULT_DB_ALIAS)


@contextmanager
def standing_in(other: BaseDatabaseWrapper) -> Iterator[None]:
    """Make `other` this thread's default database, and close it afterwards.

    Under a second alias, a data migration that named no database would write to the real one.
    """
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    try:
        with closing(other):
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real


def exists() -> bool:
    """Connecting to a SQLite file that is missing would make it."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return bool(MigrationRecorder(connection).applied_migrations())


def pending() -> list[Migration]:
    executor = MigrationExecutor(connection)
    return [each for each, _ in executor.migration_plan(executor.loader.graph.leaf_nodes())]


def applied() -> list[Migration]:
    """In an order in which they can be applied again."""
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    done = executor.loader.applied_migrations
    return [each for each, _ in plan if (each.app_label, each.name) in done]


def build(migrations: list[Migration]) -> list[type[Model]]:
    """Make the empty tables that these migrations would leave, and record them as applied.

    Running them would take ten times as long, and some cannot run inside a transaction.
    """
    models = tables(migrations)
    with connection.schema_editor() as editor:
        for model in models:
            if not model._meta.auto_created:
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for migration in migrations:
        for app, name in [*migration.replaces, (migration.app_label, migration.name)]:
            recorder.record_applied(app, name)
    return models


def tables(migrations: list[Migration]) -> list[type[Model]]:
    """A model for each table that these migrations leave, many-to-many tables included."""
    state = ProjectState()
    for migration in migrations:
        migration.mutate_state(state, preserve=False)
    models = state.apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]
