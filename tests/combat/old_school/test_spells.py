import pytest

from campaigns.engine.creatures import Side
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spell_lines import read_spells
from campaigns.games.old_school.spell_slots import slots_left
from campaigns.games.old_school.spells import Spell
from campaigns.table.boards import read_board
from combat.prep import bestiary
from combat.rules.old_school.pending_spells import PendingSpell
from tests.cast import text_of
from tests.party.test_gear import undoable
from tests.party.test_levelling import still_open
from tests.permissions.kit import MARKER
from tests.site.test_waiting_tables import awaited

LINES = "Magic missile, 1d6+1 damage\nCure heals 1d6+1\nSleep\nFireball (3): 2d6, 6 targets, save for half"


@pytest.fixture
def table(folk):
    folk.edit("Wren", spells=read_spells(LINES), slots=(2, 0, 1), strength=16, dexterity=13)
    folk.edit("Odo", hp_lost=9)
    return folk


def cure(table):
    return table.wren.do("cast", who=table.wren.id, spell="Cure", targets=table.odo.id)


def pending(table):
    return table.board.all(PendingSpell)[0].id


def left(table):
    return slots_left(table.piece("Wren"), 1)


def write(table, person, lines, seen=LINES, **more):
    shown = {"was-spells": seen, "was-slots": "2, 0, 1", "slots": "2, 0, 1"}
    return person.attempt("edit_spells", who=table.wren.id, spells=lines, **shown | more)


def test_a_player_casts_outside_a_fight_until_the_slots_run_out_and_a_rest_restores_them(table):
    assert "Cure heals 1d6+1" in cure(table)
    assert table.piece("Odo").hp_lost < 9
    assert "The Warden says" in table.wren.do("cast", who=table.wren.id, spell="Sleep")
    assert "No rank 1 slot" in table.wren.attempt("cast", who=table.wren.id, spell="Sleep")[""]
    table.warden.do("cast", who=table.wren.id, spell="Sleep")
    table.warden.do("nights_rest")
    assert (left(table), "Rank 1 slots 2 /2" in table.wren.reads("sheet")) == (2, True)
    table.undo()
    assert left(table) == 0


def test_nobody_casts_or_writes_anothers_spells_and_in_a_fight_it_takes_the_slip(table):
    assert "only your own" in table.odo.attempt("cast", who=table.wren.id, spell="Sleep")[""]
    assert "only your own" in write(table, table.odo, "Light")[""]
    assert "Fireball" not in table.odo.dialog("spells", table.wren.id)
    table.start("Goblins at the ford")
    table.advance()
    assert "from your slip" in table.wren.attempt("cast", who=table.wren.id, spell="Sleep")[""]


def test_undo_keeps_the_dice_for_the_warden_to_amend_or_call_off(table):
    cure(table)
    healed = table.piece("Odo")
    table.undo()
    assert (table.piece("Odo").hp_lost, left(table)) == (9, 2)
    table.warden.do("show_spell", id=pending(table))
    assert table.piece("Odo") == healed
    table.undo()
    face = 8 - healed.hp_lost
    table.warden.do("show_spell", id=pending(table), **{f"{table.wren.id}/healing/6/0": face % 6 + 1})
    assert table.piece("Odo").hp_lost == 8 - (face % 6 + 1)
    table.undo()
    table.warden.do("call_off_spell", id=pending(table))
    assert (table.board.all(PendingSpell), left(table)) == ((), 2)


def test_under_review_first_the_result_is_the_wardens_until_shown(table):
    table.settings(review_first=True)
    assert cure(table) == "Cure waits for the Warden."
    assert "Cure heals 1d6+1 (" in table.warden.reads("spells")
    assert "Cure heals 1d6+1 (" not in "".join(table.everything_for(table.wren))
    table.warden.do("show_spell", id=pending(table), **{f"{table.wren.id}/casting/verdict/0": "fails"})
    table.warden.do("show_spell", id=pending(table))
    assert "but it fails, by the Warden's ruling" in table.odo.reads("log")
    assert (table.piece("Odo").hp_lost, left(table)) == (9, 1)


