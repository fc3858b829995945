"""A slip is played in the words that its writer saw, or they are asked again."""

import random
import re

import pytest
from msgspec.structs import replace

from campaigns.exports.archive.unsealed import without_secrets
from campaigns.table import registry
from campaigns.table.changing import changing
from campaigns.table.models import Line
from campaigns.table.state import TableState
from combat.old_school import demo
from tests.table import autoplay

AGAIN = "Choose again: your slip was taken back."


@pytest.fixture
def battle(table):
    """Both checks are passed, and the crew has sealed "Take 1 hit"."""
    table.ours, table.theirs = table.piece("Freighter").id, table.piece("Patrol").id
    table.choice, table.check = f"choice-{table.ours}", f"{table.ours}/combat/100/0"
    table.warden.do("start_encounter", procedure="ship_combat", ships=[table.ours, table.theirs])
    table.advance()
    table.warden.seal(f"intent-{table.theirs}", intent="board")
    table.alice.seal(f"intent-{table.ours}", intent="escape")
    for ship in (table.ours, table.theirs):
        table.rig(ship, "combat", 100, 12)
    table.advance()
    table.alice.seal(table.choice, choice="damage")
    assert table.current_stage.record.slips[table.choice].text == "Take 1 hit"
    return table


@pytest.fixture
def folk(make_table):
    table = make_table("dolmenwood")
    with changing(table.id) as state:
        state.board = state.board.without(table.alice.id, table.bob.id)
        demo.fill(state)
    table.wren = table.join("Wren")
    table.warden.do("start_fight", procedure="speed_dice", name="Rat")
    table.advance()
    table.wren.seal(weapon="Dagger", action="attack", target=table.piece("Rat").id)
    return table


def fail_our_check(table):
    table.warden.do("amend", stage=table.token, **{table.check: 90})


def rearm(table, who, weapon, **changes):
    """Changes one weapon, or with no changes takes it away."""
    kept = (held for held in table.piece(who).weapons if changes or held.name != weapon)
    table.edit(who, weapons=tuple(replace(held, **changes) if held.name == weapon else held for held in kept))


def forget_terms(table):
    """As the first release stored its slips."""
    state = TableState(table.id)
    for slip in state.current_stage().record.slips.values():
        slip.terms = None
    state.save()


def test_new_stakes_after_an_undo_and_an_amendment_ask_the_crew_again(battle):
    battle.undo()
    fail_our_check(battle)
    battle.advance()
    prompts = battle.bob.reads("prompts")
    assert f"{AGAIN} “Take 1 hit (2 of 10 in all)” has become “Take 3 hits (4 of 10 in all)”." in prompts
    assert battle.choice not in battle.current_stage.record.slips
    battle.alice.seal(battle.choice, choice="intent")
    assert AGAIN not in battle.bob.reads("prompts")


def test_the_same_checks_rolled_again_ask_nobody_again(battle):
    battle.undo()
    battle.advance()
    assert battle.current_stage.record.slips[battle.choice].text == "Take 1 hit"


def test_a_changed_intent_asks_the_crew_again(battle):
    battle.undo()
    battle.warden.seal(f"intent-{battle.theirs}", intent="escape")
    battle.advance()
    assert f"{AGAIN} “Let them board us” has become" in battle.alice.reads("prompts")


def test_an_amendment_after_the_reveal_does_not_play_the_slip_for_more_hits(battle):
    battle.advance()
    fail_our_check(battle)
    assert (battle.current_stage.stage.key, battle.piece("Freighter").hits) == ("choice", 1)
    battle.alice.seal(battle.choice, choice="damage")
    assert "Take 3 hits" not in battle.screen.reads("revealed")
    battle.advance()
    assert battle.piece("Freighter").hits == 4


