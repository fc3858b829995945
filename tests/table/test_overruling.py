import re
from random import Random

import pytest

from campaigns.table.models import Line, Step
from tests.table import autoplay


@pytest.fixture
def shot(fight):
    """Revealed: Hunter A has hit Alice for 9, of which her armour took 3."""
    fight.rig(fight.hunter, "attack", 100, 12)
    fight.rig(fight.hunter, "damage", 10, 4, 5)
    fight.before = fight.board
    fight.advance()
    assert (fight.piece("Alice").health, fight.piece("Alice").armor) == (9, 0)
    return fight


def test_undo_restores_the_sheets_tells_the_table_and_deletes_nothing(shot):
    lines, steps = Line.objects.count(), Step.objects.count()
    shot.undo()
    assert shot.board == shot.before
    assert "Undone: Reveal (round 1)." in shot.bob.reads("log")
    assert (Line.objects.count(), Step.objects.count()) == (lines + 1, steps + 1)


def test_undo_goes_back_through_the_whole_scene(shot):
    for _ in range(4):
        shot.undo()
    assert shot.board.scene is None
    assert [piece for piece in shot.board if piece.transient] == []
    assert "nothing yet" in shot.warden.reads("undo")


def test_a_double_tap_on_undo_takes_back_one_step(shot):
    step = re.findall(r'name="step" value="(.*?)"', shot.warden.panels()["undo"])[0]
    shot.warden.do("undo", step=step)
    assert "no longer the latest" in shot.warden.attempt("undo", step=step)[""]
    assert shot.board == shot.before


def test_undo_leaves_an_unrelated_edit_and_names_one_that_is_in_the_way(shot):
    shot.alice.do("edit_sheet", who=shot.alice.id, name="Alice", intellect=50, **{"initial-name": "Alice"})
    shot.undo()
    assert (shot.piece("Alice").health, shot.piece("Alice").intellect) == (15, 50)
    shot.advance()
    shot.alice.do("heal", who=shot.alice.id, amount=1)
    assert "A later change to Alice is in the way" in shot.warden.attempt("restart", stage=shot.token)[""]


@pytest.mark.parametrize(
    ("command", "data"),
    [("heal", {"amount": 1}), ("stress", {"by": 1}), ("edit_sheet", {"name": "Alice", "health": 3})],
)
def test_no_tap_of_a_players_walls_off_undo(shot, command, data):
    shot.alice.do(command, who=shot.alice.id, **data)
    shot.undo()
    shot.undo()
    assert shot.board == shot.before


def test_a_mis_tap_during_review_is_undone_before_the_reveal_is(fight):
    fight.settings(review_first=True)
    fight.advance()
    fight.warden.do("hurt", who=fight.bob.id, amount=3)
    fight.undo()
    assert (fight.piece("Bob").health, len(fight.current_stage.record.pending)) == (14, 1)
    fight.undo()
    assert fight.current_stage.record.pending == []


def test_a_restart_clears_the_undone_rounds_after_it(shot):
    for press in (shot.advance, shot.undo):
        for _ in range(3):
            press()
    shot.warden.do("restart", stage=shot.token)
    for _ in range(4):
        shot.advance()
    assert (shot.board.scene.round, shot.alice.attempt_seal(action="move")) == (2, {})


def test_ending_a_scene_is_summed_up_and_can_be_undone(shot):
    before = shot.board
    shot.warden.do("end_scene", scene=before.scene.id)
    assert (
        "The crew fought Hunter A and Hunter B for 1 round. Alice had the worst of it, taking 6"
        in shot.bob.reads("log")
    )
    assert "Hunter A declared: Attack Alice with Riot shotgun." in shot.bob.reads("log")
    assert "drone" not in shot.bob.page()
    shot.undo()
    assert shot.board == before


