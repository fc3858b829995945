"""A long hoard: the tab lists the newest of it, and a dialog all of it."""

import pytest

from campaigns.engine.journal_pieces import Ref
from tests.cast import text_of
from trade.panels import LONG, NEAREST, NEWEST
from trade.rules.merchants import Merchant
from trade.rules.treasure import Treasure


def gem(number, **fields):
    return Treasure(id=f"gem-{number}", origin="gems", name=f"Gem {number}", value=77_700, **fields)


@pytest.fixture
def table(make_table):
    table = make_table("bx")
    table.put(gem(0, holder=table.bob.id), gem(1, place=Ref("cave", "the cave")), *map(gem, range(2, LONG)))
    return table


def test_the_tab_is_whole_until_the_hoard_is_long(table):
    assert table.alice.panels()["hoard"].count("item-row") == LONG
    table.put(gem(LONG))
    tab = table.alice.panels()["hoard"]
    assert tab.count("item-row") == NEWEST
    assert f"Gem {LONG} " in text_of(tab)
    assert f"Search all {LONG + 1} entries" in tab
    assert "Bob List 1 entry" in text_of(tab)
    assert "All or none" not in tab


def test_the_dialog_lists_everything_or_one_pile_and_keeps_the_wardens_secrets(table):
    table.put(gem(LONG))
    whole = table.alice.dialog("hoard")
    assert whole.count("item-row") == LONG + 1
    assert whole.count('name="items"') == LONG - 1
    assert "777" not in whole
    assert "777" in table.warden.dialog("hoard")
    assert table.alice.dialog("hoard", "Left at the cave").count("item-row") == 1


def test_the_tab_lists_the_nearest_merchants_and_the_dialog_all(table):
    table.put(*(Merchant(id=f"m{number}", name=f"Dealer {number}") for number in range(30)))
    tab = table.warden.panels()["hoard"]
    assert tab.count('name="merchant"') == NEAREST
    assert "28 more merchants" in tab
    assert table.warden.dialog("hoard").count('name="merchant"') == 30
