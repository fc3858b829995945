import html
import re

import pytest
from msgspec.structs import replace

from campaigns.engine.procedure import Outcome
from campaigns.games.old_school.arms import Weapon
from campaigns.table.changing import changing
from combat.prep import bestiary
from combat.rules.old_school.armoury import armoury_of
from combat.rules.old_school.rout import known_morale
from tests.combat.prep.test_prep import only_fight, post
from tests.imports.test_box import Box, Controls, foes

HP = [3, 4, 2, 5, 1, 6, 4, 3]
IMPS = "8 Bog Imps: AC 6 [13], HD 1, hp 3, 4, 2, 5, 1, 6, 4, 3, Att 1 × claw (1d4), ML 7 (9 with chief)"
CHIEF = "Bog Imp Chief: AC 5 [14], HD 3 (15hp), Att 1 × club (1d6)"


@pytest.fixture
def table(make_table):
    table = make_table("bx")
    post(table, "fights", name="Bog")
    return table


def paste(table, text):
    """Into the prepared fight, by its own button."""
    plan = only_fight(table).plan.id
    box = post(table, "fight", plan, name="Bog", procedure="morale", then="paste").url
    return Box(table, text, box.partition("?for=")[2])


def test_a_pasted_mob_waits_in_one_row_and_keeps_each_ones_hp(table):
    page = paste(table, IMPS).press("keep")
    assert "Now in Bog: Bog Imp." in page.text
    assert "3, 4, 2, 5, 1, 6, 4, 3" in page.text
    assert [row.count for row in only_fight(table).rows] == [8]
    page.send(page.path, Controls(page.page).values)
    table.start("Bog")
    assert [foe.hp for foe in foes(table)] == HP
    assert bestiary.names(table.campaign) == []


def test_a_mob_stays_whole_by_way_of_the_bestiary(table):
    assert "Bog Imp ×8" in Box(table, IMPS).press("keep").text
    beast = table.campaign.beasts.get().id
    post(table, "fight", only_fight(table).plan.id, name="Bog", procedure="morale", beast=beast)
    assert [foe.hp for foe in only_fight(table).rows[0].members] == HP
    table.warden.do("summon", beast=beast)
    table.warden.do("summon", beast=beast, count=2)
    assert [foe.hp for foe in foes(table)] == [*HP, 3, 4]


def test_a_mob_that_is_kept_during_its_fight_stays_whole(table):
    Box(table, IMPS).press("fight")
    table.warden.do("hurt", who=foes(table)[1].id, amount=1)
    table.warden.do("keep_foe", who=foes(table)[-1].id)
    assert [foe.hp for foe in bestiary.mob_of(table.campaign.beasts.get()).members] == HP


def test_editing_a_mobs_sheet_keeps_each_ones_hp_until_hp_is_typed(table):
    page = paste(table, IMPS).press("keep")

    def edit(**changes):
        path = f"{page.path}foes/{only_fight(table).rows[0].key}/"
        table.warden.client.post(path, Controls(table.warden.client.get(path).text).values | changes)
        return [foe.hp for foe in only_fight(table).rows[0].members]

    assert edit(morale=9) == HP
    assert edit(each_hp="2d") == HP
    assert edit(each_hp="7, 8", count=3) == [7, 8, 7]
    assert edit(max_hp=5) == [5, 5, 5]
    assert edit(each_hp="2d1+7") == [9, 9, 9]


def test_a_pasted_chief_is_offered_as_the_leader_of_the_group(table):
    box = paste(table, f"{IMPS}\n\n{CHIEF}")
    assert "Leads the Bog Imps" in box.text
    assert "Add their leader" not in box.text
    box.press("keep", leads_1="on", group_0="The Mire Folk")
    table.start("Bog")
    assert {foe.group for foe in foes(table)} == {"The Mire Folk"}
    assert [(foe.name, foe.hp) for foe in foes(table) if foe.leader] == [("Bog Imp Chief", 15)]
    assert known_morale(foes(table)) == 9


