import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.engine.notation import Edge
from campaigns.engine.sheet_entries import Effect
from campaigns.exports.plugins import ScenarioFormat
from campaigns.exports.rounds.history import as_played, finished_rounds
from campaigns.exports.rounds.writing import write_scenario
from campaigns.games.mothership.spacers import Cover
from campaigns.games.mothership.weapon_lines import read_weapon
from campaigns.table import registry
from campaigns.table.state import TableState
from combat.prep import bestiary
from combat.rules.mothership.round import MothershipRound
from tests.table.test_harm import edit_sheet
from tests.table.test_sheets import FormValues


def arm(table, *lines, name="Alice"):
    table.edit(name, weapons=tuple(map(read_weapon, lines)))


def left(table, name="Alice"):
    return [weapon.left for weapon in table.piece(name).weapons]


def next_round(fight):
    fight.advance()
    fight.advance()


def test_the_last_shot_leaves_a_reload_that_is_already_chosen(fight):
    arm(fight, "Rifle 1d5, 1/3 shots")
    fight.alice.seal(action="attack:Rifle", target=fight.other_hunter)
    fight.advance()
    assert "Alice's Rifle is empty." in fight.bob.reads("revealed")
    assert "takes your action" in fight.alice.attempt("reload", who=fight.alice.id, weapon="Rifle")[""]
    next_round(fight)
    assert "Same again" not in fight.alice.reads("prompts")
    assert "Empty" in fight.alice.attempt_seal(action="attack:Rifle", target=fight.hunter)["slip-action"]
    assert 'value="reload:Rifle" checked' in fight.alice.panels()["prompts"]
    fight.alice.seal(action="reload:Rifle")
    fight.advance()
    assert left(fight) == [3]
    fight.undo()
    assert left(fight) == [0]


def test_a_weapons_button_is_brief(fight):
    arm(fight, "Rifle 3d10, 2/5 shots, gunshot [+]")
    fight.edit("Alice", conditions=("Shakes",), effects=(Effect("Shakes", Edge.DISADVANTAGE),))
    assert "Rifle 3d10, 2 shots, 16% to hit [-] Reload" in fight.alice.reads("prompts")


def test_a_slip_is_asked_again_when_its_weapon_is_emptied_and_follows_a_rename(fight):
    arm(fight, "Rifle 1d5, 1/3 shots")
    fight.alice.seal(action="reload:Rifle")
    assert edit_sheet(fight.alice, fight.alice.id, weapons="Betsy 1d5, 3 shots") == {}
    assert fight.current_stage.record.slips[fight.alice.id].values["action"] == "reload:Betsy"
    fight.warden.do("spend_shot", who=fight.alice.id, weapon="Betsy")
    assert "Choose again" in fight.alice.reads("prompts")


def test_a_fired_weapon_that_is_rewritten_does_not_block_the_undo_of_its_round(fight):
    fight.warden.do("stock_weapons", weapons="Rifle 1d5, 3 shots")
    arm(fight, "Rifle 1d5, 3 shots")
    before = fight.board
    fight.alice.seal(action="attack:Rifle", target=fight.other_hunter)
    fight.advance()
    assert "Reload" not in fight.alice.reads("sheet")
    assert "Reload Rifle" in fight.warden.dialog("play", fight.alice.id)
    fight.warden.do("stock_weapons", weapons="Rifle 2d5, 3 shots")
    assert edit_sheet(fight.alice, fight.alice.id, weapons="Rifle 3d5, 3 shots") == {}
    for _ in range(3):
        fight.undo()
    assert fight.board == before


def test_a_foe_whose_weapon_is_emptied_after_declaring_does_not_fire(fight):
    arm(fight, "Riot shotgun 2d10, 0/2 shots", name="Hunter A")
    fight.advance()
    assert "Hunter A cannot fire: Riot shotgun is empty." in fight.alice.reads("revealed")


def test_a_foes_shots_are_the_wardens(fight):
    arm(fight, "Riot shotgun 2d10, 78 shots", name="Hunter A")
    fight.advance()
    assert "77 shots left" in fight.warden.reads("revealed")
    assert "77 shots" not in "".join(fight.everything_for(fight.alice))
    fight.warden.do("keep_foe", who=fight.hunter)
    assert bestiary.creature_of(fight.campaign.beasts.get(name="Hunter A")).weapons[0].left == 78


