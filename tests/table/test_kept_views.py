"""Panels that say what they read. `make_table` checks every kept view against a new one, in every test."""

import dataclasses
from random import Random

import pytest
from msgspec.structs import replace

from campaigns.engine.creatures import characters
from campaigns.party.rules.clock import move_to
from campaigns.table import registry
from campaigns.table.panels.render import build_all_views
from campaigns.table.state import THE_WARDEN, TableState
from ships.rules.ship import Ship
from tests.table import autoplay
from trade.rules.merchants import Merchant
from trade.rules.treasure import Treasure


def view_of(table, panel):
    return build_all_views(TableState(table.id))[THE_WARDEN][panel][1]


def meddle(table, random):
    """Something that a panel with `reads` may show."""
    name, board = f"Name {random.randrange(10**6)}", table.board
    someone, item = random.choice(characters(board)), random.choice(board.all(Treasure))
    random.choice(
        [
            lambda: table.put(replace(someone, name=name)),
            lambda: table.put(Merchant(id=name, name=name)),
            lambda: table.put(Ship(id=name, name=name)),
            lambda: table.change(lambda state: state.step(name, move_to(state.board, name), aside=True)),
            lambda: table.warden.attempt("move_treasure", items=item.id, to=someone.id),
            lambda: table.warden.attempt("secure_treasure", items=item.id, who=someone.id),
            lambda: table.warden.do("whisper", text=name, to=table.alice.id),
            lambda: table.alice.do("say", text=name),
            lambda: table.bob.do("note", text=f"Met [[{name}]]."),
        ]
    )()


@pytest.mark.parametrize("key", registry.procedures)
def test_a_kept_view_is_the_one_that_would_have_been_built(make_table, key):
    table, random = autoplay.start(make_table, key), Random(key)
    table.warden.do("add_treasure", lines="3 cups\nRing")
    for _ in autoplay.stages(table, random, 3):
        meddle(table, random)
    if scene := table.board.scene:
        table.warden.do("end_scene", scene=scene.id)
    for _ in range(10):
        meddle(table, random)
    kept = view_of(table, "hoard")
    table.warden.do("note", text="Nothing of the treasure.")
    assert view_of(table, "hoard") is kept


def test_a_view_is_built_again_for_a_new_seat_or_a_new_setting(table):
    table.warden.do("add_treasure", lines="Ring")
    assert "Ring" in table.join("Dr. Imre").pushes()[-1]["hoard"]
    kept = view_of(table, "hoard")
    table.settings(name="Another name")
    assert view_of(table, "hoard") is not kept


def test_a_change_that_is_rolled_back_leaves_no_view_behind(table):
    with autoplay.what_if(table):
        table.warden.do("add_treasure", lines="Mirage")
    table.change(lambda state: None)
    assert "Mirage" not in table.warden.pushes()[-1]["hoard"]


def test_a_panel_that_reads_more_than_it_says_fails_the_tests(table, monkeypatch):
    monkeypatch.setitem(registry.panels, "hoard", dataclasses.replace(registry.panels["hoard"], reads=()))
    table.change(lambda state: None)
    with pytest.raises(AssertionError, match="`hoard` reads more"):
        table.put(Merchant(id="sniv", name="Sniv"))
