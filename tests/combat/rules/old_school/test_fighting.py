import pytest
from msgspec.structs import replace

from campaigns.engine.dice import ScriptedDice, TableDice, Wanted
from campaigns.engine.refusal import Refused
from campaigns.engine.words import plural
from campaigns.games.old_school.adventurers import Attack
from campaigns.games.old_school.arms import WEAPONS, weapon_named
from campaigns.party.rules.xp import PendingXp
from combat.rules.morale.procedure import MORALE
from combat.rules.old_school.blows import hits
from combat.rules.old_school.by_hand import BY_HAND, move
from combat.rules.old_school.procedure import switch
from combat.rules.old_school.rout import rout_check
from combat.rules.old_school.turns import TurnAction
from combat.rules.speed_dice.procedure import SPEED_DICE
from tests.combat.rules.old_school.kit import WARDEN, Fight, foe, hero


@pytest.mark.parametrize(("bonus", "ac", "lowest"), [(0, 10, 10), (2, 15, 13), (30, 10, 2), (-5, 30, 20)])
def test_the_faces_that_hit(bonus, ac, lowest):
    assert [face for face in range(1, 21) if hits(face, bonus, ac)] == list(range(lowest, 21))


def test_every_weapon_is_found_however_it_is_spelt():
    assert len({weapon_named(weapon.name.upper().replace(" ", "-")) for weapon in WEAPONS} - {None}) == 21
    assert weapon_named("long sword").cleave == 2


def test_players_hear_neither_a_foes_ac_nor_its_bonus():
    fight = Fight(
        BY_HAND, hero("Wren", "Club"), foe("Troll", "Club", ac=17, bonus=6), armour_class="descending"
    )
    fight.press()
    fight.act("Wren", TurnAction(target="Troll"), {"Wren attack": 12})
    fight.act("Troll", TurnAction(target="Wren"), {"Troll attack": 3})
    assert "12 against AC 2 [17]. Miss" in fight.heard(WARDEN)
    assert "3 + 6 = 9 against AC 9 [10]. Miss" in fight.heard(WARDEN)
    assert "17" not in fight.heard()
    assert "6" not in fight.heard()


def test_several_attacks_move_on_when_their_target_falls():
    claws = (Attack("claw", "1d4", 2), Attack("bite", "1d8", bonus=5), Attack("breath", "3d6", instead=True))
    fight = Fight(BY_HAND, foe("Bear", attacks=claws), hero("Wren", max_hp=4), hero("Odo"))
    fight.press()
    fight.act("Bear", TurnAction(target="Wren"), {"Bear attack": [15, 15, 5], "Bear damage": [4, 3, 8]})
    assert (fight["Wren"].hp, fight["Odo"].hp) == (0, 9)
    assert fight.stage.title == "Turn: Odo"


def test_a_missing_number_is_asked_for_when_it_is_needed():
    fight = Fight(BY_HAND, hero("Wren"), foe("Thing", ac=None, max_hp=None))
    fight.press()
    fight.declare(Wren=TurnAction(target="Thing"))
    with pytest.raises(Wanted) as wanted:
        BY_HAND.act(fight.play, "Wren", TableDice())
    assert [blank.key for blank in wanted.value.blanks] == ["Thing/ac"]


def test_an_order_set_by_hand_lasts_and_keeps_a_place_for_the_fallen():
    fight = Fight(
        BY_HAND, hero("Wren"), hero("Odo", hp_lost=20), foe("A", group="Rats"), foe("B", group="Rats")
    )
    fight.apply(move(fight.board, "group Rats", 0))
    fight.press()
    assert [prompt.key for prompt in fight.stage.prompts] == ["A", "B"]
    with pytest.raises(Refused, match="between rounds"):
        move(fight.board, "Wren", 0)
    fight.press()
    fight.press()
    assert list(fight.view().places.values()) == ["Rats", "Wren", "Odo"]