def test_outside_a_fight_the_sheet_fires_and_reloads(table):
    arm(table, "Rifle 3d10, 1 shot")
    rifle = {"who": table.alice.id, "weapon": "Rifle"}
    assert "already full" in table.alice.attempt("reload", **rifle)[""]
    assert table.bob.attempt("spend_shot", **rifle)
    table.alice.do("spend_shot", **rifle)
    assert "is empty" in table.alice.attempt("spend_shot", **rifle)[""]
    table.alice.do("reload", **rifle)
    assert left(table) == [1]


@pytest.mark.parametrize(
    ("typed", "shots"),
    [
        ("Rifle 3d10, 5 shots", [3]),
        ("Knife 1d5\r\nrifle 3d10, 5 shots, gunshot", [None, 3]),
        ("Betsy 3d10, 5 shots", [3]),
        ("Rifle 3d10, 8 shots", [6]),
        ("Rifle 3d10, 1/5 shots", [1]),
        ("Rifle 3d10, 5/5 shots", [5]),
        ("Pistol 1d10, 5 shots", [5]),
    ],
)
def test_saving_the_sheet_refills_nothing_unless_the_shots_left_are_typed(table, typed, shots):
    arm(table, "Rifle 3d10, 4/5 shots")
    values = FormValues(table.alice.dialog("sheet", table.alice.id)).values
    table.alice.do("spend_shot", who=table.alice.id, weapon="Rifle")
    table.alice.do("edit_sheet", **values | {"weapons": typed, "combat": 41})
    assert left(table) == shots


def test_a_grenade_names_its_targets_and_the_round_downloads_whole(fight):
    fight.edit(
        fight.board.scene.name,
        rules=replace(fight.board.scene.rules, chosen={"firing_from_cover": "exposed"}),
    )
    arm(fight, "Grenade 30, 2 shots, 2 targets, fire [+]")
    arm(fight, "Rivet gun 1d10, 0/4 shots", name="Bob")
    fight.edit("Alice", bleeding=2, conditions=("Dazed",), effects=(Effect("Dazed", Edge.DISADVANTAGE),))
    hunters = [fight.hunter, fight.other_hunter]
    refusal = fight.alice.attempt_seal(action="attack:Grenade", targets=hunters, allies=fight.bob.id)
    assert refusal == {"slip-targets": "Grenade hits at most 2 targets."}
    fight.alice.seal(action="attack:Grenade", targets=fight.hunter, allies=fight.bob.id)
    fight.bob.seal(action="reload:Rivet gun")
    fight.rig(fight.alice.id, "attack", 100, 12, 31)
    fight.rig(fight.bob.id, "wound", 10, 10, 3)
    fight.advance()
    heard = fight.bob.reads("revealed")
    assert "attack on Hunter A and Bob (Dazed [-]): 31 (of 12 and 31 [-])" in heard
    assert "Bob, Wound table (fire): 3 (of 0 and 3 [+])." in heard
    state = TableState(fight.id)
    played, format = (
        as_played(state, finished_rounds(state)[0]),
        registry.by_key(ScenarioFormat)["mothership"],
    )
    assert write_scenario(played, "Round", format, MothershipRound.settings).shortfalls == []


def test_the_armoury_arms_any_sheet_and_a_change_reaches_all_without_reloading(table):
    table.warden.do("stock_weapons", weapons="Pistol 1d10\nRifle 3d10, 5 shots")
    assert edit_sheet(table.alice, table.alice.id, weapons="rifle", stocked="Pistol") == {}
    table.alice.do("spend_shot", who=table.alice.id, weapon="Rifle")
    table.warden.do("stock_weapons", weapons="Pistol 1d10, gunshot\nRifle 4d10, 6 shots")
    assert table.piece("Alice").weapons == tuple(
        map(read_weapon, ["Rifle 4d10, 5/6 shots", "Pistol d10 gunshot"])
    )
    assert "gunshot" in table.campaign.plans.get(name="Warehouse ambush").pieces
    table.undo()
    assert "gunshot" not in table.campaign.plans.get(name="Warehouse ambush").pieces
    assert "name of its own" in table.warden.attempt("stock_weapons", weapons="A 1d5\na 2d5")["weapons"]


