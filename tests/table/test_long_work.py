import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.db import connection, connections

from campaigns.table import long_work


def test_a_snapshot_neither_holds_up_a_writer_nor_sees_it(transactional_db):
    def write():
        User.objects.create_user("Ash")
        connections.close_all()

    with ThreadPoolExecutor(1) as thread, long_work.snapshot():
        before = User.objects.count()
        thread.submit(write).result()
        assert User.objects.count() == before
    assert User.objects.count() == before + 1


def test_the_lock_is_left_free_for_as_long_as_a_waiting_writer_may_sleep(transactional_db, monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has one lock for all writers.")

    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(long_work, "time", clock := Clock())
    monkeypatch.setattr(long_work, "_rested_at", 0.0)
    began = []
    for held in (0.02, 1, 0):
        with long_work.short_transaction():
            began.append(clock.now)
            clock.sleep(held)
    assert began == pytest.approx([0, 0.045, 1.155])


def test_threads_change_often_until_the_last_long_work_ends():
    usual = sys.getswitchinterval()
    with long_work.giving_way():
        with long_work.giving_way():
            pass
        assert sys.getswitchinterval() < usual
    assert sys.getswitchinterval() == pytest.approx(usual, rel=0.01)
