"""Whole copies of the SQLite database, made and put back through SQLite itself."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from campaigns.engine.refusal import Refused
from config import environment
from config.folder import BACKUPS, DATABASE_FILE, FULL_SYNC


def require_sqlite(otherwise: str) -> None:
    if environment.text("DATABASE_URL"):
        raise Refused(f"DATABASE_URL is set, so the data is in PostgreSQL. Use {otherwise}.")


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=20))


def back_up(folder: Path, where: str = "", label: str = "facedown") -> Path:
    """Copy the database as it stands at one moment, while a server goes on writing to it."""
    database, target = folder / DATABASE_FILE, Path(where or folder / BACKUPS)
    try:
        if not database.exists():
            raise Refused(f"There is no database in {folder}. Name the right folder with --data-dir.")
    except OSError as error:
        raise Refused(f"Cannot read {folder}: {error.strerror}.") from None
    try:
        if not where or where.endswith(("/", os.sep)) or target.is_dir():
            target = _unused_name(target, label)
        elif target.exists():
            raise Refused(f"{target} is already there. Choose another name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        _copy(database, target)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Refused(f"Cannot back up to {target}: {reason}.") from None
    return target


def check_integrity(backup: Path) -> None:
    try:
        backup.open("rb").close()  # for the reason, which SQLite's own error would not give
        with read_only(backup) as source:
            (verdict,) = source.execute("PRAGMA quick_check(1)").fetchone()
    except OSError as error:
        verdict = error.strerror
    except sqlite3.Error as error:
        verdict = error
    if verdict != "ok":
        raise Refused(f"{backup} cannot be restored: {verdict}.")


def restore(folder: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place, and return where the database it replaces was kept."""
    database = folder / DATABASE_FILE
    incoming = _unused_name(folder, "restoring")
    try:
        _copy(backup, incoming)
        kept = _set_aside(database) if database.exists() else None
        # A log left by a killed server belongs to the old file, and would corrupt the new one.
        for suffix in ("-wal", "-shm"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        incoming.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise Refused(f"Cannot restore into {folder}: {error}.") from None
    return kept


def _set_aside(database: Path) -> Path:
    """Move the file and its log without reading them, because damage is the usual reason for a restore."""
    kept = _unused_name(database.parent / BACKUPS, "before-restore")
    kept.parent.mkdir(exist_ok=True)
    database.rename(kept)
    if (log := Path(f"{database}-wal")).exists():
        log.rename(f"{kept}-wal")
    return kept


def _copy(source: Path, target: Path) -> None:
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600)
        with read_only(source) as reader, closing(sqlite3.connect(partial)) as writer:
            writer.executescript(FULL_SYNC)
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _unused_name(folder: Path, label: str) -> Path:
    stem = f"{label}-{datetime.now():%Y-%m-%d-%H%M%S}"
    suffixes = chain([""], (f"-{number}" for number in count(2)))
    paths = (folder / f"{stem}{suffix}.sqlite3" for suffix in suffixes)
    return next(path for path in paths if not path.exists())
