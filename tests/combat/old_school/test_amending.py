"""An amendment keeps what the Warden did by hand in its place in time."""

import pytest

from campaigns.table.models import Line
from tests.journal.scenes import drafted


@pytest.fixture
def struck(folk):
    """Goblin 1 has missed Odo, and Goblins 2 and 3 have then hit him for 2 each."""
    folk.warden.do("start_fight", name="Goblin", count=3, procedure="morale", ac=10, max_hp=4, morale=7)
    folk.warden.do("surprise", stage=folk.token, side="foes")
    folk.advance()
    folk.goblins = [folk.piece(f"Goblin {number}").id for number in (1, 2, 3)]
    weapon = folk.current_stage.stage.prompts[0].fields[1].default[0]
    for goblin, face in zip(folk.goblins, (1, 20, 20), strict=True):
        folk.rig(goblin, "attack", 20, face)
        folk.rig(goblin, "damage", 6, 2)
        folk.warden.seal(goblin, action="attack", weapon=weapon, target=folk.odo.id)
    return folk


def amend(table, who, face):
    return table.warden.attempt("amend", stage=table.token, **{f"{who}/attack/20/0": face})


@pytest.mark.parametrize(
    ("command", "data"), [("hurt", {"amount": 9}), ("remove_foes", {}), ("hide", {}), ("on_stage", {})]
)
def test_goblins_that_hit_and_were_then_taken_out_still_hit(struck, command, data):
    struck.warden.do(command, who=struck.goblins[1:], **data)
    edited = struck.board
    assert amend(struck, struck.goblins[0], 20) == {}
    assert struck.piece("Odo").hp_lost == 6
    assert struck.board.without(struck.odo.id) == edited.without(struck.odo.id)


def test_the_report_tells_a_fight_as_it_was_amended(struck):
    assert amend(struck, struck.goblins[1], 1) == {}
    assert "Odo" in drafted(struck)
    assert amend(struck, struck.goblins[2], 1) == {}
    struck.warden.do("end_scene", scene=struck.board.scene.id)
    story = drafted(struck).partition("[Blow by blow]")[0]
    assert "Odo" not in story and "nobody was hurt" in story


def test_the_log_and_undo_keep_the_order_of_play(struck):
    struck.warden.do("hurt", who=struck.goblins[1:], amount=9)
    assert amend(struck, struck.goblins[0], 2) == {}
    said = [line.text for line in Line.objects.filter(undone=False, to_table=True).order_by("id")]
    assert said[-3].startswith("Goblin 3 attacks Odo")
    assert said[-2:] == ["Goblin 2, 3: 9 damage.", "Goblin 2, 3 are down."]
    struck.undo()
    assert (struck.piece("Goblin 2").down, struck.piece("Odo").hp_lost) == (False, 4)


def test_an_amendment_that_crosses_a_hand_edit_is_refused_and_names_it(struck):
    struck.warden.do("heal", who=struck.odo.id, amount=1)
    before, log = struck.board, struck.warden.reads("log")
    assert "“Healed 1 (Odo)” came after that roll" in amend(struck, struck.goblins[0], 20)[""]
    assert (struck.board, struck.warden.reads("log")) == (before, log)
    assert amend(struck, struck.goblins[0], 2) == {}
    assert struck.piece("Odo").hp_lost == 3


def test_damage_to_a_foe_already_down_is_not_lost_when_the_blow_that_felled_it_is_amended(struck):
    struck.advance()
    struck.rig(struck.odo.id, "attack", 20, 20)
    struck.rig(struck.odo.id, "damage", 8, 8)
    struck.odo.seal(action="attack", weapon="Longsword", target=struck.goblins[0])
    struck.warden.do("hurt", who=struck.goblins, amount=9)
    assert "“9 damage (Goblin 1–3)” came after that roll" in amend(struck, struck.odo.id, 1)[""]
    assert amend(struck, struck.odo.id, 19) == {}


def test_a_real_die_that_an_amendment_calls_for_does_not_cost_the_later_acts(struck):
    struck.advance()
    struck.change(lambda state: state.table.real_dice.append(struck.wren.id))
    struck.rig(struck.wren.id, "attack", 20, 1)
    struck.wren.seal(action="attack", weapon="Dagger", target=struck.goblins[0])
    struck.rig(struck.odo.id, "attack", 20, 20)
    struck.odo.seal(action="attack", weapon="Longsword", target=struck.goblins[1])
    assert amend(struck, struck.wren.id, 20) == {}
    assert struck.piece("Goblin 1").hp_lost > 0 and struck.piece("Goblin 2").hp_lost > 0
    assert "the app rolls them" in struck.wren.reads("log")


def test_a_number_given_later_serves_an_earlier_roll(struck):
    struck.edit("Goblin 1", max_hp=None)
    struck.advance()
    struck.rig(struck.wren.id, "attack", 20, 1)
    struck.wren.seal(action="attack", weapon="Dagger", target=struck.goblins[0])
    struck.odo.seal(action="other")
    assert "That needs Goblin 1's" in amend(struck, struck.wren.id, 20)[""]
    struck.edit("Goblin 1", max_hp=1)
    assert amend(struck, struck.wren.id, 20) == {}
    assert struck.piece("Goblin 1").down