def test_real_dice_and_a_missing_save_are_asked_of_whoever_has_them(table):
    wren, odo = table.wren, table.odo
    table.edit("Odo", save_spell=None, hp_lost=0)
    table.change(lambda state: setattr(state.table, "real_dice", [wren.id, odo.id]))
    wren.do("cast", who=wren.id, spell="Fireball", targets=odo.id)
    id, save = pending(table), {f"{odo.id}/save_spell": 12, f"{odo.id}/save/20/0": 12}
    assert "What is Odo's Spell save?" in odo.reads("spells")
    assert wren.attempt("spell_faces", id=id, **save) == {"": "Those dice are already in."}
    odo.do("spell_faces", id=id, **save)
    damage = [f"{wren.id}/damage/6/{nth}" for nth in (0, 1)]
    assert "1 to 6" in wren.attempt("spell_faces", id=id, **dict.fromkeys(damage, 7))[damage[0]]
    wren.do("spell_faces", id=id, **dict.fromkeys(damage, 4))
    assert (table.piece("Odo").hp_lost, table.piece("Odo").save_spell) == (4, 12)


def test_a_change_of_mind_replaces_a_waiting_spell(table):
    table.settings(review_first=True)
    cure(table), cure(table)
    assert len(table.board.all(PendingSpell)) == 1


def test_undo_takes_back_one_spell_without_disturbing_a_later_one(table):
    table.wren.do("cast", who=table.wren.id, spell="Sleep")
    assert write(table, table.wren, f"{LINES}\nLight") == {}
    table.undo()
    assert (left(table), table.piece("Wren").spells[-1].name) == (2, "Light")


def test_writing_spells_keeps_what_was_spent_and_what_another_wrote_meanwhile(table):
    table.wren.do("cast", who=table.wren.id, spell="Sleep")
    write(table, table.warden, f"{LINES}\nLight")
    write(table, table.wren, LINES.replace("Sleep", "Slumber"), slots="3/1")
    wren = table.piece("Wren")
    assert [spell.name for spell in wren.spells][2:] == ["Slumber", "Fireball", "Light"]
    assert (wren.slots, left(table)) == ((3, 1), 2)
    write(table, table.wren, LINES, **{"cast-slumber": 3, "was-cast-slumber": 1})
    assert left(table) == 0
    assert "0 to 99" in write(table, table.wren, LINES, slots="many")["slots"]
    assert "a rank is 1 to 9" in write(table, table.wren, "Wish (12)")["spells"]


def test_an_imported_spell_whose_name_does_not_read_back_can_be_removed(table):
    table.edit("Wren", spells=(Spell("Invisibility, Mass"),))
    write(table, table.wren, "", seen="Invisibility, Mass, rank 1")
    assert table.piece("Wren").spells == ()


def test_the_bestiary_keeps_a_foe_with_its_spells_unspent(table):
    witch = Adventurer(id="", name="Witch", side=Side.FOES, spells=(Spell("Hex", cast=2),))
    bestiary.keep(table.campaign, [witch])
    (kept,) = read_board(table.campaign.beasts.get(name="Witch").sheet)
    assert kept.spells == (Spell("Hex"),)


def test_a_sealed_spell_is_asked_for_again_when_its_line_changes(table):
    table.start("Goblins in the mill")
    table.advance()
    chief = table.piece("Goblin chief").id
    table.wren.seal(weapon="Dagger", action="spell", spell="Magic missile", target=chief)
    write(table, table.warden, LINES.replace("1d6+1 damage", "heals 1d6"))
    assert "Choose again" in table.wren.reads("prompts")