def test_amending_a_die_keeps_the_others(shot):
    key = f"{shot.hunter}/damage/10/1"
    assert key in shot.warden.dialog("amend")
    shot.warden.do("amend", stage=shot.token, **{key: 1})
    assert shot.piece("Alice").health == 13
    assert "2d10 (4, 1) = 5" in shot.bob.reads("revealed")
    assert "The Warden amends a die (Hunter A, damage)." in shot.bob.reads("log")


def test_overruling_an_outcome_says_so(shot):
    shot.warden.do("amend", stage=shot.token, **{f"{shot.hunter}/attack/verdict/0": "failure"})
    assert (shot.piece("Alice").health, shot.piece("Alice").armor) == (15, 3)
    assert "12. Failure, by the Warden's ruling" in shot.bob.reads("revealed")


def test_amending_a_die_leaves_what_was_shown_since(shot):
    shot.warden.do("show_item", item="demo2", to="everyone")
    shot.warden.do("show_item", item="demo1", to="some", who=shot.alice.id)
    shot.warden.do("amend", stage=shot.token, **{f"{shot.hunter}/damage/10/0": 1})
    assert "Crate 9" in shot.alice.reads("shown") and "Crate 9" not in shot.bob.reads("shown")
    assert shot.campaign.lines.filter(kind="shown").count() == 2
    shot.undo()
    assert shot.alice.reads("shown") == shot.bob.reads("shown") == "Bonded warehouse 4, ground floor"


def test_a_roll_from_a_sheet_can_still_be_taken_back_after_an_amendment(shot):
    shot.bob.do("roll_sheet", who=shot.bob.id, check="body")
    step = shot.campaign.steps.last().key
    shot.warden.do("amend", stage=shot.token, **{f"{shot.hunter}/damage/10/0": 1})
    shot.bob.do("take_back_roll", step=step)
    assert "Undone: Bob's Body save." in shot.bob.reads("log")


def test_an_impossible_amendment_changes_nothing(shot):
    key, before = f"{shot.hunter}/damage/10/1", shot.board
    assert "1 to 10" in shot.warden.attempt("amend", stage=shot.token, **{key: 11})[key]
    assert shot.board == before


def test_a_draft_is_amended_in_private(fight):
    fight.settings(review_first=True)
    fight.advance()
    before = fight.alice.panels()
    fight.warden.do("amend", stage=fight.token, **{f"{fight.hunter}/attack/100/0": 12})
    assert "Hunter A hits Alice" in fight.warden.reads("revealed")
    assert fight.alice.panels() == before


def test_amending_the_death_save_is_secret(fight):
    fight.edit("Alice", wounds=1, health_lost=14)
    fight.rig(fight.hunter, "attack", 100, 12)
    fight.rig(fight.hunter, "damage", 10, 4, 5)
    fight.rig(fight.alice.id, "death", 10, 3)
    fight.advance()
    assert "death save: 3" in fight.warden.reads("revealed")
    assert "death save" not in fight.alice.page()
    before = fight.alice.panels()
    fight.warden.do("amend", stage=fight.token, **{f"{fight.alice.id}/death/10/0": 9})
    assert "death save: 9" in fight.warden.reads("revealed")
    assert fight.alice.panels() == before


@pytest.fixture
def rolled(table):
    """The party has won the roll 9 to 2, Hunter A has declared, and Alice has sealed a try for Priority."""
    table.house_rules(declares_first="roll")
    table.start("Warehouse ambush")
    table.rig("party", "initiative", 10, 9)
    table.rig("foes", "initiative", 10, 2)
    table.advance()
    table.warden.seal(table.piece("Hunter A").id, action="other")
    table.advance()
    table.alice.seal(action="move", priority=True)
    table.rig(table.alice.id, "priority", 100, 99)
    return table


@pytest.mark.parametrize(("face", "stage", "slips"), [(2, "party", 2), (1, "party-first", 0)])
def test_amending_who_declares_first_keeps_the_slips_only_if_the_order_stands(rolled, face, stage, slips):
    rolled.warden.do("amend", stage=rolled.token, **{"party/initiative/10/0": face})
    assert (rolled.current_stage.stage.key, len(rolled.current_stage.record.slips)) == (stage, slips)
    assert ("made again" in rolled.alice.reads("log")) == (not slips)


