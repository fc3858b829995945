"""Runs each `Job` in the background of a server, on a thread of its own."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from asgiref.sync import sync_to_async
from django.db import connections, transaction
from django.utils import timezone

from campaigns.table.outages import OUTAGES
from campaigns.table.plugins import Job

logger = logging.getLogger(__name__)

SHORTEST_REST = 0.05  # seconds, so that a job that is always due cannot spin
REST_AFTER_FAILURE = 5.0

stopping = threading.Event()  # set while the server waits for its jobs, so that a long run can give up
_wakers: dict[str, Callable[[], object]] = {}


def wake(key: str) -> None:
    """Has this process run that job once the transaction commits. Outside a server it does nothing."""
    if waker := _wakers.get(key):
        transaction.on_commit(waker, robust=True)


class JobRunner:
    """Starts the jobs on the server's event loop, which their pushes need to reach the sockets."""

    def __init__(self, jobs: Iterable[Job], loop: asyncio.AbstractEventLoop) -> None:
        self._stopping = False
        self._woken: dict[str, asyncio.Event] = {}
        self._tasks: list[asyncio.Task[None]] = []
        for job in jobs:
            woken = self._woken[job.key] = asyncio.Event()
            _wakers[job.key] = partial(loop.call_soon_threadsafe, woken.set)
            self._tasks.append(loop.create_task(self._repeat(job, woken)))

    async def stop(self) -> None:
        """Waits for the runs that are under way, and starts no more."""
        self._stopping = True
        for key, woken in self._woken.items():
            _wakers.pop(key, None)
            woken.set()
        stopping.set()
        try:
            await asyncio.gather(*self._tasks)
        finally:
            stopping.clear()

    async def _repeat(self, job: Job, woken: asyncio.Event) -> None:
        with ThreadPoolExecutor(1, thread_name_prefix=job.key) as thread:
            while not self._stopping:
                woken.clear()
                rest = await sync_to_async(_run_once, thread_sensitive=False, executor=thread)(job)
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), rest)


def _run_once(job: Job) -> float:
    """Runs the job, and gives the seconds until its next run."""
    try:
        try:
            due = job.run()
        finally:
            connections.close_all()
    except OUTAGES as error:
        logger.warning("The job %s cannot reach its storage: %s", job.key, error)
        return REST_AFTER_FAILURE
    except Exception:
        logger.exception("The job %s failed.", job.key)
        return REST_AFTER_FAILURE
    if due is None:
        return job.every
    return min(job.every, max(SHORTEST_REST, (due - timezone.now()).total_seconds()))
