import pytest

from campaigns.table.changing import changing
from combat.old_school import demo


@pytest.fixture
def folk(make_table):
    """The folk demo's party and fights, without its past. Wren and Odo have phones."""
    table = make_table("dolmenwood")
    with changing(table.id) as state:
        state.board = state.board.without(table.alice.id, table.bob.id)
        demo.fill(state)
    table.wren, table.odo = table.join("Wren"), table.join("Odo")
    return table
