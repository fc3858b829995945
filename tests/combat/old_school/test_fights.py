import re
import tomllib

from msgspec.structs import replace

from campaigns.games.old_school.adventurers import Adventurer
from campaigns.party.rules.xp import PendingXp
from combat.rules.morale.modifiers import noticed
from config.scenarios import resolve
from tests.cast import text_of
from tests.exports.test_rounds import downloads


def ids(table, *names):
    return [table.piece(name).id for name in names]


def declaring(table):
    table.start("Goblins in the mill")
    table.advance()


def test_an_illegal_slip_is_refused_with_its_reason_and_the_earlier_one_stands(folk):
    declaring(folk)
    goblins = ids(folk, "Goblin 1", "Goblin 2", "Goblin 3")
    folk.odo.seal(weapon="Longsword", action="cleave", targets=goblins[:2])
    wide = folk.odo.attempt_seal(weapon="Longsword", action="cleave", targets=goblins)
    short = folk.odo.attempt_seal(weapon="Lance", action="charge", target=goblins[0], distance=10)
    bare = folk.wren.attempt_seal(weapon="Dagger", action="block")
    assert wide == {"slip-targets": "Longsword cleaves up to 2, not 3."}
    assert short == {"slip-distance": "A charge needs 20 ft or more, not 10."}
    assert bare == {"slip-action": "Block: Needs a shield with Block."}
    assert "Cleave Goblin 1, 2" in folk.odo.reads("prompts")


def test_only_the_partner_hears_an_invitation(folk):
    declaring(folk)
    tansy = folk.join("Tansy")
    folk.wren.seal(weapon="Dagger", action="item", text="Lamp oil", partners=folk.odo.id, if_alone="hold")
    assert "Wren asks you to act together (Use an item: Lamp oil)" in folk.odo.reads("prompts")
    for outsider in (tansy, folk.warden, folk.screen):
        assert "Lamp oil" not in "".join(folk.everything_for(outsider))


def test_amending_a_speed_die_redraws_the_count_and_keeps_the_wardens_marks(folk):
    declaring(folk)
    goblin, other = ids(folk, "Goblin 1", "Goblin 2")
    folk.wren.seal(weapon="Dagger", action="parry", target=goblin)
    folk.warden.seal([goblin, other], weapon="Club", action="attack", target=folk.wren.id)
    for who, face in ((folk.wren.id, 5), (goblin, 3), (other, 1)):
        folk.rig(who, "speed", 6, face)
    folk.rig(goblin, "damage", 6, 1, 1, 1)
    folk.advance()
    assert "Too slow, 5 against 3" in folk.screen.reads("scene")
    assert "Mark as interrupted" in folk.warden.dialog("order", other)
    folk.warden.do("interrupt", stage=folk.token, who=other, on=True)
    folk.advance()
    assert folk.piece("Wren").hp == 3
    folk.warden.do("amend", stage=folk.token, **{f"{folk.wren.id}/speed/6/0": 3})
    assert (folk.piece("Wren").hp, folk.piece("Goblin 1").down) == (6, True)
    assert "Perfect parry" in folk.odo.reads("revealed")


def test_a_parry_keeps_its_target_when_the_mob_changes(folk):
    declaring(folk)
    second, third = ids(folk, "Goblin 2", "Goblin 3")
    folk.wren.seal(weapon="Dagger", action="parry", target=third)
    folk.warden.do("remove_foes", who=second)
    folk.warden.do("add_foes", name="Goblin")
    folk.advance()
    assert "Parry Goblin 3" in folk.screen.reads("scene")
    assert folk.piece("Goblin 9").from_round == 2


def test_the_procedure_changes_after_a_round_of_manoeuvres_and_back(folk):
    declaring(folk)
    folk.odo.seal(weapon="Longsword", action="block")
    assert (
        "between rounds" in folk.warden.attempt("change_procedure", stage=folk.token, procedure="morale")[""]
    )
    folk.advance()
    folk.advance()
    folk.warden.do("change_procedure", stage=folk.token, procedure="morale")
    folk.warden.do("surprise", stage=folk.token, side="party")
    folk.advance()
    folk.odo.seal(action="other", text="Blows the horn")
    assert folk.odo.attempt_seal(action="other") != {}
    folk.advance()
    folk.advance()
    folk.warden.do("change_procedure", stage=folk.token, procedure="speed_dice")
    folk.advance()
    assert (folk.board.scene.round, folk.board.scene.cramped, folk.current_stage.stage.key) == (
        3,
        True,
        "declare",
    )


