"""Whom a table waits for, in every procedure."""

from random import Random

import pytest

from campaigns.table import awaited, registry
from campaigns.table.state import TableState
from tests.table import autoplay


@pytest.mark.parametrize("key", registry.procedures)
def test_a_scene_always_waits_for_someone_who_is_told_so(make_table, key):
    table, asked = autoplay.start(make_table, key), []
    for _ in autoplay.stages(table, Random(1), 5):
        state = TableState(table.id)
        assert awaited.tables_in_play([state.table]) == [state.table]
        players = [what for seat in state.seats for what in awaited.from_player(state, state.viewer(seat))]
        asked.append([*awaited.from_warden(state), *players])
    assert asked
    assert all(asked)
