"""Brings the database up to this version, without ever risking what it holds."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from campaigns.engine.refusal import Refused
from campaigns.table.outages import is_disk_fault
from config import backups, folder

Migrations = set[tuple[str, str]]

_UPGRADE_LOCK = 0xFACED0


def upgrade() -> None:
    try:
        with _one_at_a_time():
            if _known() - _applied():
                prepare_to_migrate()
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except DatabaseError as error:
        raise Refused(f"Cannot use the database: {_first_line(error)}") from None
    finally:
        connection.close()


def prepare_to_migrate() -> None:
    """Backs up a SQLite database, and refuses if a server of the old version is still using it."""
    if _applied() and connection.vendor == "sqlite":
        folder.lock(settings.DATA_DIR, "Stop it first: the database needs an upgrade.")
        path = backups.back_up(settings.DATA_DIR, label="before-upgrade")
        print(f"The database is backed up as {path}", file=sys.stderr, flush=True)


@contextmanager
def held_open() -> Iterator[None]:
    """Keeps SQLite's working files in place. If they went with the last connection, a full disk could leave
    no room to make them again, and then nothing could be read.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as holder:
        with suppress(sqlite3.Error):
            holder.executescript(f"{folder.FULL_SYNC}; SELECT 1 FROM sqlite_master")
        yield


def applied_in_file(path: Path) -> Migrations:
    """The migrations applied to a SQLite file.

    It is read without Django, whose first act on a connection is to change the file's journal mode.
    """
    try:
        with backups.read_only(path) as reader:
            if not reader.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone():
                return set()
            return _not_newer(set(reader.execute("SELECT app, name FROM django_migrations")), str(path))
    except sqlite3.Error as error:
        if is_disk_fault(error):
            raise Refused(f"The disk that holds {path} is full or failing, so free some space.") from None
        raise Refused(f"Cannot read {path}: {error}. `facedown restore` puts a backup in place.") from None


def _applied() -> Migrations:
    if connection.vendor != "sqlite":
        return _not_newer(set(MigrationRecorder(connection).applied_migrations()), "The database")
    path = Path(connection.settings_dict["NAME"])
    return applied_in_file(path) if path.exists() else set()


def _known() -> Migrations:
    migrations = MigrationLoader(None).disk_migrations
    return set(migrations).union(*(migration.replaces for migration in migrations.values()))


def _not_newer(applied: Migrations, name: str) -> Migrations:
    if unknown := applied - _known():
        raise Refused(
            f"{name} was written by a newer version of Facedown (it has {'.'.join(min(unknown))}). "
            "Nothing was changed. Upgrade Facedown, or restore an older backup."
        )
    return applied


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Holds an advisory lock, since several processes may start together on one PostgreSQL database."""
    if connection.vendor == "sqlite":
        yield
        return
    import psycopg

    # Not from the pool, which would retry in silence and then report only that it ran out of time.
    try:
        guard = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    except psycopg.Error as error:
        raise Refused(f"Cannot reach PostgreSQL at DATABASE_URL: {_first_line(error)}") from None
    with guard:
        guard.execute("SELECT pg_advisory_lock(%s)", [_UPGRADE_LOCK])
        yield


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