def test_a_claim_from_a_phone_reaches_the_roll(folk):
    folk.start("Goblins at the ford")
    assert folk.odo.attempt("claim", stage=folk.token, who=folk.wren.id, key="intimidation") != {}
    folk.wren.do("claim", stage=folk.token, who=folk.wren.id, key="intimidation")
    folk.warden.do("answer_claim", stage=folk.token, who=folk.wren.id, on=True)
    folk.rig("party", "initiative", 6, 4, 5)
    folk.advance()
    assert "2d6 (4, 5) + 1 (intimidation) = 10. Ahead of the foes." in folk.odo.reads("revealed")
    assert "morale 9" in folk.warden.reads("revealed")
    assert "morale 9" not in "".join(folk.everything_for(folk.odo))


def test_a_descending_campaign_is_asked_for_a_descending_ac(folk):
    folk.house_rules(armour_class="descending")
    folk.warden.do("start_fight", name="Toad", count=2, procedure="by_hand")
    folk.advance()
    (toad,) = ids(folk, "Toad 1")
    folk.rig(folk.wren.id, "attack", 20, 2)
    folk.wren.seal(action="attack", weapon="Dagger", target=toad)
    assert "descending AC" in folk.warden.reads("wanted")
    key = f"{toad}/descending_ac"
    for wrong in ("--2", "-", "20", "-81"):
        assert "from -80 to 19" in folk.warden.attempt("faces", stage=folk.token, **{key: wrong})[key]
    folk.warden.do("faces", stage=folk.token, **{key: "-2"})
    assert folk.piece("Toad 2").ac == 21
    assert "2 against AC -2 [21]. Miss" in folk.warden.reads("revealed")


def test_those_who_run_are_part_of_the_xp_at_stake(folk):
    folk.start("Goblins at the ford")
    folk.advance()
    folk.warden.do("hurt", who=ids(folk, "Goblin chief"), amount=9)
    assert "morale 7" in text_of(folk.warden.dialog("rout"))
    folk.warden.do("rout", stage=folk.token, band="group Goblins", flee=True)
    folk.warden.do("end_scene", scene=folk.board.scene.id)
    assert "Goblin chief fell, and 8 Goblins fled." in folk.wren.reads("log")
    assert [stake.amount for stake in folk.board.all(PendingXp)] == [20 + 8 * 5]
    assert len(folk.board.all(Adventurer)) == 5


def test_a_mob_named_for_its_kind_is_plural_and_a_lone_foe_is_not(folk):
    folk.warden.do("start_fight", name="Wolf", count=2)
    folk.warden.do("add_foes", name="Hag")
    assert re.findall(r"Roll for (\w+)", folk.warden.dialog("rout")) == ["Wolves", "Hag"]


def test_a_rout_check_asks_for_a_missing_morale(folk):
    folk.warden.do("start_fight", name="Toad")
    assert "morale" in folk.warden.attempt("rout", stage=folk.token, band="group Toad")
    folk.warden.do("rout", stage=folk.token, band="group Toad", morale=12)
    assert "They hold" in folk.warden.reads("latest")


def test_a_mob_that_fells_its_target_goes_on_to_the_next(folk):
    folk.start("Goblins at the ford")
    folk.warden.do("surprise", stage=folk.token, side="foes")
    folk.advance()
    goblins = ids(folk, "Goblin 1", "Goblin 2")
    for goblin in goblins:
        folk.rig(goblin, "attack", 20, 20)
        folk.rig(goblin, "damage", 6, 6)
    folk.warden.seal(goblins, action="attack", weapon="Club", target=folk.wren.id)
    assert (folk.piece("Wren").hp, folk.piece("Odo").hp) == (0, 4)


def test_undoing_a_rout_check_keeps_its_dice(folk):
    folk.start("Goblins at the ford")
    rolls = set()
    for _ in range(4):
        folk.warden.do("rout", stage=folk.token, band="group Goblins")
        rolls.add(re.search(r"2d6 \(\d, \d\)", folk.warden.reads("latest"))[0])
        folk.undo()
    assert len(rolls) == 1


def test_one_of_the_wardens_own_actions_rolls_its_die_from_the_next_round(folk):
    declaring(folk)
    assert "“Climb” needs" in folk.warden.attempt("stock_armoury", actions="Climb")["actions"]
    assert "of its own" in folk.warden.attempt("stock_armoury", actions="Climb d4\nclimb d6")["actions"]
    folk.warden.do("stock_armoury", actions="Climb (d12)")
    assert "Climb 1d12" in folk.warden.dialog("armoury")
    assert "Climb" not in folk.wren.reads("prompts")
    for _ in range(3):
        folk.advance()
    folk.wren.seal(weapon="Dagger", action="other", own="Climb", text="the wheel")
    folk.rig(folk.wren.id, "speed", 12, 11)
    folk.advance()
    assert "Wren, count 11. Climb: the wheel." in folk.wren.reads("scene")
    folk.advance()
    assert resolve(tomllib.loads(downloads(folk)[0]))["rounds"][0]["speeds"] == {"Wren": 11}


