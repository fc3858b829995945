"""The short cuts that make a tap cheap, and what they must not change."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.events import EVERYONE, Event, Role
from campaigns.models import Campaign
from campaigns.table import dispatch, presence, registry
from campaigns.table.models import Seat
from campaigns.table.panels.sent_panels import SentPanels
from campaigns.table.state import THE_WARDEN, TableState
from tests.cast import committing, message
from tests.table import autoplay


def assert_up_to_date(table):
    for person in (table.warden, table.screen, *table.players):
        assert person.pushes()[-1] == person.panels()


@pytest.mark.parametrize("key", registry.procedures)
def test_minor_pushes_leave_every_screen_as_a_reload_would(make_table, key):
    """A panel that shows slips or presence fails here until its `follows` says so."""
    table, random = autoplay.start(make_table, key), Random(key)
    table.settings(auto_reveal=True)
    table.change(lambda state: None)
    for mark in (presence.arrive, presence.leave):
        with committing():
            mark(table.id, table.alice.seat, "a socket")
        assert_up_to_date(table)
    for _ in autoplay.stages(table, random, 5):
        with autoplay.what_if(table):
            table.change(lambda state: None)
            for person, prompt, given in autoplay.plan_stage(table, random):
                person.seal(prompt.key, **given)
                assert_up_to_date(table)


def test_a_push_that_was_overtaken_still_brings_the_panels_that_the_other_lacked():
    sent = SentPanels("campaign")
    assert sent.changed_panels({"revision": 6, "panels": {"revealed": "new"}}) == {"revealed": "new"}
    assert sent.changed_panels({"revision": 5, "panels": {"revealed": "old", "log": "line"}}) == {
        "log": "line"
    }
    assert sent.changed_panels({"revision": 7, "panels": {"revealed": "new", "log": "line"}}) == {}


def test_a_view_that_changes_unseen_sends_nothing():
    def push(revision, unused):
        view = {"name": "Ambush", "round": 1, "title": "Slips down", "unused": unused}
        return {
            "revision": revision,
            "role": Role.PLAYER,
            "views": {"top": ("table/panels/heading.html", view)},
        }

    sent = SentPanels("campaign")
    assert "Ambush" in sent.changed_panels(push(1, "a"))["top"]
    assert sent.changed_panels(push(2, "b")) == {}


def test_the_written_out_statements_read_what_the_orm_reads(table):
    table.house_rules(declares_first="roll")
    state, campaign = TableState(table.id), Campaign.objects.get(id=table.id)
    pairs = [(state.campaign, campaign), (state.table, campaign.table)]
    pairs += [(seat, Seat.objects.get(id=seat.id)) for seat in state.all_seats]
    for ours, theirs in pairs:
        for field in theirs._meta.concrete_fields:
            assert repr(field.value_from_object(ours)) == repr(field.value_from_object(theirs)), field


def statements(table, viewer, command, **data):
    with CaptureQueriesContext(connection) as queries, committing():
        assert dispatch.answer(table.id, viewer, message(command, **data)).errors == {}
    return sum("SAVEPOINT" not in query["sql"] for query in queries)


@pytest.mark.parametrize(("guests", "history"), [(0, 0), (12, 2000)])
def test_a_seal_and_a_reveal_make_the_same_few_queries_at_any_table(table, guests, history):
    for number in range(guests):
        table.join(f"Guest {number}")
    table.change(lambda state: state.say(*[Event(EVERYONE, "Long ago.")] * history))
    table.start("Warehouse ambush")
    table.advance()
    table.advance()
    slip = {"slip-action": "attack:Carbine", "slip-target": table.piece("Hunter A").id}
    alice = TableState(table.id).viewer(Seat.objects.get(id=table.alice.seat))
    assert statements(table, alice, "seal", stage=table.token, prompts=table.alice.id, **slip) == 6
    assert statements(table, THE_WARDEN, "advance", stage=table.token) == 12
