"""An attack on a foe that the Warden removes passes on, as it does from a fallen one."""

import pytest


@pytest.fixture
def aimed(folk):
    """Odo has sealed a blow at Goblin 2 that will land on count 5, after Wren's move on 1."""
    folk.start("Goblins in the mill")
    folk.advance()
    folk.goblin = folk.piece("Goblin 2").id
    folk.odo.seal(weapon="Longsword", action="attack", target=folk.goblin)
    folk.wren.seal(weapon="Dagger", action="other")
    folk.rig(folk.wren.id, "speed", 6, 1)
    folk.rig(folk.odo.id, "speed", 8, 5)
    folk.rig(folk.odo.id, "attack", 20, 20)
    return folk


@pytest.mark.parametrize("presses_before", [[], [None], [None, "step"]])
def test_an_attack_passes_on_whenever_its_target_is_removed(aimed, presses_before):
    for choice in presses_before:
        aimed.advance(choice)
    aimed.warden.do("remove_foes", who=aimed.goblin)
    if not presses_before:
        aimed.advance()
    assert "Attack Goblin 2 The attack passes to Goblin chief." in aimed.screen.reads("scene")
    aimed.advance()
    assert "Odo attacks Goblin chief instead" in aimed.wren.reads("log")
    assert aimed.piece("Goblin chief").hp_lost > 0


def test_undoing_a_removal_gives_the_attack_its_target_back(aimed):
    before = aimed.board
    aimed.warden.do("remove_foes", who=aimed.goblin)
    aimed.undo()
    assert aimed.board == before
    aimed.advance()
    aimed.advance()
    assert (aimed.piece("Goblin chief").hp_lost, aimed.piece("Goblin 2").hp_lost > 0) == (0, True)


def test_an_attack_that_waits_for_a_real_die_passes_on(folk):
    folk.warden.do("start_fight", name="Rat", count=2, procedure="by_hand", ac=10, max_hp=30)
    folk.advance()
    folk.change(lambda state: state.table.real_dice.append(folk.wren.id))
    folk.wren.seal(action="attack", weapon="Dagger", target=folk.piece("Rat 1").id)
    folk.warden.do("remove_foes", who=folk.piece("Rat 1").id)
    folk.wren.do("faces", stage=folk.token, **{f"{folk.wren.id}/attack/20/0": 1})
    assert "Wren attacks Rat 2, in place of Rat 1" in folk.odo.reads("log")