def test_amending_an_earlier_turn_set_by_hand_keeps_the_later_ones(folk):
    folk.start("The thing in the weir")
    folk.advance()
    (wife,) = ids(folk, "Weir-wife")
    for player, weapon, sides in ((folk.wren, "Dagger", 4), (folk.odo, "Longsword", 8)):
        folk.rig(player.id, "attack", 20, 20)
        folk.rig(player.id, "damage", sides, 3)
        player.seal(action="attack", weapon=weapon, target=wife)
    folk.warden.do("amend", stage=folk.token, **{f"{folk.wren.id}/attack/20/0": 1})
    assert (folk.piece("Weir-wife").hp_lost, folk.current_stage.stage.title) == (3, "Turn: Tansy")


def test_a_mobs_like_speeds_are_read_out_together_and_a_phone_is_told_its_count(folk):
    declaring(folk)
    goblins = ids(folk, "Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4")
    folk.warden.seal(goblins, weapon="Club", action="attack", target=folk.odo.id)
    folk.wren.seal(weapon="Dagger", action="attack", target=goblins[0])
    for who, face in zip(goblins, (2, 2, 2, 5), strict=True):
        folk.rig(who, "speed", 6, face)
    folk.rig(folk.wren.id, "speed", 4, 1)
    folk.rig(folk.wren.id, "attack", 20, 1)
    folk.advance()
    assert "Goblin 1–3: 1d6 = 2; Goblin 4: 1d6 = 5." in folk.wren.reads("revealed")
    assert "Wren, count 1. Attack Goblin 1." in folk.wren.reads("scene")
    folk.advance()
    assert "Count 1 Wren Dagger at Goblin 1 Miss" in folk.wren.reads("revealed")
    assert "Wren" not in folk.screen.reads("scene")


def test_a_foe_with_no_weapon_is_not_said_to_attack_with_one(folk):
    folk.warden.do("start_fight", name="Toad", procedure="morale")
    folk.warden.do("surprise", stage=folk.token, side="foes")
    folk.advance()
    folk.warden.seal(ids(folk, "Toad"), action="attack", weapon="Attack", target=folk.odo.id)
    assert "Toad attacks Odo: " in folk.odo.reads("revealed")


def test_the_fallen_still_count_once_they_are_tidied_away(folk):
    folk.start("Goblins at the ford")
    folk.advance()
    removed, aside = ids(folk, "Goblin chief", "Goblin 1", "Goblin 2"), ids(folk, "Goblin 3")
    folk.warden.do("hurt", who=removed + aside, amount=20)
    folk.warden.do("remove_foes", who=removed + ids(folk, "Goblin 8"))
    folk.warden.do("on_stage", who=aside)
    assert noticed(folk.board, folk.board.scene) == ["leader", "half"]
    folk.warden.do("end_scene", scene=folk.board.scene.id)
    assert "3 Goblins and Goblin chief fell" in folk.wren.reads("log")
    assert [stake.amount for stake in folk.board.all(PendingXp)] == [20 + 3 * 5]


def test_a_lone_goblins_fate_is_told_without_its_number(folk):
    folk.start("Goblins at the ford")
    for _ in range(3):
        folk.advance()
    folk.put(replace(folk.piece("Goblin 4").hurt(99), xp=0))
    folk.warden.do("end_scene", scene=folk.board.scene.id)
    assert "1 Goblin fell." in folk.wren.reads("log")
    assert "No XP is written down for Goblin 4." in folk.warden.reads("log")


def test_no_initiative_roll_is_offered_once_every_foe_is_down(folk):
    folk.start("Goblins at the ford")
    assert "A war cry" in folk.wren.reads("scene")
    folk.put(*(fighter.hurt(99) for fighter in folk.board.all(Adventurer) if fighter.transient))
    assert "2d6" not in folk.wren.reads("scene") + folk.warden.reads("scene")


def test_nobody_is_asked_to_attack_once_the_last_foe_falls_in_their_turn(folk):
    folk.start("Goblins at the ford")
    folk.rig("party", "initiative", 6, 6, 6)
    folk.advance()
    assert "Nobody is left to attack" not in folk.wren.reads("prompts")
    folk.put(*(foe.hurt(99) for foe in folk.board.all(Adventurer) if foe.transient))
    assert "Nobody is left to attack" in folk.wren.reads("prompts")
