import pytest
from msgspec.structs import replace

from campaigns.engine.conditions import give_condition
from campaigns.engine.dice import ScriptedDice
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import SHIELD, Weapon
from campaigns.games.old_school.spell_lines import read_spells
from campaigns.games.old_school.spell_slots import slots_left
from campaigns.games.old_school.spells import Spell
from campaigns.party.rules import clock, travel
from combat.rules.morale.modifiers import noticed
from combat.rules.morale.procedure import MORALE
from combat.rules.old_school.by_hand import BY_HAND
from combat.rules.old_school.turns import TurnAction
from combat.rules.speed_dice.actions import Action, Slip
from combat.rules.speed_dice.orders import change_target, interrupt
from combat.rules.speed_dice.procedure import SPEED_DICE
from tests.combat.rules.old_school.kit import WARDEN, Fight, foe, hero

BOOK = read_spells("""
    Magic missile, 1d6+1 damage
    Cure light wounds heals 1d6+1
    Sleep
    Hold person (2), save vs paralysis
    Fireball (3): 2d6, 3 targets, save vs spells for half
""")
BOW = Weapon("Bow", missile=True)


def mage(name="Mage", make=hero, **sheet):
    return make(name, **{"spells": BOOK} | sheet)


def cast(spell, *targets):
    return TurnAction("spell", spell=spell, targets=targets)


def slip(spell, *targets):
    return Slip(Action.SPELL, spell=spell, targets=targets)


def party_first(*creatures, **rules):
    fight = Fight(MORALE, *creatures, **rules)
    fight.press({"party initiative": [6, 6]})
    return fight


def declaring(*creatures, **rules):
    fight = Fight(SPEED_DICE, *creatures, **rules)
    fight.press()
    return fight


def options(fight, who, name):
    field = next(field for field in fight.prompt(who).fields if field.name == name)
    return {option.value: option for option in field.options}


def test_a_spell_spends_a_slot_of_its_rank_and_its_kill_counts_for_morale():
    fight = party_first(mage(slots=(1, 1)), foe("Chief", max_hp=4, leader=True), foe("Rat"))
    fight.act("Mage", cast("Magic missile", "Chief"), {"Mage damage": 3})
    assert fight.heard().endswith("Magic missile deals 1d6+1 (3) = 4 damage to Chief.\nChief is down.")
    assert [slots_left(fight["Mage"], rank) for rank in (1, 2, 3)] == [0, 1, 0]
    assert noticed(fight.board, fight.board.scene) == ["leader", "half"]
    fight.press(), fight.press(), fight.press({"party initiative": [6, 6]})
    offered = options(fight, "Mage", "spell")
    assert [name for name, option in offered.items() if not option.unavailable] == ["Hold person", ""]
    with pytest.raises(Refused, match="No rank 1 slot is left"):
        fight.declare(Mage=cast("Sleep"))


def test_a_sheet_with_no_slots_is_not_argued_with():
    fight = party_first(mage(spells=(Spell("Sleep", cast=9),)), foe("Rat"))
    fight.act("Mage", cast("Sleep"))
    assert fight.heard().endswith("Mage casts Sleep.\nThe Warden says what comes of it.")


def test_one_roll_serves_every_target_and_a_save_halves_it():
    rat, bat = foe("Rat", save_spell=17, wisdom=16), foe("Bat", save_spell=17)
    dazed = give_condition(hero("Odo", save_spell=11), Effect("Dazed", Edge.DISADVANTAGE, ("save_spell",)))
    fight = party_first(mage(), dazed, rat, bat)
    dice = {"Rat save": 15, "Bat save": 15, "Odo save": [19, 4], "Mage damage": [3, 4]}
    fight.act("Mage", cast("Fireball", "Rat", "Bat", "Odo"), dice)
    assert [fight[name].hp_lost for name in ("Rat", "Bat", "Odo")] == [3, 7, 7]
    assert "Rat, Spell save: 15 + 2 (WIS) = 17, needing 17. Success." in fight.heard(WARDEN)
    assert "Rat, Spell save: 15 on the die. Success." in fight.heard()
    assert "Odo, Spell save: 4 (lower of 19 and 4: Dazed [-]), needing 11. Failure." in fight.heard()
    assert "17" not in fight.heard()


