"""Lets work that takes seconds, such as a restore, run beside the taps of other tables."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

# SQLite keeps no queue for its write lock. A waiting writer sleeps and tries again, each time for about as
# long as it has waited so far, and for at most 100 ms.
SHORTEST_REST = 0.005
LONGEST_REST = 0.11
# A tap gives up the GIL at every query and every send, and each time waits this long to have it back.
SWITCH_SECONDS = 0.0002

_turn = threading.RLock()
_rested_at = 0.0
_counting = threading.Lock()
_running = 0
_usual_switch = sys.getswitchinterval()


@contextmanager
def giving_way() -> Iterator[None]:
    """Has Python change threads more often while the block runs. It also serves as a decorator."""
    _count(1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _running
    with _counting:
        _running += change
        sys.setswitchinterval(SWITCH_SECONDS if _running else _usual_switch)


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many transactions in a row. Whoever waited for the last one gets in before it.

    All long work in the process takes turns, or one would fill the rests that another leaves.
    """
    global _rested_at
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    with _turn:
        time.sleep(max(0, _rested_at - time.monotonic()))
        began = time.monotonic()
        try:
            with transaction.atomic():
                yield
        finally:
            ended = time.monotonic()
            _rested_at = ended + min(ended - began + SHORTEST_REST, LONGEST_REST)


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads the database as it was at one moment, and locks nothing. Do not write inside it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        sqlite: Any = connection
        sqlite.ensure_connection()
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
