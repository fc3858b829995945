"""The loop that runs background jobs."""

import asyncio
import threading

from django.db import OperationalError
from django.utils import timezone

from campaigns.table import jobs
from campaigns.table.plugins import Job
from config.bench.processes import Server


def test_a_job_outlives_failures_is_not_held_up_by_another_and_is_waited_for(monkeypatch, caplog):
    monkeypatch.setattr(jobs, "REST_AFTER_FAILURE", 0)
    monkeypatch.setattr(jobs.transaction, "on_commit", lambda callback, robust: callback())
    faults, ran, release, finished = [KeyError("fault"), OperationalError("away")], [], threading.Event(), []
    runs = threading.Semaphore(0)

    def quick():
        if faults:
            raise faults.pop()
        ran.append(True)
        runs.release()
        return timezone.now() if len(ran) == 1 else None

    async def serve():
        slow = Job("slow", lambda: finished.append(release.wait(60)), every=3600)
        runner = jobs.JobRunner([slow, Job("quick", quick, every=3600)], asyncio.get_running_loop())
        for _ in ("after the failures", "at the time that it named"):
            assert await asyncio.to_thread(runs.acquire, timeout=60)
        await asyncio.to_thread(jobs.wake, "quick")
        assert await asyncio.to_thread(runs.acquire, timeout=60)
        assert finished == []
        release.set()
        await runner.stop()

    asyncio.run(serve())
    assert (len(ran), finished) == (3, [True])
    assert [record.levelname for record in caplog.records] == ["WARNING", "ERROR"]


def test_a_server_with_jobs_stops_cleanly(tmp_path):
    with Server(tmp_path) as server:
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert server.log == ""
