"""Each app's rows are the only storage, and the cache never shows anything else."""

import json

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec import to_builtins
from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.engine.procedure import Outcome
from campaigns.party.models import Character
from campaigns.table import storage
from campaigns.table.models import Table
from campaigns.table.piece_models import piece_models
from combat.models import Fight, Foe
from ships.models import Encounter, Ship
from tests.table import autoplay
from tests.trade.shop import stock
from trade.models import Merchant, Purse, Treasure
from trade.rules.purses import credit, purse


def names(model, **where):
    return sorted(model.objects.filter(**where).values_list("name", flat=True))


def test_a_fight_and_its_foes_are_rows_until_it_ends_and_again_after_an_undo(table):
    table.start("Warehouse ambush")
    assert list(Fight.objects.values_list("name", "procedure")) == [("Warehouse ambush", "mothership")]
    foes = names(Foe, campaign=table.campaign)
    assert "Hunter A" in foes
    assert table.piece("Hunter A").name not in table.campaign.table.small_pieces
    table.warden.do("end_scene", scene=table.board.scene.id)
    assert (names(Fight), names(Foe)) == ([], [])
    table.undo()
    assert (names(Fight), names(Foe)) == (["Warehouse ambush"], foes)


def test_ships_and_characters_can_be_queried_by_their_numbers(make_table):
    table = autoplay.start(make_table, "chase")
    table.edit("Freighter", fuel=77)
    table.put(replace(table.board.find(table.bob.id, object), stress=19))
    assert names(Ship, campaign=table.campaign, fuel__gt=70) == ["Freighter"]
    assert list(Character.objects.filter(sheet__stress=19).values_list("key", flat=True)) == [table.bob.id]
    assert Encounter.objects.get(campaign=table.campaign).procedure == "chase"


def test_two_campaigns_each_have_their_own_purse_under_one_key(make_table):
    tables = [stock(make_table), stock(make_table)]
    for amount, table in enumerate(tables, 1):
        table.put(purse(credit(table.board, "", amount)))
    assert list(Purse.objects.filter(key="purse").order_by("id").values_list("amount", flat=True)) == [1, 2]
    assert names(Treasure, campaign=tables[0].campaign, secured=True) == ["Ring", "cups"]
    assert names(Merchant, disposition="fair") == ["Sniv", "Sniv"]


def test_a_purse_too_large_for_its_column_is_kept_whole(make_table):
    table = stock(make_table)
    for change, amount, rows in ((5, 5, 1), (2**70, 2**70 + 5, 0), (-(2**70), 5, 1)):
        table.put(purse(credit(table.board, "", change)))
        assert purse(storage.read_rows(Table.objects.get())).amount == amount
        assert Purse.objects.count() == rows


def test_a_foe_that_joins_the_party_changes_model_and_keeps_its_place(table):
    table.start("Warehouse ambush")
    order = table.board.ids
    table.edit("Hunter A", side=Side.PARTY, npc=True)
    assert (names(Foe, name="Hunter A"), names(Character, npc=True)) == ([], ["Hunter A"])
    assert storage.read_rows(Table.objects.get()).ids == order


def test_only_what_differs_is_written(table):
    with CaptureQueriesContext(connection) as queries:
        table.put(replace(table.piece("Freighter"), fuel=1), replace(table.piece("Patrol")))
    tables = [model._meta.db_table for model in piece_models()]
    (written,) = (query["sql"] for query in queries if any(name in query["sql"] for name in tables))
    assert written.startswith("1 times: INSERT INTO ships_ship")


def test_a_change_that_is_rolled_back_does_not_stay_in_the_cache(table):
    fuel = table.piece("Freighter").fuel
    with autoplay.what_if(table):
        table.edit("Freighter", fuel=fuel + 1)
    table.change(lambda state: None)
    assert table.piece("Freighter").fuel == fuel


def test_a_reader_without_the_lock_never_gets_half_of_a_change(table, monkeypatch):
    ship, character = table.piece("Freighter"), table.board.find(table.bob.id, object)
    both = Outcome(table.board.put(replace(ship, fuel=1), replace(character, stress=9)))
    read_rows = storage.read_rows

    def read_during_a_change(row):
        monkeypatch.setattr(storage, "read_rows", read_rows)
        before = read_rows(row)
        table.change(lambda state: state.step("Both", both))
        return before.put(replace(ship, fuel=1))

    storage._cache.clear()
    monkeypatch.setattr(storage, "read_rows", read_during_a_change)
    assert table.board == both.board


def test_a_row_that_is_changed_by_hand_reaches_the_table(table):
    Ship.objects.filter(name="Freighter").update(fuel=3)
    assert table.piece("Freighter").fuel == 3
    Ship.objects.create(campaign=table.campaign, key="tug", name="Tug")
    assert table.board.ids[-1] == "tug"
    Ship.objects.get(key="tug").delete()
    assert "tug" not in table.board.ids
    Ship.objects.filter(name="Patrol").delete()
    assert "Patrol" not in [piece.name for piece in table.board]


def test_a_field_with_no_column_is_not_dropped_in_silence(table):
    with pytest.raises(ImproperlyConfigured, match=r"ships\.Ship needs a column for cargo"):
        Ship.row_of(to_builtins(table.piece("Freighter")) | {"cargo": 3})


def test_the_tables_own_row_holds_only_the_small_pieces(make_table):
    kinds = {piece["kind"] for piece in json.loads(make_table(demo="folk").campaign.table.small_pieces)}
    assert kinds == {"ambush", "armoury", "clock", "coinage", "treasure_tally"}