@pytest.mark.parametrize(("face", "ending"), [(12, "has no effect."), (11, "says what comes of it.")])
def test_a_save_that_does_not_halve_stops_the_spell(face, ending):
    fight = party_first(mage(), foe("Rat", save_hold=12))
    fight.act("Mage", cast("Hold person", "Rat"), {"Rat save": face})
    assert fight.heard().endswith(ending)


def test_someone_who_is_healed_gets_up_and_acts():
    fight = party_first(mage(), hero("Odo", hp_lost=20), foe("Rat"))
    aimed = next(field for field in fight.prompt("Mage").fields if "Cure light wounds" in field.when)
    assert [(option.value, option.hint) for option in aimed.options] == [
        ("Mage", "20 of 20 hp"),
        ("Odo", "down"),
    ]
    fight.act("Mage", cast("Cure light wounds", "Odo"), {"Mage healing": 4})
    assert (fight["Odo"].hp, [prompt.key for prompt in fight.stage.prompts]) == (5, ["Odo"])


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (cast("Wish"), "not on the sheet"),
        (cast("Magic missile"), "Choose a target"),
        (cast("Magic missile", "Rat", "Mage"), "up to 1, not 2"),
        (cast("Fireball", "Rat", "Rat"), "different targets"),
        (cast("Fireball", "Lurker"), "not here"),
    ],
)
def test_an_illegal_spell_is_refused(deed, cause):
    with pytest.raises(Refused, match=cause):
        party_first(mage(), foe("Rat"), foe("Lurker", hidden=True)).declare(Mage=deed)


@pytest.mark.parametrize(
    ("rules", "face", "harm", "lost"),
    [
        ({}, 9, 2, False),
        ({}, 8, 0, True),
        ({"casting_failure": "kept"}, 8, 0, False),
        ({"casting_number": "8", "casting_per_rank": "0"}, 6, 2, False),
    ],
)
def test_a_roll_to_cast_takes_the_place_of_slots(rules, face, harm, lost):
    fight = party_first(mage(intelligence=16, wisdom=13, slots=(0,)), foe("Rat"), casting="roll", **rules)
    fight.act("Mage", cast("Magic missile", "Rat"), {"Mage casting": face, "Mage damage": 1})
    assert f"{face} + 2 (INT) = {face + 2}, needing" in fight.heard()
    assert (fight["Rat"].hp_lost, fight["Mage"].spells[0]) == (harm, replace(BOOK[0], lost=lost))


@pytest.mark.parametrize(
    ("calling", "added"),
    [
        ("Cleric", "1 (WIS)"),
        ("Wizard", "2 (INT)"),
        ("Elf", "2 (INT)"),
        ("Enchanter", "3 (CHA)"),
        ("", "3 (CHA)"),
    ],
)
def test_a_roll_to_cast_adds_the_prime_ability(calling, added):
    scores = {"strength": 18, "intelligence": 16, "wisdom": 13, "charisma": 18}
    fight = party_first(mage(calling=calling, **scores), foe("Rat"), casting="roll")
    fight.act("Mage", cast("Sleep"), {"Mage casting": 10})
    assert f"10 + {added}" in fight.heard()


def test_a_foes_roll_to_cast_and_its_notes_are_the_wardens():
    witch = mage("Witch", foe, intelligence=18, spells=read_spells("Curse (4), lasts 77 days"))
    fight = Fight(BY_HAND, witch, hero("Odo"), casting="roll")
    fight.press()
    assert options(fight, "Witch", "spell")["Curse"].hint == "50% to cast"
    fight.act("Witch", cast("Curse", "Odo"), {"Witch casting": 11})
    for secret in ("INT", "needing 14", "77 days"):
        assert secret in fight.heard(WARDEN)
        assert secret not in fight.heard()


@pytest.mark.parametrize("face", [1, 20])
def test_on_a_turn_a_caster_who_was_hurt_first_is_flagged(face):
    fight = Fight(BY_HAND, foe("Rat"), mage(hp_lost=3))
    fight.press()
    fight.act("Rat", TurnAction(target="Mage"), {"Rat attack": face})
    fight.act("Mage", cast("Magic missile", "Rat"))
    assert ("Mage was hurt earlier in this round" in fight.heard()) == (face == 20)


