import pytest

from campaigns.engine.creatures import Creature


def foes(table):
    return [
        creature.name for creature in table.board.all(Creature) if creature.transient and not creature.hidden
    ]


def test_a_hidden_foe_leaves_no_trace(fight):
    before = [person.panels() for person in (fight.alice, fight.screen)]
    fight.pushed.clear()
    fight.warden.do("add_foes", name="Hunter A", count=40, hidden=True)
    lurker = fight.piece("Rafter drone").id
    fight.warden.do("hurt", who=lurker, amount=1)
    fight.warden.do("remove_foes", who=lurker)
    assert [person.pushes() for person in (fight.alice, fight.screen)] == [[panels] * 3 for panels in before]


def test_labels_are_given_on_showing_and_never_reused(fight):
    fight.warden.do("add_foes", name="Goblin", hidden=True)
    fight.warden.do("add_foes", name="Goblin", count=3)
    third = fight.piece("Goblin 3").id
    fight.alice.seal(action="attack:Carbine", target=third)
    fight.warden.do("remove_foes", who=fight.piece("Goblin 2").id)
    fight.warden.do("add_foes", name="Goblin")
    fight.warden.do("unhide", who=fight.piece("Goblin").id)
    assert foes(fight)[2:] == ["Goblin 1", "Goblin 3", "Goblin 4", "Goblin 5"]
    fight.advance()
    assert "Alice, attack on Goblin 3:" in fight.bob.reads("revealed")


@pytest.mark.parametrize(
    ("batches", "names"),
    [
        ([("Rat", 1), ("Rat", 1)], ["Rat", "Rat 2"]),
        ([("Rat 2", 1), ("Rat", 2)], ["Rat 2", "Rat 1", "Rat 3"]),
        ([("Alice", 1)], ["Alice 2"]),
    ],
)
def test_labels_are_unique(fight, batches, names):
    for name, count in batches:
        fight.warden.do("add_foes", name=name, count=count)
    assert foes(fight)[2:] == names


def test_hiding_and_showing_reach_the_phones_at_once(fight):
    fight.warden.do("hide", who=fight.hunter)
    pushed = fight.alice.pushes()[-1]
    assert "Hunter A" not in pushed["roster"] + pushed["prompts"] + pushed["revealed"]
    fight.warden.do("unhide", who=fight.hunter)
    assert "Hunter A" in fight.alice.pushes()[-1]["prompts"]


def test_reinforcements_act_from_the_next_round(table):
    table.start("Warehouse ambush")
    table.advance()
    table.warden.do("add_foes", name="Dog")
    assert "Dog" not in [prompt.name for prompt in table.current_stage.stage.prompts]
    for _ in range(3):
        table.advance()
    assert "Dog" in [prompt.name for prompt in table.current_stage.stage.prompts]


def test_a_mob_is_declared_for_together_with_exceptions(table):
    table.warden.do("start_fight", name="Goblin", count=8, combat=1, weapons="Club 1d5")
    table.advance()
    mob = [prompt.key for prompt in table.current_stage.stage.prompts]
    assert table.warden.panels()["prompts"].count('class="slip-form"') == 1
    table.warden.seal(mob[:5], action="other")
    assert "Still to declare: Goblin 6–8." in table.warden.reads("prompts")
    table.warden.seal(mob, action="attack:Club", target="*")
    table.warden.seal(mob[-1], action="other", text="Flee")
    revealed = table.screen.reads("revealed")
    assert "Goblin ×8 1, 4, 7: Attack Alice with Club." in revealed
    assert "8: Flee." in revealed
    for _ in range(3):
        table.advance()
    table.warden.seal(mob, again=True)
    assert table.screen.reads("revealed") == revealed


def test_a_foes_numbers_stay_with_the_warden(fight):
    fight.edit("Hunter A", combat=47, armor=13, max_health=58)
    fight.alice.seal(action="attack:Carbine", target=fight.hunter)
    fight.rig(fight.alice.id, "attack", 100, 1)
    fight.rig(fight.alice.id, "damage", 10, 10, 10)
    fight.advance()
    for number in ("47", "AP 13", "58"):
        assert number in fight.warden.reads("revealed")
        assert not any(number in fight.alice.reads(panel) for panel in ("revealed", "log", "roster"))


def test_damage_and_healing_are_refused_or_held_to_the_track(fight):
    alice = fight.alice.id
    assert "from 1 to 9,999" in fight.warden.attempt("hurt", who=alice, amount=-3)["amount"]
    fight.warden.do("hurt", who=alice, amount=4)
    fight.warden.do("heal", who=alice, amount=99)
    assert fight.piece("Alice").health == 15
    fight.warden.do("hurt", who=[alice, fight.hunter], amount=99)
    assert (fight.piece("Alice").health, fight.piece("Alice").wounds, fight.piece("Hunter A").wounds) == (
        0,
        2,
        1,
    )


def test_too_many_creatures_are_refused(fight):
    assert "200" in fight.warden.attempt("add_foes", name="Rat", count=198)["count"]


def test_a_foe_renamed_before_it_is_shown_keeps_its_first_name_secret(table):
    table.warden.do("start_fight", name="Mimic", hidden=True)
    table.edit("Mimic", name="Chest")
    table.warden.do("unhide", who=table.piece("Chest").id)
    table.advance()
    assert "Chest" in table.alice.reads("revealed")
    assert "Mimic" not in "".join(table.everything_for(table.alice))


def test_a_horde_is_folded_for_the_table_by_what_anyone_can_see(table):
    table.warden.do("start_fight", name="Rat", count=14, max_wounds=1)
    table.warden.do("hurt", who=table.piece("Rat 5").id, amount=1)
    assert "Foes Rat 1–4, 6–14 Rat 5 down Party" in table.screen.reads("roster")
    assert "Rat 13" in table.warden.reads("roster")


@pytest.mark.parametrize(("lurker", "first"), [(False, "End scene"), (True, "Next round")])
def test_the_large_button_ends_a_fight_that_is_won(table, lurker, first):
    table.warden.do("start_fight", name="Rat", max_wounds=1)
    if lurker:
        table.warden.do("add_foes", name="Bat", hidden=True)
    for _ in range(3):
        table.advance()
    assert table.warden.reads("controls").startswith("Next round")
    table.warden.do("hurt", who=table.piece("Rat").id, amount=1)
    assert table.warden.reads("controls").startswith(first)


def test_a_fight_with_no_foes_asks_for_some_first(table):
    table.warden.do("start_fight")
    assert table.warden.reads("controls").startswith("Add foes Begin")