def test_each_foes_hp_can_be_rolled(table):
    Box(table, "60 Newts: AC 9 [10], HD 1-1, Att 1 × bite (1d2)").press("fight", roll_hp_0="on")
    rolled = {foe.hp for foe in foes(table)}
    assert len(rolled) > 1
    assert rolled <= set(range(1, 8))
    table.warden.do("add_foes", name="Eel", count=2, each_hp="1d1-4")
    table.warden.do("add_foes", name="Toad", each_hp="11 12")
    assert [foe.hp for foe in foes(table)[60:]] == [1, 1, 11, 12]
    assert "1 to 9,999" in table.warden.attempt("add_foes", name="Eft", each_hp="0")["each_hp"]


def test_starting_again_keeps_the_text_and_the_fight(table):
    link = re.search(r'href="([^"]+)">start again', paste(table, IMPS).page)[1]
    page = table.warden.client.get(html.unescape(link)).text
    assert Controls(page).values["text"] == IMPS
    assert "Foes will wait in Bog." in page


def test_importing_a_foe_again_offers_to_update_it(table):
    stronger = IMPS.replace("ML 7", "ML 8")
    for send in (paste, Box):
        send(table, IMPS).press("keep")
        assert "Update it" not in send(table, IMPS).text
        box = send(table, stronger)
        assert "Changes: Morale 8 (was 7)" in box.text
        assert "not added again" in box.press("keep").text
        assert "Updated in" in box.press("keep", update_0="on").text
    for mob in (*only_fight(table).rows, bestiary.mob_of(table.campaign.beasts.get())):
        assert [(foe.morale, foe.hp) for foe in mob.members] == [(8, hp) for hp in HP]


def test_an_update_keeps_rolled_hp_until_the_hit_dice_change(table):
    newts = "30 Newts: AC 9 [10], HD 2, Att 1 × bite (1d2), ML 6"

    def each_hp():
        return [foe.hp for foe in only_fight(table).rows[0].members]

    paste(table, newts).press("keep", roll_hp_0="on")
    rolled = each_hp()
    assert "Update it" not in paste(table, newts).text
    paste(table, newts.replace("ML 6", "ML 9")).press("keep", update_0="on")
    assert (each_hp(), only_fight(table).rows[0].foe.morale) == (rolled, 9)
    paste(table, newts.replace("HD 2", "HD 4")).press("keep", update_0="on")
    assert each_hp() == [18] * 30


def test_updating_a_character_keeps_their_damage_and_what_the_file_leaves_out(table):
    Box(table, "Name,Class,Level,HP,XP\nOdo,Fighter,1,8,900").press("keep")
    table.warden.do("hurt", who=table.piece("Odo").id, amount=3)
    before = table.piece("Odo")
    Box(table, "Name,Class,Level,HP\nodo,Fighter,2,13").press("update").press("keep")
    assert table.piece("Odo") == replace(before, level=2, max_hp=13)


def test_importing_a_ship_again_updates_it(make_table):
    table = make_table("mothership")
    Box(table, "Ore tug: Speed 30, Combat 20, Fuel 12, Hull 6").press("keep")
    Box(table, "Ore tug: Speed 45, Combat 20, Fuel 12, Hull 6").press("keep", update_0="on")
    assert table.piece("Ore tug").speed == 45


def test_imports_use_the_wardens_own_weapons(table):
    flail, spear = Weapon("Eel flail", "1d10", heavy=True), Weapon("Spear", "1d8", splitting=True)
    with changing(table.id) as state:
        state.step(
            "Stock", Outcome(state.board.put(replace(armoury_of(state.board), weapons=(flail, spear))))
        )
    Box(table, 'Name,Class,HP,Weapon\nOdo,Fighter,8,"Eel flail, spear"').press("keep")
    assert table.piece("Odo").weapons == (flail, spear)
    Box(table, "Eel Man: AC 7 [12], HD 1 (4hp), Att 1 × eel flail, ML 7").press("fight")
    assert table.piece("Eel Man").weapons == (flail,)
