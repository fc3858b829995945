from random import Random

import pytest

from campaigns.engine.conditions import condition_labels
from campaigns.engine.creatures import Creature
from campaigns.engine.notation import Edge
from campaigns.engine.sheet_entries import Effect, Span
from campaigns.table import registry
from tests.table import autoplay


def labels(table, name="Alice"):
    return condition_labels(table.piece(name))


def edit_conditions(table, *lines):
    was = "\n".join(table.piece("Alice").conditions)
    form = {"conditions": "\n".join(lines), "initial-conditions": was}
    values = table.change(lambda state: unchanged(state, table.alice.id))
    table.alice.do("edit_sheet", who=table.alice.id, **values | form)


def unchanged(state, who):
    form = state.system.sheet_form(None, state.board.get(who, Creature), warden=False, board=state.board)
    return {prefix + field.name: field.value() for field in form for prefix in ("", "initial-")}


@pytest.mark.parametrize("key", [key for key in registry.procedures if key != "haggle"])
def test_each_round_of_any_procedure_counts_once(make_table, key):
    table = autoplay.start(make_table, key)
    who = table.alice.id
    table.warden.do("afflict", who=who, condition="Slow", span="rounds", left=50)
    counted = set()
    for _ in autoplay.stages(table, Random(1), 8):
        if scene := table.board.scene:
            for effect in table.board.get(who, Creature).effects:
                counted.add(50 - effect.left)
                assert 50 - effect.left == scene.round - (not table.current_stage.stage.opens_round)
    assert counted - {0} or not table.board.scene


def test_a_condition_in_rounds_runs_out_comes_back_with_an_undo_and_ends_with_the_scene(fight):
    both = [fight.alice.id, fight.hunter]
    fight.warden.do("afflict", who=both, condition="Dazed [-] 1 round")
    assert "Dazed [-], 1 round" in fight.screen.reads("roster")
    fight.advance()
    assert "Hunter A: Dazed has run out." in fight.bob.reads("log")
    fight.undo()
    assert labels(fight) == ("Dazed [-], 1 round",)
    fight.warden.do("afflict", who=both, condition="dazed", edge="-", span="rounds", left=9)
    fight.warden.do("end_scene", scene=fight.board.scene.id)
    assert (labels(fight), fight.piece("Alice").effects) == ((), ())


def test_a_round_in_which_someone_has_acted_does_not_count(make_table):
    table = autoplay.start(make_table, "by_hand")
    while not table.current_stage.stage.prompts:
        table.advance()
    table.warden.seal(table.current_stage.stage.prompts[0].key, action="other")
    table.warden.do("afflict", who=table.alice.id, condition="Dazed", span="rounds", left=1)
    assert "is Dazed: for 2 rounds, counting this one." in table.bob.reads("log")


def test_an_edited_list_reads_new_lines_and_drops_the_effect_of_one_that_is_deleted(table):
    table.edit("Alice", conditions=("Old [-]",))
    edit_conditions(table, "Old [-]", "Shaken [-] on Fear, 2 days")
    shaken = Effect("Shaken", Edge.DISADVANTAGE, ("fear",), Span.DAYS, 2)
    assert (table.piece("Alice").conditions, table.piece("Alice").effects) == (
        ("Old [-]", "Shaken"),
        (shaken,),
    )
    assert "Shaken [-] on Fear, 2 days left" in table.alice.reads("sheet")
    edit_conditions(table, "Old [-]")
    assert table.piece("Alice").effects == ()


def test_bad_input_is_refused_and_a_player_changes_only_their_own(table):
    alice = table.alice
    assert "how many days" in alice.attempt("afflict", who=alice.id, condition="Sick", span="days")["left"]
    assert "rolls" in alice.attempt("afflict", who=alice.id, condition="Sick", edge="-", rolls="luck")
    assert "only a label" in alice.do("afflict", who=alice.id, condition="Sick [-] on luck")
    assert "your own" in table.bob.attempt("relieve", who=alice.id, condition="Sick [-] on luck")[""]
    assert "Sick" not in table.bob.dialog("conditions", alice.id)
