"""Who gets a turn, and what the next roll notices, when the Warden changes the roster by hand."""

import pytest

from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import weapon_named
from combat.rules.morale.modifiers import noticed


def fight(table, procedure, first="party"):
    table.warden.do("start_fight", name="Rat", count=2, procedure=procedure, ac=10, max_hp=4, morale=7)
    if procedure == "morale":
        table.warden.do("surprise", stage=table.token, side=first)


def turns_of(table, name):
    """The title of each turn that they are given in the rest of the round."""
    titles = []
    while not table.board.scene.between_rounds:
        stage = table.current_stage.stage
        titles += [stage.title for prompt in stage.prompts if prompt.name == name]
        table.advance()
    return titles


@pytest.mark.parametrize(
    ("procedure", "presses", "title"),
    [("morale", 1, "Turn: Rats and Ogre"), ("morale", 2, "Turn: Ogre"), ("by_hand", 1, "Turn: Ogre")],
)
def test_act_now_gives_one_turn_in_this_round(folk, procedure, presses, title):
    fight(folk, procedure, first="foes")
    for _ in range(presses):
        folk.advance()
    folk.warden.do("add_foes", name="Ogre")
    assert "Ogre" not in folk.screen.reads("scene")
    folk.warden.do("act_now", who=folk.piece("Ogre").id)
    assert "Ogre" in folk.screen.reads("scene")
    assert turns_of(folk, "Ogre") == [title]


def test_act_now_is_refused_once_the_speeds_are_rolled(folk):
    fight(folk, "speed_dice")
    folk.advance()
    folk.warden.do("add_foes", name="Ogre", count=2)
    folk.warden.do("act_now", who=folk.piece("Ogre 1").id)
    assert "Ogre 1" in [prompt.name for prompt in folk.current_stage.stage.prompts]
    folk.advance()
    assert "too late" in folk.warden.attempt("act_now", who=folk.piece("Ogre 2").id)["who"]


@pytest.mark.parametrize(
    ("procedure", "first", "presses", "turns"),
    [("morale", "foes", 1, 1), ("morale", "party", 1, 1), ("morale", "party", 2, 0), ("by_hand", "", 1, 1)],
)
def test_someone_healed_acts_unless_their_turn_has_passed(folk, procedure, first, presses, turns):
    folk.warden.do("hurt", who=folk.odo.id, amount=99)
    fight(folk, procedure, first)
    for _ in range(presses):
        folk.advance()
    folk.warden.do("heal", who=folk.odo.id, amount=2)
    assert len(turns_of(folk, "Odo")) == turns


def test_losses_before_the_first_roll_count_once_and_older_ones_never(folk):
    folk.warden.do("hurt", who=folk.odo.id, amount=99)
    fight(folk, "morale", first="")
    folk.edit("Rat 1", leader=True)
    assert noticed(folk.board, folk.board.scene) == []
    folk.warden.do("hurt", who=[folk.piece("Rat 1").id, folk.wren.id], amount=99)
    folk.advance()
    log = folk.odo.reads("log")
    assert all(
        f"({why})" in log for why in ("their leader fell", "half of them are lost", "a character went down")
    )
    assert noticed(folk.board, folk.board.scene) == []


def test_a_leader_who_comes_and_falls_within_a_round_is_noticed(folk):
    fight(folk, "morale")
    folk.advance()
    folk.warden.do("add_foes", name="Rat king", max_hp=3, leader=True)
    folk.warden.do("hurt", who=folk.piece("Rat king").id, amount=3)
    assert noticed(folk.board, folk.board.scene) == ["leader"]


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_retainer_who_comes_back_has_no_longer_fled(folk, by_hand):
    folk.put(Adventurer(id="pip", name="Pip", npc=True, retainer=True))
    fight(folk, "morale")
    folk.warden.do("rout", stage=folk.token, band="pip", flee=True)
    assert folk.piece("Pip").conditions == ("fled",)
    if by_hand:
        folk.warden.do("on_stage", who="pip", on=True)
    else:
        folk.warden.do("end_scene", scene=folk.board.scene.id)
        assert "Back with the party after running: Pip." in folk.warden.reads("log")
    assert (folk.piece("Pip").conditions, folk.piece("Pip").on_stage) == ((), True)


def test_a_mob_and_its_chief_have_one_name(folk):
    fight(folk, "morale", first="foes")
    folk.warden.do("add_foes", name="Rat king", group="Rat", leader=True)
    folk.advance()
    assert folk.current_stage.stage.title == "Turn: Rats"


def test_whoever_threw_their_only_weapon_is_told_to_pick_it_up(folk):
    folk.edit("Odo", weapons=(weapon_named("Spear"),))
    fight(folk, "speed_dice")
    folk.advance()
    folk.odo.seal(weapon="Spear", action="throw", target=folk.piece("Rat 1").id)
    for _ in range(3):
        folk.advance()
    assert "No weapon to hand. Pick up the Spear, with an action." in folk.odo.reads("prompts")