def test_on_the_count_a_spell_passes_a_shield_lands_with_the_rest_and_does_not_stop_it():
    fight = declaring(mage(max_hp=1), foe("Guard", shield=SHIELD), foe("Rat", "Club"), foe("Slug", "Club"))
    fight.declare(
        Mage=slip("Magic missile", "Guard"),
        Guard=Slip(Action.BLOCK),
        Rat=Slip(Action.ATTACK, target="Mage"),
        Slug=Slip(Action.OTHER),
    )
    fight.press({"Mage speed": 2, "Rat speed": 2, "Slug speed": 5})
    fight.press({"Mage damage": 6, "Rat attack": 20})
    assert (fight["Guard"].hp_lost, fight["Mage"].down, fight["Mage"].spells[0].cast) == (7, True, 1)
    assert fight.stage.title == "Round 1 is over"


def test_a_spell_that_is_the_wardens_stops_the_count():
    fight = declaring(mage(), foe("Slug"))
    fight.declare(Mage=slip("Sleep", "Slug"), Slug=Slip(Action.OTHER))
    fight.press({"Mage speed": 2, "Slug speed": 5})
    fight.press()
    assert fight.stage.advice.startswith("A spell has gone off")


def test_a_spell_flags_a_slower_caster_whose_slot_is_spent_if_the_warden_interrupts():
    fight = declaring(mage(slots=(2,)), mage("Witch", foe))
    fight.declare(Mage=slip("Magic missile", "Witch"), Witch=slip("Magic missile", "Mage"))
    fight.press({"Mage speed": 6, "Witch speed": 2})
    fight.press()
    assert fight.stage.advice.startswith("A caster is hurt")
    fight.apply(interrupt(fight.play, "Mage"))
    fight.press()
    assert (fight["Witch"].hp_lost, slots_left(fight["Mage"], 1)) == (0, 1)


def test_damage_by_hand_flags_a_caster_too_and_the_warden_can_change_the_aim():
    fight = declaring(mage(), foe("Rat"), foe("Bat"))
    fight.declare(Mage=slip("Magic missile", "Rat"))
    fight.press()
    fight.board = fight.board.put(fight["Mage"].hurt(1))
    assert fight.stage.advice.startswith("A caster is hurt")
    fight.apply(change_target(fight.play, "Mage", ("Bat",)))
    fight.press({"Mage damage": 1})
    assert (fight["Rat"].hp_lost, fight["Bat"].hp_lost) == (0, 2)


@pytest.mark.parametrize(("group", "harm", "spent"), [("Rats", 2, 1), ("", 0, 0)])
def test_a_spell_at_the_fallen_passes_on_or_is_kept(group, harm, spent):
    fight = declaring(mage(), foe("Rat", group="Rats"), foe("Other", group=group))
    fight.declare(Mage=slip("Magic missile", "Rat"))
    fight.press()
    fight.board = fight.board.put(fight["Rat"].hurt(20))
    fight.press({"Mage damage": 1})
    assert (fight["Other"].hp_lost, fight["Mage"].spells[0].cast) == (harm, spent)


def test_a_spell_from_an_edited_archive_is_left_to_the_warden():
    odd = Spell("Odd", -3, "no dice", "d0", -1, "name")
    fight = party_first(mage(spells=(odd,), slots=(-1,)), foe("Rat"))
    assert "Odd" in options(fight, "Mage", "spell")
    fight.act("Mage", cast("Odd", "Rat"))
    assert fight.heard().endswith("The Warden says what comes of it.")


def test_days_and_journeys_restore_spells_to_those_who_live_through_a_night():
    spent = (Spell("Sleep", cast=1, lost=True),)
    board = Board((mage("In", spells=spent), mage("Out", spells=spent)))

    def fresh(outcome):
        return [one.name for one in outcome.board.all(Adventurer) if one.spells == (Spell("Sleep"),)]

    assert fresh(clock.pass_days(board, 1)) == ["In", "Out"]
    assert fresh(clock.pass_apart(board, 7, ["In"], 0)) == ["Out"]
    assert fresh(clock.set_day(board, 9)) == []
    journey = travel.Journey(name="Prigwort", fixed_days=2, chance=1)
    assert fresh(travel.set_out(board, journey, ScriptedDice({}))) == ["In", "Out"]
    halted = board.put(replace(journey, days=1, night_due=True))
    assert fresh(travel.travel_on(halted, ScriptedDice({"party night encounter": 1}))) == []


