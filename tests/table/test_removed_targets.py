"""In a Mothership fight, an attack on a foe that the Warden removes passes on to another of its group."""

import pytest

PASSED_ON = "Alice, attack on Hunter B (in place of Hunter A)"


@pytest.fixture
def aimed(fight):
    fight.alice.seal(action="attack:Boarding axe", target=fight.hunter)
    return fight


def test_an_attack_passes_on_from_a_foe_removed_before_the_reveal(aimed):
    aimed.warden.do("remove_foes", who=aimed.hunter)
    aimed.advance()
    assert PASSED_ON in aimed.bob.reads("revealed")


def test_an_attack_passes_on_while_its_real_die_is_awaited(aimed):
    aimed.change(lambda state: state.table.real_dice.append(aimed.alice.id))
    aimed.advance()
    aimed.warden.do("remove_foes", who=aimed.hunter)
    aimed.alice.do("faces", stage=aimed.token, **{f"{aimed.alice.id}/attack/100/0": 91})
    assert PASSED_ON in aimed.bob.reads("revealed")


def test_an_attack_passes_on_from_a_foe_removed_during_a_review(aimed):
    aimed.settings(review_first=True)
    aimed.advance()
    aimed.warden.do("remove_foes", who=aimed.hunter)
    assert PASSED_ON in " ".join(map(aimed.warden.reads, aimed.warden.panels()))


def test_an_attack_is_wasted_when_the_whole_group_is_removed(aimed):
    aimed.warden.do("remove_foes", who=[aimed.hunter, aimed.other_hunter])
    aimed.advance()
    assert "Alice has no target left." in aimed.bob.reads("revealed")


def test_undoing_the_removal_gives_the_attack_its_target_back(aimed):
    aimed.warden.do("remove_foes", who=aimed.hunter)
    aimed.undo()
    aimed.advance()
    assert "Alice, attack on Hunter A:" in aimed.bob.reads("revealed")
