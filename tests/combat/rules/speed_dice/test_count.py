from itertools import product

import pytest
from msgspec.structs import replace

from campaigns.engine.dice import TableDice, Wanted
from campaigns.engine.events import Role, Viewer
from campaigns.engine.procedure import advance
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Attack
from campaigns.games.old_school.arms import SHIELD, Weapon
from combat.rules.speed_dice.actions import Action, Slip
from combat.rules.speed_dice.orders import change_target, interrupt
from combat.rules.speed_dice.procedure import SPEED_DICE, STEP
from tests.combat.rules.old_school.kit import SCREEN, WARDEN, Fight, foe, hero


def declaring(*cast, **rules):
    fight = Fight(SPEED_DICE, *cast, **rules)
    fight.press()
    return fight


def attack(target, **more):
    return Slip(Action.ATTACK, target=target, **more)


def sentences(fight):
    return {entry.id: entry.sentence for count in fight.view(SCREEN).counts for entry in count.entries}


def test_every_parry_against_every_attack():
    for mine, theirs in product(range(1, 9), repeat=2):
        fight = declaring(hero("Wren", "Shortsword"), foe("Knight", "Longsword", hd=3, max_hp=30))
        fight.declare(Wren=Slip(Action.PARRY, target="Knight"), Knight=attack("Wren"))
        fight.press({"Wren speed": mine, "Knight speed": theirs})
        forecast = sentences(fight)["Wren"]
        fight.press({"Wren damage": [1, 1, 1], "Knight damage": [2, 2, 2]})
        lost = (fight["Wren"].hp_lost, fight["Knight"].hp_lost)
        if mine == theirs:
            assert (lost, forecast[:8]) == ((0, 24), "The same")
        else:
            assert (lost, forecast[:6]) == (((0, 3), "Faster") if mine < theirs else ((6, 0), "Too sl"))


def test_every_brace_against_every_charge():
    for mine, first, second in product(range(1, 5), range(1, 7), range(1, 7)):
        fight = declaring(hero("Odo", "Spear"), foe("Boar", "Club"))
        fight.declare(Odo=Slip(Action.BRACE), Boar=Slip(Action.CHARGE, target="Odo"))
        fight.press({"Odo speed": mine, "Boar speed": [first, second]})
        in_time = mine < first and mine < second
        assert sentences(fight)["Odo"].startswith("Set in time" if in_time else "Too slow")
        fight.press({"Odo damage": [3, 4], "Odo attack": 20, "Boar attack": 1})
        assert fight["Boar"].hp_lost == (7 if in_time else 0)


def test_the_slip_says_why_an_action_is_unavailable():
    fight = declaring(hero("Odo", "Maul", "Mace", shield=SHIELD), foe("Rat"))
    reasons = {
        field.when[1]: {option.value: option.unavailable for option in field.options if option.unavailable}
        for field in fight.prompt("Odo").fields
        if field.name == "action"
    }
    assert set(reasons["Mace"]) == {"cleave", "throw"}
    assert reasons["Maul"]["block"] == reasons["Maul"]["parry"] == "Maul is two-handed, so no shield."


def test_a_mobs_slips_are_alike_and_a_players_has_no_odds():
    fight = declaring(hero("Odo"), foe("A", "Club", group="Mob", ac=17), foe("B", "Club", group="Mob"))
    assert fight.prompt("A").fields == fight.prompt("B").fields
    assert "AC" in repr(fight.prompt("A").fields)
    assert "AC " not in repr(fight.prompt("Odo").fields)