def test_a_foe_casts_from_the_wardens_slip_and_the_warden_can_overrule_it(table):
    sheet = {"name": "Witch", "spells": "Hex, 4 damage", "slots": "1", "max_hp": 5}
    table.warden.do("start_fight", procedure="by_hand", count=1, **sheet)
    witch = table.piece("Witch").id
    table.warden.do("reorder", stage=table.token, key=table.piece("Witch").band, to=0)
    table.advance()
    table.warden.seal(witch, action="spell", spell="Hex", target=table.wren.id)
    assert (table.piece("Wren").hp_lost, slots_left(table.piece("Witch"), 1)) == (4, 0)
    table.warden.do("amend", stage=table.token, **{f"{witch}/casting/verdict/0": "fails"})
    assert (table.piece("Wren").hp_lost, slots_left(table.piece("Witch"), 1)) == (0, 0)


def test_a_spells_words_stay_text(table):
    table.edit("Wren", spells=read_spells(f"Zap {MARKER}, 1d4 damage, {MARKER}"))
    name = table.piece("Wren").spells[0].name
    table.settings(review_first=True)
    table.wren.do("cast", who=table.wren.id, spell=name)
    pages = [table.wren.dialog("cast", f"{table.wren.id}/{name}"), *table.everything_for(table.warden)]
    assert "&lt;img src=x" in pages[0]
    assert "<img src=x" not in "".join(pages)


def test_a_waiting_spell_is_on_the_home_page_and_at_the_sessions_end(table):
    table.settings(review_first=True)
    assert awaited(table) == ""
    cure(table)
    assert awaited(table) == "Show the table a spell, or call it off."
    assert "Wren's Cure is not yet cast" in " ".join(still_open(table))


def test_a_player_undoes_one_edit_of_their_spells_around_a_later_one(table):
    fewer = LINES.replace("\nSleep", "")
    write(table, table.wren, fewer)
    write(table, table.wren, f"{fewer}\nLight", seen=fewer)
    table.wren.do("undo_gear", who=table.wren.id, step=undoable(table.wren, table.wren.id)[1])
    assert [spell.name for spell in table.piece("Wren").spells][2:] == ["Sleep", "Fireball", "Light"]
    assert "Wren's spells" not in table.odo.reads("log")


def test_a_mobs_missing_save_is_asked_for_once(table):
    table.warden.do("start_fight", procedure="by_hand", count=3, name="Rat", max_hp=20)
    rats = [table.piece(f"Rat {number}").id for number in (1, 2, 3)]
    table.warden.do("cast", who=table.wren.id, spell="Fireball", targets=rats)
    assert table.warden.reads("spells").count("Spell save?") == 1
    table.undo()
    table.advance()
    table.wren.seal(action="spell", spell="Fireball", targets=rats)
    assert text_of(table.warden.page()).count("Spell save?") == 1
    table.warden.do("faces", stage=table.token, **{f"{rats[0]}/save_spell": 20})
    assert all(table.piece(f"Rat {number}").hp_lost for number in (1, 2, 3))


def test_the_roster_and_the_sheet_agree_on_what_scores_add_to_an_attack(table):
    table.edit("Wren", bonus=1)
    assert "Att +3/+2" in table.warden.reads("roster")
    assert "Melee attack +3 Missile attack +2 Melee damage +2" in table.wren.reads("sheet")
    table.house_rules(armour_class="descending")
    assert "Melee THAC0 16 Missile THAC0 17" in table.wren.reads("sheet")


def test_a_caster_who_is_down_is_offered_no_spell(table):
    assert "disabled" not in spell_buttons(table.wren)
    table.edit("Wren", hp_lost=99)
    assert spell_buttons(table.wren).count("disabled") == 4


def spell_buttons(player):
    return player.panels()["sheet"].partition('class="spells"')[2].partition("</div>")[0]


def test_a_phone_with_two_characters_has_a_way_from_each_sheet_to_the_other(table):
    assert "#sheet-of-" not in table.wren.panels()["sheet"]
    table.join("Tansy", table.wren.client)
    for name in ("Wren", "Tansy"):
        assert f'href="#sheet-of-{table.piece(name).id}"' in table.wren.page()
