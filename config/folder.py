"""The data folder: the database, the secret key, the backups, and the lock that keeps it to one server."""

import os
import secrets
import shutil
import sqlite3
import tempfile
from contextlib import suppress
from pathlib import Path

from campaigns.engine.refusal import Refused

DATABASE_FILE = "facedown.sqlite3"
SECRET_FILE = "secret_key"
LOCK_FILE = "server.lock"
ADDRESS_FILE = "address"
RESERVE_FILE = "reserve"
BACKUPS = "backups"

RESERVE_BYTES = 2**20
# On macOS a plain sync leaves the data in the drive's cache. Other systems ignore these.
FULL_SYNC = "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON"

_held: dict[Path, sqlite3.Connection] = {}


def stored_secret(folder: Path) -> str:
    try:
        return (folder / SECRET_FILE).read_text().strip().partition("\n")[0]
    except (OSError, UnicodeDecodeError):
        return ""


def make_folder(folder: Path) -> None:
    """Make the folder and its secret key, if they are not there yet."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            pass
        if stored_secret(folder):
            return
        # If two first starts race, both append a key and both then read the first.
        with open(folder / SECRET_FILE, "a", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(secrets.token_urlsafe(48) + "\n")
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Refused(f"Cannot keep data in {folder}: {reason}. Choose a folder with --data-dir.") from None


def keep_reserve(folder: Path) -> None:
    """Holds a little of the disk while there is room, and gives it up when there is none.

    SQLite cannot so much as read the database without making a small file beside it.
    """
    reserve = folder / RESERVE_FILE
    with suppress(OSError):
        if (free := shutil.disk_usage(folder).free) < RESERVE_BYTES:
            reserve.unlink()
        elif free > 2 * RESERVE_BYTES and not (reserve.exists() and reserve.stat().st_size):
            reserve.write_bytes(os.urandom(RESERVE_BYTES))  # Zeros would take no room on some disks.


def lock(folder: Path, advice: str) -> None:
    """Keeps other servers out of the folder until this process ends, however it ends."""
    if folder in _held:
        return
    # SQLite's file locks work on every system, where fcntl is missing from Windows.
    try:
        holder = sqlite3.connect(folder / LOCK_FILE, timeout=1, isolation_level=None)
        holder.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Refused(f"Another Facedown server is already using {folder}. {advice}") from None
        raise Refused(f"Cannot lock {folder / LOCK_FILE}: {error}.") from None
    _held[folder] = holder
