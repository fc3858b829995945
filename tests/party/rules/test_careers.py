from campaigns.engine.creatures import Creature, characters
from campaigns.party.rules import careers
from tests.party.rules.cast import heard, hero, party


def test_the_dead_leave_the_stage_until_raised():
    board = careers.set_alive(party(), "wren", False).board
    assert not board.get("wren", Creature).present
    assert careers.set_alive(board, "wren", True).board == party()


def test_a_successor_takes_over_the_player_and_the_old_sheet_is_kept():
    outcome = careers.retire(party(hero("Hob", player="Sam", xp=90)), "hob", hero("Nib"))
    assert heard(outcome) == ["Hob retires, and Nib joins the party."]
    assert [(character.name, character.player) for character in characters(outcome.board)][3:] == [
        ("Nib", "Sam")
    ]
    assert careers.recall(outcome.board, "hob").board.get("hob", Creature).xp == 90