def test_an_amended_round_keeps_the_house_rules_that_it_began_with(rolled):
    rolled.advance()
    rolled.house_rules(priority_critical_failure="loses_action")
    rolled.warden.do("amend", stage=rolled.token, **{"party/initiative/10/0": 8})
    assert "Acts last." in rolled.bob.reads("revealed")


def test_an_untouched_form_amends_nothing_when_two_openings_share_a_name(rolled):
    rolled.advance()
    rolled.rig("party", "initiative", 10, 1)
    rolled.advance()
    rolled.undo()
    drawn = dict(re.findall(r'<input name="(.*?)" value="(.*?)"', rolled.warden.dialog("amend")))
    assert (drawn["opening/party/initiative/10/0"], drawn["party/initiative/10/0"]) == ("9", "1")
    assert rolled.warden.attempt("amend", stage=rolled.token, **drawn) == {"": "Nothing is changed."}


def test_a_mob_that_acted_on_one_tap_is_undone_on_one(make_table):
    table = make_table(demo="folk")
    table.warden.do("start_fight", procedure="morale", name="Rat", count=4, morale=12, max_hp=2, ac=10)
    table.advance()
    while not (
        mob := [prompt for prompt in table.current_stage.stage.prompts if prompt.at_once and prompt.group]
    ):
        table.advance()
    before = table.board
    given = autoplay.legal_answers(table.current_stage, mob[0], Random(0), 1)[0]
    table.warden.seal([prompt.key for prompt in mob], **given)
    assert sum(bool(closing.prompt) for closing in table.current_stage.record.done) == 4
    table.undo()
    assert table.board == before


def test_a_house_rule_applies_from_the_next_round(fight):
    fight.warden.client.post(f"{fight.warden.path}house-rules/", {"declarations": "open"})
    assert fight.current_stage.stage.prompts[0].sealed
    for _ in range(3):
        fight.advance()
    fight.alice.seal(action="other", text="Aloud")
    assert "Aloud" in fight.bob.reads("revealed")
    assert "this table" in fight.bob.page(f"/rules/mothership/?table={fight.id}")
    assert "this table" not in fight.stranger.get(f"/rules/mothership/?table={fight.id}").content.decode()


def test_overruling_a_secret_roll_to_the_same_offer_leaves_no_trace(make_table):
    table = autoplay.start(make_table, "haggle")
    table.advance()
    key = table.current_stage.record.done[0].verdicts[0].key
    table.warden.attempt("amend", stage=table.token, **{key: "fair"})
    before = table.alice.panels()
    table.warden.do("amend", stage=table.token, **{key: "treacherous"})
    assert table.alice.panels() == before


def test_a_ships_missing_numbers_do_not_wall_off_undo(table):
    before = table.board
    table.warden.do("start_encounter", procedure="chase", ships=[table.piece("Freighter").id], name="Raider")
    table.advance()
    autoplay.supply_numbers(table)
    while table.board.scene:
        table.undo()
    assert table.board == before


def test_acts_that_an_amendment_played_again_are_still_undone_one_tap_at_a_time(make_table):
    table = make_table(demo="folk")
    table.start("The thing in the weir")
    table.advance()
    wife = table.piece("Weir-wife").id
    for player, weapon, sides in ((table.alice, "Dagger", 4), (table.bob, "Longsword", 8)):
        table.rig(player.id, "attack", 20, 20)
        table.rig(player.id, "damage", sides, 3)
        player.seal(action="attack", weapon=weapon, target=wife)
    table.warden.do("amend", stage=table.token, **{f"{table.alice.id}/damage/4/0": 1})
    both = table.piece("Weir-wife").hp_lost
    table.undo()
    assert 0 < table.piece("Weir-wife").hp_lost < both