def test_strength_is_for_melee_and_dexterity_for_missiles():
    scores = {"strength": 16, "dexterity": 8, "bonus": 1}
    fight = party_first(hero("Odo", "Club", **scores), hero("Wren", weapons=(BOW,), **scores), foe("Rat"))
    assert options(fight, "Odo", "action")["attack"].hint == "d20+3 to hit (STR +2) (Club)"
    fight.act("Odo", TurnAction(target="Rat"), {"Odo attack": 7, "Odo damage": 3})
    fight.act("Wren", TurnAction(target="Rat"), {"Wren attack": 10, "Wren damage": 3})
    assert "7 + 1 + 2 (STR) = 10 against AC 10. Hit: 1d6 (3) + 2 (STR) = 5 damage." in fight.heard(WARDEN)
    assert "10 + 1 - 1 (DEX) = 10 against AC 10. Hit: 1d6 = 3 damage." in fight.heard(WARDEN)


def test_a_throw_goes_by_dexterity_and_a_weak_blow_still_deals_one():
    fight = declaring(hero("Odo", "Spear", strength=18, dexterity=13), foe("Rat", "Club", strength=3))
    assert options(fight, "Odo", "action")["throw"].note.startswith("d20+1 to hit (DEX +1) · Deals 1d6,")
    fight.declare(Odo=Slip(Action.THROW, target="Rat"), Rat=Slip(Action.ATTACK, target="Odo"))
    fight.press()
    fight.press({"Odo attack": 9, "Odo damage": 2, "Rat attack": 20, "Rat damage": 2})
    assert (fight["Rat"].hp_lost, fight["Odo"].hp_lost) == (2, 1)


@pytest.mark.parametrize("procedure", [MORALE, BY_HAND, SPEED_DICE], ids=lambda procedure: procedure.key)
def test_a_condition_changes_an_attack(procedure):
    dazed = Effect("Dazed", Edge.DISADVANTAGE, ("attack",))
    fight = Fight(procedure, give_condition(hero("Odo"), dazed), foe("Rat"))
    fight.press({"party initiative": [6, 6]})
    dice = {"Odo attack": [18, 3]}
    if procedure is SPEED_DICE:
        fight.declare(Odo=Slip(Action.ATTACK, target="Rat"))
    else:
        fight.act("Odo", TurnAction(target="Rat"), dice)
    while not fight.stage.opens_round:
        fight.press(dice)
    assert "3 (lower of 18 and 3: Dazed [-]). Miss." in fight.heard()


@pytest.mark.parametrize("procedure", [MORALE, BY_HAND, SPEED_DICE], ids=lambda procedure: procedure.key)
@pytest.mark.parametrize("weapon", ["Longbow", "Sling"])
def test_a_missile_goes_by_dexterity_and_is_not_parried(procedure, weapon):
    fight = Fight(procedure, hero("Wren", weapon, strength=18, dexterity=13), foe("Rat", "Dagger"))
    fight.press({"party initiative": [6, 6]})
    dice = {"Wren attack": 9, "Wren damage": 3}
    if procedure is SPEED_DICE:
        fight.declare(Wren=Slip(Action.ATTACK, target="Rat"), Rat=Slip(Action.PARRY, target="Wren"))
        fight.press({"Wren speed": 4, "Rat speed": 1})
        fight.press(dice)
    else:
        fight.act("Wren", TurnAction(target="Rat"), dice)
    assert (fight["Rat"].hp_lost, fight["Wren"].hp_lost) == (3, 0)


def test_a_dazed_foe_has_its_own_odds():
    dazed = give_condition(foe("A", group="Mob"), Effect("Dazed", Edge.DISADVANTAGE))
    fight = declaring(hero("Odo", ac=11), dazed, foe("B", group="Mob"))
    assert [options(fight, who, "target")["Odo"].hint for who in "AB"] == ["AC 11 · 25%", "AC 11 · 50%"]