def test_being_asked_again_tells_nobody_what_the_slip_said(battle):
    def seen(choice):
        with autoplay.what_if(battle):
            battle.alice.seal(battle.choice, choice=choice)
            fail_our_check(battle)
            archived = without_secrets(battle.current_stage.record)
            return archived, [battle.everything_for(person) for person in (battle.warden, battle.screen)]

    (archived, damage), (_, intent) = seen("damage"), seen("intent")
    assert damage == intent
    assert "Take 1 hit" not in repr(archived.slips) + repr(archived.set_aside)


def test_a_slip_sent_from_a_form_with_the_old_stakes_is_refused(battle):
    seen = re.findall(r'name="terms" value="(\w+)"', battle.alice.panels()["prompts"])[0]
    slip = {"stage": battle.token, "prompts": battle.choice, "terms": seen, "slip-choice": "damage"}
    battle.alice.do("seal", **slip)
    fail_our_check(battle)
    assert "The choices changed" in battle.alice.attempt("seal", **slip)[""]


def test_a_leaning_to_the_old_stakes_is_dropped(battle):
    assert battle.bob.attempt_seal(battle.choice, command="suggest", choice="damage") == {}
    fail_our_check(battle)
    assert "leans to" not in battle.alice.reads("prompts")


def test_renaming_a_ship_asks_nobody_again(battle):
    battle.edit("Patrol", name="Cutter")
    assert battle.choice in battle.current_stage.record.slips


@pytest.mark.parametrize("course", ["E", "P"])
def test_a_bid_is_asked_for_again_when_the_tank_changes_and_is_never_nothing(table, course):
    table.edit("Freighter", fuel=30, tank=30)
    table.start("Patrol chase")
    table.advance()
    key = f"fuel-{table.piece('Freighter').id}"
    assert "choose Hold" in table.alice.attempt_seal(key, slip=course, fuel=0)["slip-fuel"]
    table.alice.seal(key, slip=course, fuel=28)
    table.edit("Freighter", fuel=26)
    assert AGAIN in table.alice.reads("prompts")


def test_a_renamed_weapon_is_still_the_one_that_is_rolled(fight):
    fight.bob.seal(action="attack:Hull cutter", target=fight.hunter)
    rearm(fight, "Bob", "Hull cutter", name="Old Faithful")
    fight.rig(fight.bob.id, "attack", 100, 12)
    fight.advance()
    assert "3d10" in fight.screen.reads("revealed")


def test_a_foes_weapon_renamed_after_its_stage_is_still_the_one_that_is_rolled(fight):
    gun = fight.piece("Hunter A").weapons[0]
    fight.edit("Hunter A", weapons=(replace(gun, name="Fist", damage="1d5"), replace(gun, name="Boomstick")))
    fight.rig(fight.hunter, "attack", 100, 12)
    fight.advance()
    assert "2d10" in fight.screen.reads("revealed")


def test_a_weapon_lost_when_it_is_too_late_to_ask_is_not_swapped_in_silence(fight):
    rearm(fight, "Hunter A", "Riot shotgun", name="Fist", damage="1d5")
    fight.rig(fight.hunter, "attack", 100, 12)
    fight.advance()
    assert "has left the sheet, so Fist stands in" in fight.screen.reads("revealed")


def test_a_weapon_renamed_before_or_during_the_count_is_still_in_hand(folk):
    rearm(folk, "Wren", "Dagger", name="Sting")
    assert folk.current_stage.record.slips[folk.wren.id].values["weapon"] == "Sting"
    folk.advance()
    rearm(folk, "Wren", "Sting", name="Needle")
    assert folk.current_stage.play.answers[folk.wren.id].weapon == "Needle"


@pytest.mark.parametrize("weapon", ["Hull cutter", "Rivet gun"])
def test_a_lost_weapon_asks_again_whichever_was_named_and_undo_puts_the_slip_back(fight, weapon):
    fight.bob.seal(action=f"attack:{weapon}", target=fight.hunter)
    whole = fight.piece("Bob")
    rearm(fight, "Bob", "Hull cutter")
    assert f"{AGAIN} “Hull cutter” is no longer a choice." in fight.bob.reads("prompts")
    assert "Bob thinking" in fight.warden.reads("seats")
    fight.put(whole)
    assert f"with {weapon}" in fight.bob.reads("prompts")


