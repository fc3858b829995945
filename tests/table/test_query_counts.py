"""How many statements a tap runs, in every procedure. More seats and a longer past must add none."""

import json
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.engine.events import EVERYONE, Event
from campaigns.table import dispatch, registry
from campaigns.table.models import Seat, Step
from campaigns.table.piece_models import piece_models
from tests.table import autoplay

# The most that any tap of each command runs, besides one write for each model whose pieces it changed.
MOST = {
    "mothership": {"seal": 8, "advance": 11},
    "morale": {"seal": 10, "advance": 11},
    "speed_dice": {"seal": 6, "advance": 11},
    "by_hand": {"seal": 10, "advance": 11},
    "chase": {"seal": 6, "advance": 13},
    "ship_combat": {"seal": 8, "advance": 13},
    "haggle": {"seal": 10, "advance": 12},
}


@contextmanager
def counting(monkeypatch, most):
    answer = dispatch.answer
    piece_tables = [model._meta.db_table for model in piece_models()]

    def counted(campaign_id, viewer, message):
        with CaptureQueriesContext(connection) as queries:
            reply = answer(campaign_id, viewer, message)
        statements = [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]
        writes = Counter(
            (name, "DELETE" in sql) for sql in statements for name in piece_tables if name in sql
        )
        assert set(writes.values()) <= {1}
        command = json.loads(message)["command"]
        most[command] = max(most.get(command, 0), len(statements) - len(writes))
        return reply

    with monkeypatch.context() as patch:
        patch.setattr(dispatch, "answer", counted)
        yield


def crowd(table):
    """More phones for the same characters, so that the same dice fall, and years of history."""
    for _ in range(12):
        Seat.objects.create(campaign=table.campaign, characters=[table.bob.id])
    table.change(lambda state: state.say(*[Event(EVERYONE, "Long ago.")] * 2000))
    Step.objects.bulk_create(
        Step(campaign=table.campaign, label="Long ago", changes="[]", undoable=False) for _ in range(500)
    )


@pytest.mark.parametrize("crowded", [False, True])
@pytest.mark.parametrize("key", registry.procedures)
def test_a_tap_runs_the_same_few_statements_at_any_table(make_table, monkeypatch, key, crowded):
    table, most = autoplay.start(make_table, key), {}
    if crowded:
        crowd(table)
    with counting(monkeypatch, most):
        list(autoplay.stages(table, Random(1), 4))
    assert {command: most.get(command) for command in ("seal", "advance")} == MOST[key]
