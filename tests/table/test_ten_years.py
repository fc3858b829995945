"""A tap after ten years does about the work, and sends about the bytes, of one on the first evening."""

import cProfile
import pstats
from typing import NamedTuple

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.table import dispatch, push
from campaigns.table.panels import kept_views
from campaigns.table.panels.sent_panels import SentPanels
from campaigns.table.state import THE_WARDEN
from config.bench.ten_years_seeding import add_first_evening, add_ten_years
from tests.cast import committing, message

UNCHECKED = kept_views.views_of


class Cost(NamedTuple):
    queries: int
    calls: int  # of functions
    characters: int  # of HTML


def costs(table, monkeypatch):
    """Of a note and of a hoard move, once the same taps have filled the caches."""
    sockets, sent = {}, []

    def deliver(messages):
        for group, pushed in messages:
            sent.extend(sockets.setdefault(group, SentPanels(table.id)).changed_panels(pushed).values())

    def tap(command, **data):
        sent.clear()
        with CaptureQueriesContext(connection) as queries, cProfile.Profile() as profile, committing():
            assert not dispatch.answer(table.id, THE_WARDEN, message(command, **data)).errors
        return Cost(len(queries), pstats.Stats(profile).total_calls, sum(map(len, sent)))

    with monkeypatch.context() as patch:
        patch.setattr(push, "_deliver", deliver)
        patch.setattr(kept_views, "views_of", UNCHECKED)
        notes = [tap("note", text=f"[[The broker]] lied {times} times.") for times in range(4)]
        takers = (table.alice.id, table.bob.id, "party")
        moves = [tap("move_treasure", items="treasure-500", to=taker) for taker in takers * 2]
    # The cheapest, since any one tap may find that a cache is full, or run the garbage collector.
    return min(notes[2:]), min(moves[2:])


def test_a_note_and_a_hoard_move_cost_little_more_after_ten_years(make_table, monkeypatch):
    new, old = make_table(), make_table()
    for number in range(4):
        new.join(f"Hand {number}")
        old.join(f"Hand {number}")
    add_ten_years(old.id)
    for table in (new, old):
        add_first_evening(table.id)
    for first, later in zip(costs(new, monkeypatch), costs(old, monkeypatch), strict=True):
        assert later.queries <= first.queries + 3  # for the session before
        assert later.calls <= 1.5 * first.calls
        assert 0 < later.characters <= 1.3 * first.characters