def test_the_scenes_cover_limits_the_party_by_slip_and_sheet_and_leaves_with_the_scene(fight):
    fight.alice.seal(action="move", move="heavy")
    fight.warden.do("offer_cover", scene=fight.board.scene.id, best="light")
    assert "Choose again" in fight.alice.reads("prompts")
    assert fight.alice.attempt_seal(action="move", move="heavy")
    fight.alice.seal(action="move", move="light")
    assert edit_sheet(fight.bob, fight.bob.id, cover="heavy") == {"cover": "The best cover here is light."}
    assert edit_sheet(fight.warden, fight.bob.id, cover="heavy") == {}
    fight.advance()
    assert fight.piece("Alice").cover is Cover.LIGHT
    fight.warden.do("end_scene", scene=fight.board.scene.id)
    assert edit_sheet(fight.bob, fight.bob.id, cover="heavy") == {}


def test_a_prepared_fight_keeps_its_cover_through_edits(table):
    page = reverse("fight", args=[table.id, table.campaign.plans.get(name="Warehouse ambush").id])
    table.warden.client.post(page, {"name": "Bare hall", "cover": "none"})
    table.warden.client.post(page, {"name": "Bare hall"})
    table.start("Bare hall")
    table.advance()
    assert "Heavy" in table.warden.reads("prompts")
    table.advance()
    slip = table.alice.reads("prompts")
    assert ("There is no cover here." in slip, "Light" in slip) == (True, False)


def test_same_again_keeps_the_weapon_and_skill_when_its_target_has_fallen(fight):
    arm(fight, "Knife 1d5", "Rifle 1d5")
    fight.alice.seal(action="attack:Rifle", target=fight.hunter, skill="15")
    fight.advance()
    fight.edit("Hunter A", wounds=99)
    next_round(fight)
    assert "Same again Attack Hunter B with Rifle +15." in fight.alice.reads("prompts")
    fight.alice.seal(again=True)
    assert fight.current_stage.record.slips[fight.alice.id].text == "Attack Hunter B with Rifle +15."


def test_a_damage_card_shows_what_is_added_to_the_dice(fight):
    arm(fight, "Rivet gun 1d5+2")
    fight.rig(fight.alice.id, "attack", 100, 1)
    fight.rig(fight.alice.id, "damage", 5, 4)
    fight.alice.seal(action="attack:Rivet gun", target=fight.other_hunter)
    fight.advance()
    assert "Damage 4 +2 = 6" in fight.bob.reads("revealed")


def test_a_reload_uses_a_spare_until_there_is_none(fight):
    arm(fight, "Rifle 1d5, 0/1 shots, 1 mag")
    assert "Back to 1 shot, 1 spare" in fight.alice.reads("prompts")
    fight.alice.seal(action="reload:Rifle")
    fight.advance()
    fight.warden.do("spend_shot", who=fight.alice.id, weapon="Rifle")
    assert "no spare" in fight.warden.attempt("reload", who=fight.alice.id, weapon="Rifle")[""]
    next_round(fight)
    assert "Reload" not in fight.alice.reads("prompts")
    assert edit_sheet(fight.alice, fight.alice.id, weapons="Rifle 1d5, 1 shot, 2 spare") == {}
    assert left(fight) == [0]
    assert "Back to 1 shot, 2 spare" in fight.alice.reads("prompts")


def test_a_change_in_the_armoury_gives_no_spare_back(table):
    table.warden.do("stock_weapons", weapons="Rifle 1d5, 3 shots, 2 spare")
    arm(table, "Rifle 1d5, 1/3 shots, 2 spare")
    table.alice.do("reload", who=table.alice.id, weapon="Rifle")
    table.warden.do("stock_weapons", weapons="Rifle 2d5, 3 shots, 2 spare")
    assert table.piece("Alice").weapons == (read_weapon("Rifle 2d5, 3 shots, 1 spare"),)


@pytest.mark.parametrize(("line", "told"), [("Rifle 1d5, 1/3 shots", True), ("Rifle 1d5, 1 shot", False)])
def test_only_the_last_of_several_shots_is_noted_for_the_report(fight, line, told):
    arm(fight, line)
    fight.alice.seal(action="attack:Rifle", target=fight.other_hunter)
    fight.advance()
    assert ("deeds" in fight.campaign.lines.get(text="Alice's Rifle is empty.").data) is told
