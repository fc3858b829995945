"""The machine's clock is set back in the middle of an evening."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from campaigns.journal.models import Note
from campaigns.table.deadlines import run_due_tables
from campaigns.table.models import Line, Table
from campaigns.table.state import TableState
from campaigns.talk.models import Message
from campaigns.talk.speaking import LINES_A_MINUTE

HOUR, SECOND = timedelta(hours=1), timedelta(seconds=1)


@pytest.fixture
def clock(table, monkeypatch):
    real, clock = timezone.now, SimpleNamespace(off=timedelta())
    monkeypatch.setattr(timezone, "now", lambda: real() + clock.off)
    return clock


def act(person, word):
    person.do("roll", dice=f"1d6 {word}")
    person.do("note", text=f"Noted {word}")
    person.do("say", text=f"Said {word}")


def test_what_is_new_comes_after_what_is_old_and_is_what_was_missed(table, clock):
    act(table.alice, "before")
    table.bob.page("missed/")
    clock.off = -HOUR
    act(table.alice, "after")
    for rows, column in ((Line.objects, "created"), (Note.objects, "at"), (Message.objects, "at")):
        old, new = (getattr(rows.get(text__contains=word), column) for word in ("before", "after"))
        assert old < new
    missed = table.bob.page("missed/")
    assert "Noted after" in missed and "Said after" in missed and "Said before" not in missed
    table.bob.client.post(f"{table.bob.path}seen/", {"at": re.findall(r'data-at="(\d+)"', missed)[-1]})
    assert "Said after" not in table.bob.page("missed/")


def test_things_still_age_and_the_clock_catches_up(table, clock):
    clock.off = -HOUR
    for number in range(LINES_A_MINUTE + 5):
        clock.off += 5 * SECOND
        table.alice.do("say", text=f"Line {number}")
    clock.off = HOUR + 60 * SECOND
    state = TableState(table.id)
    assert state.now == state.clock


def test_a_deadline_is_as_long_as_ever(table, clock):
    table.settings(by_post=True, deadline_hours=1)
    clock.off = -2 * HOUR
    table.warden.do("ask", text="Who goes?", readers="named", who=[table.alice.id, table.bob.id])
    due = Table.objects.get().due
    assert HOUR - 60 * SECOND < due - timezone.now() <= HOUR
    clock.off += HOUR / 2
    assert run_due_tables() == due
    clock.off += HOUR / 2
    assert run_due_tables() is None


def test_a_log_from_a_machine_that_was_ahead_is_carried_on(table):
    Line.objects.update(created=(ahead := timezone.now() + HOUR))
    Table.objects.update(changed=None, changed_by_clock=None)
    table.alice.do("roll", dice="1d6")
    assert Line.objects.latest("id").created > ahead
