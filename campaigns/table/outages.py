"""The errors that mean the database or Redis is down, and what to tell whoever meets one."""

from django.conf import settings
from django.db import InterfaceError, OperationalError

OUTAGES: tuple[type[Exception], ...] = (OperationalError, InterfaceError)
if settings.REDIS_URL:
    import redis

    OUTAGES += (redis.ConnectionError, redis.TimeoutError)

_DISK = ("disk is full", "disk i/o error", "no space left")


def explain(error: Exception) -> str:
    if any(sign in str(error).lower() for sign in _DISK):
        return "The server's disk is full or failing, so that was not saved. Free some space and try again."
    return "The server cannot reach its storage just now. Everything confirmed is safe. Try again shortly."
