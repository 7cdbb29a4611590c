"""Taking a backup, with or without a server running."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import Error, connection, transaction
from django.utils import timezone

from games.backups import archive, rows, schema
from games.backups.archive import Backup, BackupError
from games.db.timeouts import NO_TIMEOUTS
from games.db.versions import unknown_migrations


def back_up(path: Path | None = None, *, overwrite: bool = False, label: str = "") -> Path:
    """`path` is a file, or a folder for a dated one. Returns the file."""
    with explained("No backup was made."):
        if not schema.exists():
            raise BackupError(
                f"{connection.settings_dict['NAME']} holds no Moothall database. "
                "Set MOOTHALL_DATA and DATABASE_URL as they are set for the server."
            )
        path = _destination(path, label)
        if path.exists() and not overwrite:
            raise BackupError(f"{path} exists. Choose another name, or add --overwrite.")
        with scratch_folder() as folder:
            backup = Backup(folder / archive.DATABASE, settings.SECRET_KEY, timezone.now())
            snapshot = _snapshot_sqlite if connection.vendor == "sqlite" else _snapshot_postgresql
            snapshot(backup.database)
            archive.write(backup, path, overwrite=overwrite)
        return path


def before_migrating() -> Path | None:
    """Back up a SQLite database if it is about to be migrated."""
    if connection.vendor == "sqlite" and schema.exists() and schema.pending():
        return back_up(label="-before-upgrade")
    return None


@contextmanager
def explained(outcome: str) -> Iterator[None]:
    """Turn each failure of a disk or a database into one message, which ends with `outcome`."""
    try:
        yield
    except BackupError as error:
        raise BackupError(f"{error} {outcome}") from error
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise BackupError(f"{place}{error.strerror or error}. {outcome}") from error
    except (Error, sqlite3.Error) as error:
        name, reason = connection.settings_dict["NAME"], str(error).partition("\n")[0]
        raise BackupError(f"Working on the database {name} failed: {reason}. {outcome}") from error


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """In the data folder, since the system's temporary one may be held in memory."""
    with TemporaryDirectory(prefix=".unfinished-", dir=settings.DATA_FOLDER) as folder:
        yield Path(folder)


def _destination(path: Path | None, label: str) -> Path:
    if path is None:
        path = settings.DATA_FOLDER / "backups"
        path.mkdir(mode=0o700, exist_ok=True)
    if path.is_dir():
        stem = f"moothall-{timezone.now():%Y-%m-%d-%H%M%S}{label}"
        names = (path / f"{stem}{f'-{n}' if n > 1 else ''}.zip" for n in count(1))
        return next(name for name in names if not name.exists())
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    if path.resolve() in {
        Path(connection.settings_dict["NAME"]).resolve(),
        settings.SECRET_KEY_FILE.resolve(),
    }:
        raise BackupError(f"{path} is part of what is being backed up. Choose another name.")
    return path


def _snapshot_sqlite(copy: Path) -> None:
    """One read transaction, which writers do not wait for. Deleted rows leave no trace in it."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])


def _snapshot_postgresql(copy: Path) -> None:
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute(NO_TIMEOUTS)
        if unknown_migrations():
            raise BackupError("A newer Moothall has used this database. Back it up with that one.")
        migrations = schema.applied()
        with schema.standing_in(schema.sqlite_file(copy)):
            models = schema.build(migrations)
        with closing(schema.sqlite_file(copy)) as target:
            target.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
            rows.copy(models, target)
            target.commit()