def test_an_interrupted_heavy_attack_lands_but_a_spell_is_lost():
    fight = declaring(hero("Odo", "Club"), hero("Wren"), foe("Rat"), foe("Bat"))
    fight.declare(
        Odo=Slip(Action.HEAVY, target="Rat"),
        Wren=Slip(Action.SPELL, text="Sleep"),
        Rat=attack("Wren"),
        Bat=attack("Odo"),
    )
    fight.press({"Rat speed": 1, "Bat speed": 2, "Odo speed": [3, 3], "Wren speed": 8})
    fight.press({"Rat attack": 20}, STEP)
    assert "Wren is hurt while casting" in fight.heard()
    with pytest.raises(Refused, match="acted already"):
        interrupt(fight.play, "Rat")
    fight.apply(interrupt(fight.play, "Wren"))
    fight.apply(interrupt(fight.play, "Odo"))
    fight.press({"Bat attack": [1, 20], "Bat damage": 2, "Odo attack": 20, "Odo damage": [1, 5]})
    assert (fight["Odo"].hp_lost, fight["Rat"].hp_lost) == (2, 5)
    assert "Sleep" not in fight.heard()


def test_the_warden_names_who_approaches_a_brace_and_turns_an_attack():
    fight = declaring(hero("Odo", "Spear"), hero("Wren"), foe("Rat"), foe("Bat"))
    fight.declare(Odo=Slip(Action.BRACE), Rat=attack("Odo"))
    fight.press()
    fight.apply(change_target(fight.play, "Odo", ("Bat",)))
    fight.apply(change_target(fight.play, "Rat", ("Wren",)))
    fight.press({"Odo attack": 20, "Odo damage": 5, "Rat attack": 20, "Rat damage": 2})
    assert [fight[id].hp_lost for id in ("Odo", "Wren", "Rat", "Bat")] == [0, 2, 0, 5]


def test_an_invitation_binds_only_those_who_take_it_up():
    fight = declaring(hero("Odo"), hero("Wren"), hero("Tansy"), foe("Rat"))
    oil = Slip(Action.OTHER, text="Oil", partners=("Wren", "Tansy"), if_alone="hold")
    assert set(SPEED_DICE.whispers(fight.play, fight.prompt("Odo"), oil)) == {"Wren", "Tansy"}
    fight.declare(Odo=oil, Wren=Slip(Action.OTHER, partners=("Odo",)), Tansy=Slip(Action.OTHER))
    speeds = fight.press({"Odo speed": 1, "Wren speed": 4, "Tansy speed": 6}).facts["speeds"]
    assert speeds == {"Odo": 4, "Wren": 4, "Tansy": 6}
    doing = {entry.id: entry.doing for count in fight.view().counts for entry in count.entries}
    assert doing["Odo"] == "Oil, together with Wren"
    fight.press()
    assert "Odo holds back" in fight.heard()


def test_a_parry_meets_only_the_first_of_several_blows():
    fight = declaring(hero("Wren", "Dagger"), foe("Bear", attacks=(Attack("claw", "1d4+1", 2),)))
    fight.declare(Wren=Slip(Action.PARRY, target="Bear"), Bear=attack("Wren"))
    fight.press({"Wren speed": 6, "Bear speed": 1})
    fight.press({"Bear attack": 15, "Bear damage": [1, 1, 1, 4]})
    assert fight["Wren"].hp_lost == 4 + 5


def test_a_giant_weapon_falls_when_an_item_is_used_and_can_be_picked_up():
    fight = declaring(hero("Odo", "Grandsword"), foe("Rat"), action_die="d20")
    for action, in_hand in ((Action.ITEM, "Unarmed"), (Action.RECOVER, "Grandsword")):
        fight.declare(Odo=Slip(action))
        fight.press({"Odo speed": 20})
        fight.press()
        fight.press()
        assert fight.prompt("Odo").fields[0].default == (in_hand,)


def test_a_slip_that_the_sheet_no_longer_allows_is_set_aside():
    fight = declaring(hero("Odo", shield=SHIELD), foe("Rat"))
    fight.declare(Odo=Slip(Action.BLOCK), Rat=attack("Odo"))
    fight.board = fight.board.put(replace(fight["Odo"], shield=None))
    fight.press()
    fight.press({"Rat attack": 20, "Rat damage": 3})
    assert fight["Odo"].hp_lost == 3
    assert "Odo: can no longer block" in fight.heard()