def test_a_slip_that_was_taken_back_is_never_shown(fight):
    fight.bob.seal(action="other", text="Run for it")
    whole = fight.piece("Bob")
    rearm(fight, "Bob", "Hull cutter")
    fight.advance()
    fight.undo()
    fight.put(whole)
    assert "Run for it" not in repr(fight.current_stage.record)


def test_a_shown_slip_stands_when_a_weapon_that_it_does_not_name_is_lost(fight):
    fight.bob.do("real_dice", characters=fight.bob.id, on=True)
    fight.bob.seal(action="attack:Rivet gun", target=fight.hunter)
    fight.advance()
    rearm(fight, "Bob", "Hull cutter")
    assert fight.current_stage.record.pending
    rearm(fight, "Bob", "Rivet gun")
    assert not fight.current_stage.record.pending
    assert AGAIN in fight.bob.reads("prompts")


def test_a_new_weapon_and_a_removed_target_ask_nobody_again(fight):
    fight.bob.seal(action="attack:Rivet gun", target=fight.hunter)
    weapons = fight.piece("Bob").weapons
    fight.edit("Bob", weapons=(replace(weapons[0], name="Spare"), *weapons), combat=61)
    fight.warden.do("remove_foes", who=fight.hunter)
    assert fight.current_stage.record.slips[fight.bob.id].values["action"] == "attack:Rivet gun"


def test_removing_the_last_foe_asks_nobody_again(folk):
    folk.warden.do("remove_foes", who=folk.piece("Rat").id)
    assert folk.wren.id in folk.current_stage.record.slips


@pytest.mark.parametrize("key", ["mothership", "speed_dice", "chase", "ship_combat"])
def test_slips_stored_without_their_terms_still_play(make_table, key):
    table, chance = autoplay.start(make_table, key), random.Random(3)
    for _ in autoplay.stages(table, chance, 4):
        for person, prompt, given in autoplay.plan_stage(table, chance):
            person.attempt_seal(prompt.key, **given)
        down = set(table.current_stage.record.slips)
        forget_terms(table)
        table.warden.do("roll", dice="d6")
        assert set(table.current_stage.record.slips) == down


def test_a_slip_stored_without_its_terms_is_asked_for_again_if_it_would_read_otherwise(battle):
    forget_terms(battle)
    fail_our_check(battle)
    assert AGAIN in battle.alice.reads("prompts")


def test_undoing_a_reveal_of_no_slips_opens_the_stage_again(fight):
    fight.advance()
    fight.undo()
    fight.alice.seal(action="other", text="Hide")
    fight.alice.seal(action="other", text="Flee")
    assert "Flee" not in fight.warden.page()
    assert not fight.current_stage.locked


def test_after_an_undone_reveal_only_whoever_showed_no_slip_has_a_form(fight):
    fight.alice.seal(action="move")
    fight.advance()
    fight.undo()
    assert "<form" not in fight.alice.panels()["prompts"]
    assert "Too late" in fight.alice.attempt_seal(action="other")[""]
    assert "Seal" in fight.bob.reads("prompts")
    fight.bob.seal(action="other", text="Flee")
    assert "Hold to peek" in fight.bob.reads("prompts")
    assert "Flee" not in fight.warden.page()
    fight.advance()
    assert "Flee" in fight.screen.reads("revealed")


@pytest.mark.parametrize("key", registry.procedures)
def test_play_with_no_edits_asks_nobody_again(make_table, key):
    table = autoplay.start(make_table, key)
    assert list(autoplay.stages(table, random.Random(8), 10))
    assert not Line.objects.filter(text__startswith="Asked again").exists()
