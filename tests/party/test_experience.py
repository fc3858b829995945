import pytest

from campaigns.party.rules.xp import PendingXp


@pytest.mark.parametrize("typed", ["1200", "1,200", " 1 200 ", "+1200", "1200 XP", "1200xp"])
def test_an_award_is_read_as_typed_and_can_be_undone(wood, typed):
    wood.warden.do("award_xp", amount=typed, reason="for the toad", who=[wood.alice.id, wood.bob.id])
    assert "1,200 XP for the toad: 600 each to Alice and Bob." in wood.bob.reads("log")
    assert wood.piece("Alice").xp == 600
    wood.undo()
    assert wood.piece("Alice").xp == 0


@pytest.mark.parametrize("typed", ["", "0", "-5", "lots", "12.5", "1.200", "9" * 5000])
def test_a_bad_amount_is_refused_at_its_field(wood, typed):
    assert list(wood.warden.attempt("award_xp", amount=typed, who=wood.alice.id)) == ["amount"]


def test_a_fights_xp_is_offered_to_the_warden_and_given_once(wood):
    wood.put(PendingXp(id="stake", name="Goblin ×3", amount=30))
    assert "XP for Goblin ×3" in wood.warden.reads("party-due")
    assert not any("Goblin" in seen for seen in wood.everything_for(wood.alice))
    award = {"stake": "stake", "amount": 40, "who": wood.alice.id}
    wood.warden.do("award_xp", **award)
    assert "already" in wood.warden.attempt("award_xp", **award)[""]
    assert (wood.piece("Alice").xp, wood.warden.reads("party-due")) == (40, "")


def test_a_fights_xp_can_be_skipped(wood):
    wood.put(PendingXp(id="stake", name="Goblin", amount=10))
    wood.warden.do("skip_xp", stake="stake")
    assert (wood.board.all(PendingXp), wood.piece("Alice").xp) == ((), 0)


def test_a_threshold_is_flagged_until_the_level_is_granted_once(wood):
    wood.edit("Alice", calling="thief", max_hp=4)
    wood.warden.do("award_xp", amount=1200, who=wood.alice.id)
    assert "Level up: Alice to level 2" in wood.warden.reads("party-due")
    assert "Enough XP for a new level: Alice." in wood.alice.reads("party-today")
    level = {"who": wood.alice.id, "level": 2, "hp": 3, "next_level": "2,400"}
    wood.warden.do("level_up", **level)
    assert wood.warden.attempt("level_up", **level) == {"": "Alice is now level 2."}
    assert (wood.piece("Alice").max_hp, wood.warden.reads("party-due")) == (7, "")
