"""What a player would otherwise tally on paper: arrows, the weapon in hand, and how long a spell lasts."""

import pytest

from campaigns.engine.conditions import condition_labels
from campaigns.engine.sheet_entries import Item
from campaigns.games.old_school.arms import weapon_named
from campaigns.games.old_school.spell_lines import read_spell, read_spells
from combat.rules.old_school.lasting_spells import condition_of

MORALE, SPEED_DICE = FIGHTS = "Goblins at the ford", "Goblins in the mill"


def begin(table, plan):
    table.start(plan)
    if plan == MORALE:
        table.rig("party", "initiative", 6, 6, 6)
    table.advance()


def act(table, plan, **slip):
    table.wren.seal(**slip)
    if plan == SPEED_DICE:
        table.advance()
        table.advance()


def weapon_field(table):
    prompt = next(prompt for prompt in table.current_stage.stage.prompts if prompt.key == table.wren.id)
    return next(field for field in prompt.fields if field.name == "weapon")


def archer(table, *items):
    table.edit("Wren", weapons=tuple(map(weapon_named, ("Dagger", "Shortbow", "Crossbow"))), items=items)


@pytest.mark.parametrize("plan", FIGHTS)
def test_a_shot_spends_an_arrow_and_the_next_fight_starts_on_the_bow(folk, plan):
    others = Item("Silver arrows", 3), Item("Quarrels", 5)
    archer(folk, *others, Item("Arrows", 20))
    begin(folk, plan)
    assert weapon_field(folk).default == ("Dagger",)
    act(folk, plan, action="attack", weapon="Shortbow", target=folk.piece("Goblin 1").id)
    assert folk.piece("Wren").items == (*others, Item("Arrows", 19))
    folk.warden.do("end_scene", scene=folk.board.scene.id)
    begin(folk, plan)
    field = weapon_field(folk)
    assert field.default == ("Shortbow",)
    assert [option.note for option in field.options] == ["", "Arrows: 19 left", "Quarrels: 5 left", ""]


def test_the_last_arrow_is_told_and_undo_gives_it_back(folk):
    archer(folk, Item("Arrows"))
    begin(folk, MORALE)
    act(folk, MORALE, action="attack", weapon="Shortbow", target=folk.piece("Goblin 1").id)
    assert "Wren is out of arrows." in folk.wren.reads("log")
    folk.undo()
    assert folk.piece("Wren").items == (Item("Arrows"),)


@pytest.mark.parametrize("plan", FIGHTS)
def test_an_amended_shot_spends_one_arrow_and_keeps_what_was_picked_up_since(folk, plan):
    archer(folk, Item("Arrows", 20))
    begin(folk, plan)
    folk.rig(folk.wren.id, "attack", 20, 1)
    act(folk, plan, action="attack", weapon="Shortbow", target=folk.piece("Goblin 1").id)
    folk.wren.do("add_gear", who=folk.wren.id, lines="5 arrows")
    folk.warden.do("amend", stage=folk.token, **{f"{folk.wren.id}/attack/20/0": 20})
    assert folk.piece("Goblin 1").hp_lost
    assert folk.piece("Wren").items == (Item("Arrows", 24),)


def test_a_spell_with_no_target_runs_out_on_its_caster(folk):
    folk.edit("Wren", spells=read_spells("light, 2 turns"))
    folk.wren.do("cast", who=folk.wren.id, spell="Light")
    folk.warden.do("begin_turns")
    folk.warden.do("pass_turn")
    assert condition_labels(folk.piece("Wren")) == ("Light, 1 turn",)
    folk.warden.do("pass_turn")
    assert "Wren: Light has run out." in folk.odo.reads("log")


@pytest.mark.parametrize("plan", FIGHTS)
def test_a_spell_lasts_on_those_who_fail_to_save(folk, plan):
    folk.edit("Wren", spells=read_spells("Hold, 2 targets, save vs hold, 9 turns"))
    begin(folk, plan)
    goblins = [folk.piece(name).id for name in ("Goblin 1", "Goblin 2")]
    for number, face in ((1, 1), (2, 20)):
        folk.edit(f"Goblin {number}", save_hold=14)
        folk.rig(goblins[number - 1], "save", 20, face)
    act(folk, plan, weapon="Dagger", action="spell", spell="Hold", targets=goblins)
    held = [condition_labels(folk.piece(name)) for name in ("Goblin 1", "Goblin 2", "Wren")]
    assert held == [("Hold, 9 turns",), (), ()]


@pytest.mark.parametrize(
    ("line", "length"),
    [
        ("Light, 15' radius, lasts 12 turns", ("turns", 12)),
        ("Ward: 2 hours", ("turns", 12)),
        ("Haste (3) 3 rounds", ("rounds", 3)),
        ("Sleep, 1d6+1 turns", None),
        ("Fly, 2 turns per level", None),
        ("Blink, 3 times a day", None),
    ],
)
def test_only_a_plain_length_is_counted(line, length):
    condition = condition_of(read_spell(line))
    assert (condition and (condition.span, condition.left)) == length


@pytest.mark.parametrize(("strong", "words"), [(True, "STR +1 in melee"), (False, "DEX +1 to shoot")])
def test_a_slip_says_which_weapons_an_ability_helps(folk, strong, words):
    archer(folk)
    folk.edit("Wren", strength=13 if strong else 10, dexterity=10 if strong else 13)
    begin(folk, MORALE)
    assert words in folk.wren.reads("prompts")
