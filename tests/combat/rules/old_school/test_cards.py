"""The results of old-school fights as cards."""

import msgspec

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.result_cards import Face, Gauge, Throw
from campaigns.games.old_school.arms import SHIELD
from campaigns.games.old_school.spells import Spell
from campaigns.table.panels.results import drawn_results
from combat.rules.morale.procedure import MORALE
from combat.rules.old_school.by_hand import BY_HAND
from combat.rules.old_school.rout import rout_check
from combat.rules.old_school.turns import TurnAction
from combat.rules.speed_dice.actions import Action, Slip
from combat.rules.speed_dice.procedure import SPEED_DICE
from tests.combat.rules.old_school.kit import SCREEN, WARDEN, Fight, foe, hero


def cards(fight, viewer=SCREEN):
    heard = (event for event in fight.events if viewer.hears(event.audience))
    return [result.card for result in drawn_results(heard) if result.card]


def counted(cast, slips, speeds, dice):
    fight = Fight(SPEED_DICE, *cast)
    fight.press()
    fight.declare(**slips)
    fight.press(speeds)
    fight.press(dice)
    return fight


def test_a_hit_is_one_card_and_the_fall_its_own_moment():
    fight = Fight(BY_HAND, hero("Odo", "Longsword", bonus=2, strength=13), foe("Rat", max_hp=5, ac=14))
    fight.press()
    fight.act("Odo", TurnAction(target="Rat"), {"Odo attack": 11, "Odo damage": 4})
    hit, fall = cards(fight, WARDEN)
    assert (hit.who, hit.does, hit.whom, hit.outcome, hit.mood) == ("Odo", "Longsword", "Rat", "Hit", "good")
    assert hit.throws == (
        Throw(faces=(Face(20, 11),), total=14, target=14, needs="at least"),
        Throw(label="Damage", faces=(Face(8, 4),), total=5),
    )
    assert hit.gauges == (Gauge("Rat", "Hp", 0),)
    assert (fall.who, fall.moment) == ("Rat", "fall")


def test_the_tables_cards_are_the_same_whatever_a_foes_numbers():
    def told(viewer, **numbers):
        bolt = Spell("Bolt", damage="1d6", save="save_spell", save_halves=True)
        fight = Fight(MORALE, hero("Odo", "Longsword"), hero("Wren", spells=(bolt,)), foe("Rat", **numbers))
        fight.press({"party initiative": [6, 5]})
        fight.act("Odo", TurnAction(target="Rat"), {"Odo attack": 17, "Odo damage": 2})
        fight.act("Wren", TurnAction("spell", spell="Bolt", target="Rat"), {"Rat save": 3, "Wren damage": 4})
        fight.press()
        fight.act("Rat", TurnAction(target="Odo"), {"Rat attack": 15, "Rat damage": 3})
        fight.apply(rout_check(fight.board, fight["Rat"].band, ScriptedDice({"Rat rout": [1, 2]})))
        assert len(cards(fight, viewer)) == 5
        return [msgspec.json.encode(card) for card in cards(fight, viewer)]

    weak = {"max_hp": 9, "ac": 11, "bonus": 1, "morale": 5, "save_spell": 17}
    strong = {"max_hp": 30, "ac": 16, "bonus": 4, "morale": 9, "save_spell": 8}
    assert told(SCREEN, **weak) == told(SCREEN, **strong)
    assert all(a != b for a, b in zip(told(WARDEN, **weak), told(WARDEN, **strong), strict=True))


def test_a_spell_is_one_card_with_its_saves_and_those_it_fells_share_a_moment():
    fire = Spell("Fire", damage="2d6", targets=3, save="save_spell", save_halves=True)
    rats = [foe(f"Rat {n}", max_hp=5, save_spell=12) for n in (1, 2, 3)]
    fight = Fight(BY_HAND, hero("Wren", spells=(fire,)), *rats)
    fight.press()
    dice = {"Rat 1 save": 2, "Rat 2 save": 12, "Rat 3 save": 11, "Wren damage": [3, 4]}
    fight.act("Wren", TurnAction("spell", spell="Fire", targets=tuple(rat.id for rat in rats)), dice)
    spell, fall = cards(fight, WARDEN)
    assert [throw.label for throw in spell.throws] == ["Rat 1 fails", "Rat 2 saves", "Rat 3 fails", "Damage"]
    assert (spell.outcome, spell.note) == ("Hit", "Halved to 3 for Rat 2.")
    assert [gauge.value for gauge in spell.gauges] == [0, 2, 0]
    assert (fall.who, fall.about) == ("Rat 1, 3", ("Rat 1", "Rat 3"))


def test_each_blow_on_a_count_takes_the_track_further_down():
    dart = Spell("Dart", damage="1d6")
    fight = counted(
        (hero("Odo"), foe("Hag", spells=(dart,)), foe("Imp", spells=(dart,)), foe("Rat")),
        {
            "Hag": Slip(action=Action.SPELL, spell="Dart", target="Odo"),
            "Imp": Slip(action=Action.SPELL, spell="Dart", target="Odo"),
            "Rat": Slip(action=Action.ATTACK, target="Odo"),
        },
        {"Hag speed": [2], "Imp speed": [2], "Rat speed": 2},
        {"Hag damage": 1, "Imp damage": 2, "Rat attack": 19, "Rat damage": 4},
    )
    assert [card.gauges for card in cards(fight)] == [(Gauge("Odo", "Hp", hp),) for hp in (19, 17, 13)]
    assert fight["Odo"].hp == 13


def test_a_perfect_parry_is_a_moment_that_does_not_give_the_slains_hp():
    fight = counted(
        (hero("Wren", "Dagger"), foe("Rat", "Club", max_hp=7)),
        {
            "Wren": Slip(action=Action.PARRY, weapon="Dagger", target="Rat"),
            "Rat": Slip(action=Action.ATTACK, weapon="Club", target="Wren"),
        },
        {"Wren speed": 3, "Rat speed": 3},
        {},
    )
    parry, fall = cards(fight)
    assert (parry.outcome, parry.moment, parry.throws, parry.gauges) == ("Perfect parry", "parry", (), ())
    assert parry.note == "Speed 3 against 3. Slain outright."
    assert (fall.who, fall.moment) == ("Rat", "fall")


def test_a_block_says_what_is_left_of_the_shield():
    fight = counted(
        (hero("Odo", "Longsword", shield=SHIELD), foe("Rat", "Club")),
        {
            "Odo": Slip(action=Action.BLOCK, weapon="Longsword"),
            "Rat": Slip(action=Action.ATTACK, weapon="Club", target="Odo"),
        },
        {"Odo block": 5, "Rat speed": 3},
        {"Rat damage": 2},
    )
    (block,) = cards(fight)
    assert (block.who, block.outcome, block.note) == ("Rat", "Blocked", "Odo's shield can take 3 more.")
