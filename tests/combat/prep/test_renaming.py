import pytest
from django.urls import reverse

from campaigns.games.mobs import group_after_renaming
from tests.combat.prep.test_prep import only_fight, post
from tests.imports.test_box import Box, Controls, foes

GAMES = pytest.mark.parametrize("system", ["mothership", "bx"])


def rename(table, route, *args):
    path, client = reverse(route, args=[table.id, *args]), table.warden.client
    client.post(path, Controls(client.get(path).text).values | {"name": "Hob"})


def rename_at_the_table(table, foe, name):
    table.warden.do("edit_sheet", **Controls(table.warden.dialog("sheet", foe.id)).values | {"name": name})


def assert_never_named(table):
    assert [(foe.name, foe.group) for foe in foes(table) if not foe.hidden] == [("Hob", "Hob")]
    assert "Doppelganger" not in str((table.alice.panels(), table.screen.panels()))


@GAMES
def test_a_foe_renamed_in_a_prepared_fight_drops_its_old_name(make_table, system):
    table = make_table(system)
    post(table, "fights", name="Inn")
    plan = only_fight(table).plan.id
    post(table, "fight-new-foe", plan, name="Doppelganger")
    rename(table, "fight-foe", plan, only_fight(table).rows[0].key)
    table.start("Inn")
    assert_never_named(table)


@GAMES
def test_a_foe_renamed_in_the_bestiary_drops_its_old_name(make_table, system):
    table = make_table(system)
    post(table, "new-beast", name="Doppelganger", group="Doppelganger")
    rename(table, "beast", beast := table.campaign.beasts.get().id)
    table.warden.do("summon", beast=beast)
    assert_never_named(table)


def test_a_foe_renamed_in_the_preview_drops_its_old_name(make_table):
    table = make_table("bx")
    Box(table, "Name,Group,AC,HD,ML\nDoppelganger,Doppelganger,5,4,10").press("fight", name_0="Hob")
    assert_never_named(table)


@GAMES
def test_one_of_a_hidden_mob_leaves_the_group_when_it_is_renamed(make_table, system):
    table = make_table(system)
    table.warden.do("start_fight", name="Doppelganger", count=2, hidden=True)
    rename_at_the_table(table, foes(table)[0], "Hob")
    assert [foe.group for foe in foes(table)] == ["Hob", "Doppelganger"]


@pytest.mark.parametrize(("name", "hidden"), [("Snik", False), ("Goblin chief", True)])
def test_a_foe_stays_in_its_group_if_that_gives_nothing_away(make_table, name, hidden):
    table = make_table("bx")
    table.warden.do("start_fight", name="Goblin", count=2, hidden=hidden)
    rename_at_the_table(table, foes(table)[0], name)
    assert table.piece(name).group == "Goblin"


def test_a_group_with_an_irregular_plural_follows_the_renaming():
    assert group_after_renaming("Lizard Men", "Lizard Man", "Pilgrim") == "Pilgrims"


def test_the_rest_of_a_group_follows_the_foe_it_was_named_for(make_table):
    table = make_table("bx")
    table.warden.do("start_fight", name="Doppelganger", hidden=True)
    table.warden.do("add_foes", name="Dog", group="Doppelganger", hidden=True)
    rename_at_the_table(table, foes(table)[0], "Hob")
    assert [foe.group for foe in foes(table)] == ["Hob", "Hob"]
