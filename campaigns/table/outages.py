"""The errors that mean the database or Redis is down, and what to tell whoever meets one."""

import shutil
from contextlib import suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

OUTAGES: tuple[type[Exception], ...] = (OperationalError, InterfaceError)
if settings.REDIS_URL:
    import redis

    OUTAGES += (redis.ConnectionError, redis.TimeoutError)

_DISK = ("disk is full", "disk i/o error", "no space left")
_NEARLY_FULL = 20 * 2**20


def is_disk_fault(error: Exception) -> bool:
    return any(sign in str(error).lower() for sign in _DISK)


def disk_warning() -> str:
    """What to tell a Warden if the disk of a SQLite database is about to run out, or else nothing."""
    if connection.vendor != "sqlite":
        return ""
    with suppress(OSError):
        if shutil.disk_usage(settings.DATA_DIR).free < _NEARLY_FULL:
            return "The server's disk is full, or nearly. Free some space, or changes will be refused."
    return ""


def explain(error: Exception) -> str:
    if is_disk_fault(error):
        return "The server's disk is full or failing, so that was not saved. Free some space and try again."
    return "The server cannot reach its storage just now. Everything confirmed is safe. Try again shortly."
