import pytest
from msgspec.structs import replace

from campaigns.engine.creatures import Side
from campaigns.games.old_school.adventurers import Adventurer, Attack
from campaigns.games.old_school.arms import SHIELD, Shield, Weapon, weapon_named
from combat.old_school.forms import AdventurerFoeForm, AdventurerForm


def as_shown(form):
    """What a browser sends back if nothing is touched."""
    data = {}
    for field in form:
        value = "" if field.value() is None else field.value()
        data[field.name] = value if isinstance(value, bool | list) else str(value)
        data[field.html_initial_name] = value if isinstance(value, list) else str(value)
    return data


def edited(kind, creature, **typed):
    return kind(as_shown(kind(None, creature)) | typed, creature).edited()


KNIGHT = Adventurer(
    id="a",
    name="Odo",
    max_hp=9,
    hp_lost=2,
    ac=17,
    bonus=1,
    weapons=(Weapon("Thorn", "1d4+1", bonus=1), weapon_named("Lance")),
    shield=Shield("Buckler", 4, 0),
)
BEAR = replace(KNIGHT, side=Side.FOES, leader=True, attacks=(Attack("claw", "1d4", 2), Attack("gaze", "")))


@pytest.mark.parametrize(("kind", "creature"), [(AdventurerForm, KNIGHT), (AdventurerFoeForm, BEAR)])
def test_saving_an_untouched_sheet_changes_nothing(kind, creature):
    assert edited(kind, creature) == creature


def test_either_kind_of_ac_and_bonus():
    knight = edited(AdventurerForm, KNIGHT, descending_ac="-1", thac0="15")
    assert (knight.ac, knight.bonus) == (20, 4)
    assert edited(AdventurerForm, KNIGHT, ac="12").descending_ac == 7


def test_saves_are_shown_by_the_games_own_names(folk):
    folk.wren.do("edit_sheet", who=folk.wren.id, name="Wren", save_hold=9)
    assert "Hold 9" in folk.wren.reads("sheet")
    assert "Hold save" in folk.warden.dialog("sheet", folk.wren.id)
    folk.settings(system="bx")
    assert "Paralysis 9" in folk.wren.reads("sheet")
    for form in (folk.warden.dialog("sheet", folk.wren.id), folk.warden.dialog("foes")):
        assert "Paralysis save" in form
        assert "Hold" not in form


def test_taking_a_weapon_leaves_the_one_in_hand_first():
    knight = edited(AdventurerForm, KNIGHT, weapons=["dagger", "lance"], shield="Shield Block(d6), Parry(d6)")
    assert ([weapon.name for weapon in knight.weapons], knight.shield) == (
        ["Thorn", "Lance", "Dagger"],
        SHIELD,
    )


def test_a_bad_sheet_is_refused_beside_its_field(folk):
    def errors(**typed):
        return folk.wren.attempt("edit_sheet", who=folk.wren.id, name="Wren", **typed)

    assert errors(hp=99) == {"hp": "Hp can be at most 6."}
    assert "add up to 19" in errors(ac=12, descending_ac=3)["descending_ac"]
    assert "give its die" in errors(other_weapons="Flail")["other_weapons"]
    assert errors(role="ally") == {}
    assert folk.piece("Wren").is_character


def test_the_wardens_own_weapon_can_be_named_and_changes_in_its_bearers_hands(folk):
    folk.warden.do("stock_armoury", weapons="Flail d8 Heavy", shields="Pavise Block(d12)")
    assert "Flail" in folk.wren.dialog("sheet", folk.wren.id)
    folk.warden.do("start_fight", name="Bandit", weapons="flail", shield="Pavise Block(d12)")
    folk.warden.do("stock_armoury", weapons="Flail d10 Cleave(2)", shields="Pavise Block(d8)")
    bandit = folk.piece("Bandit")
    assert (bandit.weapons, bandit.shield) == ((Weapon("Flail", "1d10", cleave=2),), Shield("Pavise", 8, 0))


def test_a_retainer_fights_on_the_wardens_slip(folk):
    folk.warden.do("hire", name="Pip", role="retainer")
    assert "already someone" in folk.warden.attempt("hire", name="pip", role="ally")["name"]
    folk.start("Goblins in the mill")
    folk.advance()
    assert folk.current_stage.prompt(folk.piece("Pip").id).holders == ()
    assert "Pip retainer" in folk.wren.reads("roster")
