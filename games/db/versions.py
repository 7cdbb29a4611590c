from django.db import connection
from django.db.migrations.loader import MigrationLoader


def unknown_migrations() -> list[str]:
    """Those that a newer Moothall has applied to the database."""
    loader = MigrationLoader(connection)
    squashed = {key for each in loader.disk_migrations.values() for key in each.replaces}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - squashed
    return sorted(map(".".join, unknown))
