"""Using up treasure from a sheet."""

import pytest
from django.urls import reverse

from tests.party.test_gear import undoable
from trade.rules.treasure import Treasure


@pytest.fixture
def wood(make_table):
    table = make_table("bx")
    table.warden.do("add_treasure", lines="2 potions of healing, 777 gp each, magic\n30 gp\nRing, 5 gp")
    table.warden.do("move_treasure", items=["treasure-1", "treasure-2"], to=table.alice.id)
    return table


def counts(table):
    return [item.quantity for item in table.board.all(Treasure)]


def test_the_holder_uses_one_up_and_can_take_that_back(wood):
    assert "Use one up" in wood.alice.dialog("carried", "treasure-1")
    wood.alice.do("use_treasure", item="treasure-1")
    assert counts(wood) == [1, 30, 1]
    assert "Alice uses up" in wood.bob.reads("log")
    assert "777" not in wood.alice.reads("log")
    assert "Used up" in wood.bob.get(reverse("ledger", args=[wood.id])).content.decode()
    wood.alice.do("undo_gear", who=wood.alice.id, step=undoable(wood.alice, wood.alice.id)[0])
    assert counts(wood) == [2, 30, 1]
    assert "Used up" not in wood.bob.get(reverse("ledger", args=[wood.id])).content.decode()


def test_nobody_uses_up_anothers_things_or_coin_or_what_is_shared(wood):
    assert "Alice has it" in str(wood.bob.attempt("use_treasure", item="treasure-1"))
    for item in ("treasure-2", "treasure-3"):
        assert "Use " not in wood.alice.dialog("carried", item)
        assert "Only a thing" in str(wood.alice.attempt("use_treasure", item=item))
    assert counts(wood) == [2, 30, 1]