def test_a_turn_set_by_hand_ends_when_all_in_it_have_acted():
    fight = Fight(BY_HAND, foe("A", group="Rats"), foe("B", group="Rats"), hero("Wren"))
    fight.press()
    titles = []
    for who in ("B", "A", "Wren"):
        fight.act(who, TurnAction("other"))
        titles.append(fight.stage.title)
    assert titles == ["Turn: Rats", "Turn: Wren", "Round 1 is over"]


def test_a_crowded_turn_is_headed_by_a_few_of_its_names():
    fight = Fight(MORALE, *(foe(f"The {colour} knight") for colour in ("red", "green", "white", "black")))
    fight.press()
    assert fight.stage.title == "Turn: The red knight, The green knight and 2 more"


@pytest.mark.parametrize(
    ("attacks", "hint"),
    [
        ((Attack("bite", bonus=5),), "AC 10 · 80%"),
        ((Attack("bite"),), "AC 10 · 60%"),
        ((Attack("bite", bonus=5), Attack("claw")), ""),
    ],
)
def test_the_wardens_odds_count_an_attacks_own_bonus(attacks, hint):
    fight = Fight(BY_HAND, foe("Wolf", attacks=attacks, bonus=1), hero("Wren"))
    fight.press()
    (target,) = (field for field in fight.prompt("Wolf").fields if field.name == "target")
    assert target.options[0].hint == hint


def test_a_weapon_thrown_under_speed_dice_can_be_picked_up_on_a_turn():
    fight = Fight(MORALE, hero("Wren", "Spear"))
    fight.board = fight.board.put(fight.board.scene.dropping([("Wren", "Spear")]))
    fight.press()
    assert "recover" in [option.value for option in fight.prompt("Wren").fields[0].options]
    fight.act("Wren", TurnAction("recover"))
    assert fight.board.scene.dropped == {}


@pytest.mark.parametrize(("faces", "flees"), [([3, 4], False), ([4, 4], True)])
def test_a_rout_needs_more_than_morale_and_leaves_the_mindless(faces, flees):
    cast = foe("Witch", group="Coven", leader=True), foe("Bones", group="Coven", mindless=True)
    fight = Fight(MORALE, hero("Wren"), *cast)
    fight.apply(rout_check(fight.board, "group Coven", ScriptedDice({"Witch rout": faces})))
    assert (fight["Witch"].present, fight["Bones"].present) == (not flees, True)
    assert "morale 7" in fight.heard(WARDEN)
    assert "7" not in fight.heard()


def test_the_procedure_changes_only_between_rounds_and_the_fight_goes_on():
    fight = Fight(MORALE, hero("Wren"), foe("Rat"))
    fight.press()
    with pytest.raises(Refused, match="between rounds"):
        switch(fight.board, SPEED_DICE)
    fight.press()
    fight.press()
    fight.board = fight.board.put(replace(fight.board.scene, cramped=True))
    scene = switch(fight.board, SPEED_DICE).board.scene
    assert (scene.procedure, scene.round, scene.cramped) == ("speed_dice", 1, True)


def test_the_end_records_who_fell_and_the_xp_but_no_lurker():
    wolves = [foe(f"Wolf {n}", xp=20, hp_lost=20) for n in (1, 2)]
    fight = Fight(MORALE, hero("Wren", hp_lost=20), *wolves, foe("Hag", xp=99), foe("Spy", hidden=True))
    fight.press()
    fight.press()
    fight.apply(MORALE.close(fight.play, fight.events))
    assert fight.heard().endswith(
        "The party fought 2 Wolves and Hag for 1 round. 2 Wolves fell. Wren went down."
    )
    assert [stake.amount for stake in fight.board.all(PendingXp)] == [40]


def test_plurals():
    names = ["Goblin", "Harpy", "Leech", "Dwarf", "Ratman", "Shaman", "Chief", "Thief", "Bog Imps"]
    many = ["Goblins", "Harpies", "Leeches", "Dwarves", "Ratmen", "Shamans", "Chiefs", "Thieves", "Bog Imps"]
    assert [plural(name) for name in names] == many