def test_real_dice_on_one_count_are_asked_for_together():
    fight = declaring(hero("Odo"), hero("Wren"), foe("Rat"))
    fight.declare(Odo=attack("Rat"), Wren=attack("Rat"))
    fight.press({"Odo speed": 2, "Wren speed": 2})
    with pytest.raises(Wanted) as wanted:
        advance(SPEED_DICE, fight.play, fight.stage, TableDice(by_hand=lambda who: True), fight.play.rules)
    assert [die.key for die in wanted.value.dice] == ["Odo/attack/20/0", "Wren/attack/20/0"]


@pytest.mark.parametrize(("mount", "in_hand"), [("", "Lance"), ("Dapple", "Lance, mounted")])
def test_a_lance_is_offered_on_foot_and_mounted_each_with_its_own_dice(mount, in_hand):
    fight = declaring(hero("Odo", "Lance", mount=mount), foe("Rat"))
    weapon, *fields = fight.prompt("Odo").fields
    hints = {field.when[1]: field.options[0].hint for field in fields if field.name == "action"}
    assert weapon.default == (in_hand,)
    assert (hints["Lance"].split()[0], hints["Lance, mounted"].split()[0]) == ("d6", "d12")
    fight.declare(Odo=attack("Rat", weapon="Lance, mounted"))
    fight.press({"Odo speed": 12})
    fight.press({"Odo attack": 20, "Odo damage": 11})
    assert fight["Rat"].hp_lost == 11


def test_a_horde_shares_lines_on_the_track_but_for_the_warden_and_whoever_it_attacks():
    rats = {f"Rat {n}": attack("Odo" if n < 12 else "Wren") for n in range(1, 14)}
    fight = declaring(hero("Odo"), hero("Wren"), *map(foe, rats))
    fight.declare(**rats)
    fight.press({f"{rat} speed": 1 for rat in rats})

    def lines(viewer):
        return [(entry.name, entry.doing, entry.sentence) for entry in fight.view(viewer).counts[0].entries]

    assert lines(SCREEN) == [("Rat 1–13", "Attack Odo and Wren", "")]
    assert [name for name, *_ in lines(Viewer(Role.PLAYER, "", ("Wren",)))] == [
        "Rat 1–11",
        "Rat 12",
        "Rat 13",
    ]
    assert len(lines(WARDEN)) == 13


def test_the_count_waits_for_the_warden_when_a_caster_is_hurt_and_when_the_spell_is_cast():
    fight = declaring(hero("Tansy"), foe("Rat", "Dagger"), foe("Ogre", "Club"))
    fight.declare(Tansy=Slip(Action.SPELL, text="Sleep"), Rat=attack("Tansy"), Ogre=attack("Tansy"))
    fight.press({"Rat speed": 1, "Tansy speed": 2, "Ogre speed": 3})
    fight.press({"Rat attack": 20, "Rat damage": 1})
    assert fight.stage.advice.startswith("A caster is hurt")
    fight.press()
    assert fight.stage.advice == "A spell has gone off. Apply what it does before the count goes on."
    assert fight.heard().endswith("Tansy casts Sleep.")
    fight.board = fight.board.put(fight["Ogre"].hurt(20))
    fight.press()
    assert (fight.stage.title, fight["Tansy"].hp_lost) == ("Round 1 is over", 1)


def test_partners_are_offered_outright_for_an_item_and_folded_away_for_an_attack():
    fight = declaring(hero("Wren", "Dagger"), hero("Odo"), foe("Rat"))
    partners = [field for field in fight.prompt("Wren").fields if field.name == "partners"]
    folded = {action: [field.folded for field in partners if action in field.when[1:]] for action in Action}
    assert [folded[action] for action in (Action.ITEM, Action.ATTACK, Action.PARRY)] == [[False], [True], []]


def test_an_archer_is_offered_only_what_a_bow_can_do():
    fight = declaring(hero("Wren", weapons=(Weapon("Bow", missile=True),)), foe("Rat"))
    with_bow = next(field for field in fight.prompt("Wren").fields if field.when == ("weapon", "Bow"))
    assert [option.value for option in with_bow.options] == ["attack", "spell", "item", "other"]
